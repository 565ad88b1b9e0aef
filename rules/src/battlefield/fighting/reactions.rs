//! What a morale test does to a unit on the board.

use super::fray::Fray;
use crate::{
    battlefield::{
        board::Board,
        movement::{march, moves::Moves},
    },
    combat::{morale, morale::Plight, scene::Spectacle},
    log::aid::Chief,
    model::{
        figures::fight_results::Morale,
        forces::{Level, Personality, Piece},
        map::Hex,
    },
};

pub fn chart_of(board: &Board<'_>, fray: &Fray<'_>, piece: Piece) -> Personality {
    let (forces, rules, unit) = (&board.forces, &board.rules.combat, &board[piece]);
    let near = morale::chief_of(forces, unit).filter(|chief| {
        chief.position.hex.distance(unit.position.hex) <= rules.hexes(rules.morale.chief_within)
    });
    let chief = near.map_or(Chief::Away, |chief| match fray.is_human(chief) {
        true if chief.officer.lends_chart => Chief::Lends,
        true => Chief::Near,
        false => Chief::Chooses,
    });
    morale::chart(forces, unit, chief, board.now.turn, &rules.morale)
}

pub fn plight(board: &Board<'_>, fray: &Fray<'_>, piece: Piece, enemy: Piece) -> Plight {
    let (troops, from) = (&board[piece].troops, board.hex(enemy));
    let is_higher = board.map().height_at(board.hex(piece)) > board.map().height_at(from);
    Plight {
        // Guns far off do not roll up a line.
        is_flanked: board.is_in_flank(piece, enemy)
            && board.hex(piece).distance(from) <= board.musket_range(),
        has_seen_friends_run: fray.run_past.contains(&piece),
        is_unready: troops.unready,
        is_supported: board.is_supported(piece),
        has_good_ground: !troops.unready && (is_higher || board.is_in_cover(piece, from)),
        is_entrenched: troops.entrenched,
        ..Plight::default()
    }
}

/// Where both are in the same wood, neither has the better of it.
pub fn has_the_shelter(board: &Board<'_>, piece: Piece, enemy: Piece) -> bool {
    let (troops, from) = (&board[piece].troops, board.hex(enemy));
    !troops.unready && (troops.entrenched || board.is_in_cover(piece, from) && !board.gives_cover(from))
}

/// Of a unit that has left whatever ground it had, to close with an enemy.
pub fn plight_in_charging(board: &Board<'_>, fray: &Fray<'_>, piece: Piece, enemy: Piece) -> Plight {
    let his = &board[enemy];
    let is_awaited = his.is_deployed() && !board.is_in_flank(enemy, piece);
    Plight {
        is_flanked: false,
        has_good_ground: false,
        is_entrenched: false,
        charges_cover: is_awaited && has_the_shelter(board, enemy, piece),
        charges_works: is_awaited && his.troops.entrenched,
        ..plight(board, fray, piece, enemy)
    }
}

/// Of a unit that has broken, if it was rolled up from the flank or caught unready.
pub fn take_prisoners(board: &mut Board<'_>, fray: &mut Fray<'_>, piece: Piece, plight: Plight) {
    if plight.is_flanked || plight.is_unready {
        (0..board.rules.combat.bound.stands_captured)
            .for_each(|_| fray.umpire.take_stand(&mut board.forces, piece));
    }
}

/// Ground is given at once. Any other result waits for the unit's next move.
pub fn react(
    board: &mut Board<'_>,
    moves: &mut Moves,
    fray: &mut Fray<'_>,
    piece: Piece,
    result: Morale,
    threat: Hex,
) {
    board.clear_away(piece);
    match result {
        _ if board[piece].position.off_map => {}
        Morale::Rout => {
            if board[piece].level == Level::Unit {
                fray.routed.push(piece);
                board.forces[piece].chain.detached = false;
            }
            fray.show(&board[piece], Spectacle::Routs);
            let (from, hexes) = (board.hex(piece), board.allowance(piece) / 2);
            flee(board, moves, fray, piece, threat, hexes);
            let trail = std::iter::once(from).chain(from.line_to(board.hex(piece)));
            let passed = trail.flat_map(|hex| board.troops_within(hex, 1));
            fray.run_past.extend(passed.filter(|&other| other != piece && !board.are_enemies(piece, other)));
        }
        // Disordered in crossing, it still forms on the far side.
        Morale::Withdraw1 if moves.crossings.has_just_crossed(&board[piece]) => {}
        Morale::Withdraw1 | Morale::Withdraw2 => {
            fray.show(&board[piece], Spectacle::GivesGround);
            flee(board, moves, fray, piece, threat, if result == Morale::Withdraw1 { 1 } else { 2 });
        }
        Morale::NoEffect => {}
        _ => {
            if result == Morale::Deploy {
                march::form(board, piece, false, u32::MAX);
            }
            fray.impulses.insert(board[piece].id.clone(), result);
        }
    }
}

/// Thrown back in crossing, it goes no farther than its own bank unless it routs. With nowhere to go, it loses a stand.
pub fn flee(
    board: &mut Board<'_>,
    moves: &mut Moves,
    fray: &mut Fray<'_>,
    piece: Piece,
    threat: Hex,
    hexes: u32,
) {
    fray.impulses.remove(&board[piece].id);
    fray.driven.insert(piece);
    if moves.recross(board, piece) {
        if board[piece].troops.routed {
            moves.give_ground(board, piece, threat, hexes);
        }
    } else if !moves.give_ground(board, piece, threat, hexes) {
        fray.umpire.take_stand(&mut board.forces, piece);
        board.clear_away(piece);
    }
}
