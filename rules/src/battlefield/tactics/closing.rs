//! When the fighting of a turn is over, a brigade closes its gaps or falls back together.

use crate::{
    battlefield::{
        board::Board,
        command::Body,
        fighting::fray::Fray,
        movement::moves::Moves,
        ranks::{Ranks, are_in_one_piece},
    },
    model::{forces::Piece, map::Hex},
    state::line::Line,
};

pub fn close_up(board: &mut Board<'_>, moves: &mut Moves, fray: &Fray<'_>, body: &Body, at_all_costs: bool) {
    let has_fought = |piece: Piece| fray.has_fought(piece) || fray.was_driven(piece);
    if !body.troops.iter().any(|&piece| has_fought(piece)) && body.routed == 0 {
        return;
    }
    let mut ranks = Ranks::of(board, body);
    ranks.core.extend(ranks.strays.iter().copied().filter(|&piece| has_fought(piece)));
    if ranks.core.len() < 2 || !ranks.is_armed(board) || !ranks.is_deployed(board) {
        return;
    }
    let drawn = board.line_drawn(body.head).filter(|line| line.centre.distance(ranks.line.centre) <= 3);
    let line = Line { width: ranks.line.width, ..drawn.unwrap_or(ranks.line) };
    let driven: Vec<Hex> =
        ranks.core.iter().filter(|&&piece| fray.was_driven(piece)).map(|&piece| board.hex(piece)).collect();
    let is_beaten = !driven.is_empty() && 2 * (driven.len() + body.routed) > ranks.core.len() + body.routed;
    let back_to = |hexes: &[Hex]| {
        let middle = Hex::middle_of(hexes.iter().copied())?;
        Some(Line { centre: middle, ..line }).filter(|line| board.can_stand(ranks.guide(), line.centre))
    };
    let hexes = ranks.hexes(board);
    let new_line = match () {
        () if is_beaten && !at_all_costs => back_to(&driven),
        () if !are_in_one_piece(&hexes) => back_to(&hexes),
        () => None,
    };
    match new_line {
        Some(line) => fall_back_to(board, moves, &ranks, line),
        None => close_the_gaps(board, moves, fray, &ranks, line),
    }
}

/// The whole body gives ground to a line, whatever the going.
pub fn fall_back_to(board: &mut Board<'_>, moves: &mut Moves, ranks: &Ranks, line: Line) {
    let most = usize::from(board.rules.tactics.posts.gives_ground_by) + 1;
    for (piece, hex) in ranks.places(board, line) {
        moves.fall_in(board, piece, hex, most);
        board.forces[piece].position.facing = Some(line.front.side());
    }
    board.draw_line(ranks.head, Some(line));
}

/// Those who have stood their ground edge together. The others come up again when they next move.
fn close_the_gaps(board: &mut Board<'_>, moves: &mut Moves, fray: &Fray<'_>, ranks: &Ranks, line: Line) {
    for (piece, hex) in ranks.places(board, line) {
        let is_free =
            !fray.was_driven(piece) && !board[piece].troops.entrenched && board.next_to(piece).is_none();
        if is_free && line.ahead(board.hex(piece)) >= 0 && board.troops_at(hex).is_empty() {
            moves.fall_in(board, piece, hex, 1);
        }
    }
}
