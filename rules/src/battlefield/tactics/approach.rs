//! Whether a unit will move at all, and how near it will go to the enemy.

use super::drill::Drill;
use crate::{
    battlefield::{
        board::Board,
        conduct::Cue,
        movement::{
            march::Halt,
            moves::{Journey, Moves, Travelled},
        },
    },
    model::forces::Piece,
};

pub fn go(
    board: &mut Board<'_>,
    moves: &mut Moves,
    piece: Piece,
    journey: Journey<'_>,
    drill: Drill,
) -> Travelled {
    // Troops that are at grips with the enemy leave only to withdraw.
    if board.is_troops(piece) && !drill.withdraws && board.next_to(piece).is_some() {
        let is_disrupted = board[piece].troops.disrupted;
        if is_disrupted {
            moves.cue(piece, Cue::StaysEngaged);
        }
        if is_disrupted || drill.attacks || drill.holds {
            return Travelled::nowhere(Halt::Enemy);
        }
    }
    let gap = keeps_off(board, piece, drill);
    moves.travel(board, piece, journey, drill.share, gap.into())
}

pub fn keeps_off(board: &Board<'_>, piece: Piece, drill: Drill) -> u8 {
    let figures = &board.rules.tactics.keeps_off;
    match () {
        () if drill.withdraws || !board.is_troops(piece) => 2,
        () if drill.scouts => figures.scouts,
        () if !board[piece].troops.bears_arms() => figures.guns,
        () if drill.attacks && board.has_fight_left(piece) => 1,
        // It goes forward with its brigade, and hangs back only from the last rush.
        () if drill.attacks => 2,
        () => figures.troops,
    }
}
