//! What a unit's last morale test does to its move.

use super::{approach, assault::Chargers, drill::Drill};
use crate::{
    battlefield::{
        board::Board,
        movement::moves::{Journey, Moves},
    },
    model::{figures::fight_results::Morale, forces::Piece},
};

pub fn follow(
    board: &mut Board<'_>,
    moves: &mut Moves,
    chargers: &mut Chargers,
    piece: Piece,
    impulse: Morale,
    drill: Drill,
) {
    match impulse {
        Morale::Stand | Morale::Deploy => moves.budget.slow(piece, 0),
        Morale::HalfSpeed => moves.budget.slow(piece, 50),
        Morale::VeerRight => moves.budget.veer(piece, 1),
        Morale::VeerLeft => moves.budget.veer(piece, -1),
        Morale::Advance | Morale::Revenge
            if board[piece].troops.bears_arms() && board.has_fight_left(piece) =>
        {
            let Some(enemy) = board.nearest_seen(piece).map(|enemy| board.hex(enemy)) else { return };
            let journey = Journey { stages: &[enemy], in_column: false, known: &[enemy] };
            approach::go(
                board,
                moves,
                piece,
                journey,
                Drill { attacks: true, withdraws: false, scouts: false, ..drill },
            );
            moves.budget.slow(piece, 0);
            chargers.extend((impulse == Morale::Revenge).then(|| vec![piece]));
        }
        _ => {}
    }
}
