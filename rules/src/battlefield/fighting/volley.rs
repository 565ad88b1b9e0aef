//! One unit fires once on another, which tests its morale if it is hit.

use super::{fray::Fray, gestures, reactions};
use crate::{
    battlefield::{board::Board, movement::moves::Moves},
    combat::{fire::Shot, scene::Spectacle},
    model::{distance::Distance, figures::fight_results::Morale, forces::Piece},
};

pub fn inches(board: &Board<'_>, firer: Piece, target: Piece) -> u32 {
    board.hex(firer).distance(board.hex(target)) * u32::from(board.rules.combat.inches_to_a_hex)
}

pub fn fire(board: &mut Board<'_>, moves: &mut Moves, fray: &mut Fray<'_>, firer: Piece, target: Piece) {
    let from = board.hex(firer);
    if board[firer].troops.is_guns() {
        board.forces[firer].position.facing = Some(from.side_toward(board.hex(target)));
    }
    let plight = reactions::plight(board, fray, target, firer);
    let shot = Shot {
        is_enfilade: plight.is_flanked,
        inches: Distance::inches(inches(board, firer, target)),
        is_exposed: moves.crossings.has_just_crossed(&board[target])
            || board[target].troops.is_in_column()
            || board.is_in_flank(target, firer),
        is_into_cover: board.is_in_cover(target, from),
    };
    let hits = fray.umpire.fire(&mut board.forces, firer, target, shot);
    fray.fought.extend([firer, target]);
    fray.show(&board[target], Spectacle::UnderFire);
    board.clear_away(target);
    if hits > 0 && !board[target].position.off_map {
        gestures::steady(board, fray, target);
        let chart = reactions::chart_of(board, fray, target);
        let result = fray.umpire.morale_in(plight, &mut board.forces, target, chart);
        if result == Morale::Rout && fray.is_an_assailant(firer) {
            reactions::take_prisoners(board, fray, target, plight);
        }
        reactions::react(board, moves, fray, target, result, from);
    }
}
