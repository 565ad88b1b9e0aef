//! Troops that stand where they may not, as reinforcements that enter together do, are moved aside.

use crate::{battlefield::board::Board, model::forces::Piece};

/// Newcomers give way first, so that they never push out those who hold the place.
pub fn make(board: &mut Board<'_>, is_new: impl Fn(Piece) -> bool) {
    let mut pieces = board.on_map();
    pieces.sort_by_key(|&piece| is_new(piece));
    for piece in pieces.into_iter().rev() {
        let here = board.hex(piece);
        if board.is_troops(piece) && !board.can_halt(piece, here) {
            let close_by = board.same_bank(here, 3).into_iter().find(|&hex| board.can_halt(piece, hex));
            let free = close_by.or_else(|| board.nearest(here, |hex| board.can_halt(piece, hex)));
            board.put(piece, free.unwrap_or(here));
        }
    }
}
