//! What a unit's last morale test does to its move.

use super::{approach, assault::Chargers, drill::Drill};
use crate::{
    battlefield::{
        board::Board,
        movement::moves::{Journey, Moves},
    },
    model::{figures::fight_results::Morale, forces::Piece},
};

/// A regiment that goes forward by itself gets no more hexes than this ahead of its brigade.
const MOST_RUSH: usize = 2;

pub fn follow(
    board: &mut Board<'_>,
    moves: &mut Moves,
    chargers: &mut Chargers,
    piece: Piece,
    impulse: Morale,
    drill: Drill,
) {
    // What steadies them would otherwise send them out of it the oftener.
    let keeps_its_shelter = board[piece].troops.entrenched
        || drill.holds && board.is_in_cover(piece, board.hex(piece).beyond(board[piece].position.front()));
    match impulse {
        Morale::Stand | Morale::Deploy => moves.budget.slow(piece, 0),
        Morale::HalfSpeed => moves.budget.slow(piece, 50),
        Morale::VeerRight => moves.budget.veer(piece, 1),
        Morale::VeerLeft => moves.budget.veer(piece, -1),
        Morale::Advance | Morale::Revenge
            if board[piece].troops.bears_arms()
                && board.has_fight_left(piece)
                && !board.is_night()
                && !keeps_its_shelter =>
        {
            let Some(enemy) = board.nearest_seen(piece).map(|enemy| board.hex(enemy)) else { return };
            let is_alone = board.rallying_point(piece).is_none();
            let rush =
                board.hex(piece).line_to(enemy).take(if is_alone { usize::MAX } else { MOST_RUSH }).last();
            let journey = Journey { stages: &[rush.unwrap_or(enemy)], in_column: false, known: &[enemy] };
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
