//! What a morale test does to a unit on the board.

use super::fray::Fray;
use crate::{
    battlefield::{
        board::Board,
        movement::{march, moves::Moves},
    },
    combat::{morale, scene::Spectacle},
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
            let hexes = board.allowance(piece) / 2;
            flee(board, moves, fray, piece, threat, hexes);
        }
        // Disordered in crossing, it still forms on the far side.
        Morale::Withdraw1 if moves.crossings.has_just_crossed(&board[piece]) => {}
        Morale::Withdraw1 => flee(board, moves, fray, piece, threat, 1),
        Morale::Withdraw2 => flee(board, moves, fray, piece, threat, 2),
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
