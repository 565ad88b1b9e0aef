//! A charge that falls on unready troops.

use super::{fray::Fray, reactions};
use crate::{
    battlefield::{board::Board, movement::moves::Moves},
    model::{figures::fight_results::Morale, forces::Piece},
};

/// The unready regiments about the one that is charged all test their morale, once.
/// Returns whether that one has gone before it could be reached.
pub fn breaks(
    board: &mut Board<'_>,
    moves: &mut Moves,
    fray: &mut Fray<'_>,
    attacker: Piece,
    defender: Piece,
) -> bool {
    let (from, at) = (board.hex(attacker), board.hex(defender));
    if !board[defender].troops.unready {
        return false;
    }
    let is_caught = |&piece: &Piece| board[piece].troops.unready && !board[piece].troops.routed;
    let caught: Vec<Piece> =
        board.enemies_within(attacker, at, board.musket_range()).filter(is_caught).collect();
    for piece in caught {
        if !fray.alarmed.insert(piece) {
            continue;
        }
        let (plight, chart) =
            (reactions::plight(board, fray, piece, attacker), reactions::chart_of(board, fray, piece));
        let result = fray.umpire.morale_in(plight, &mut board.forces, piece, chart);
        if result == Morale::Rout {
            reactions::take_prisoners(board, fray, piece, plight);
        }
        fray.fought.insert(piece);
        reactions::react(board, moves, fray, piece, result, from);
    }
    let has_gone = board[defender].position.off_map || board.hex(defender) != at;
    if has_gone {
        fray.engaged.insert(attacker);
        fray.fought.insert(attacker);
        moves.take_ground(board, attacker, at);
    }
    has_gone
}
