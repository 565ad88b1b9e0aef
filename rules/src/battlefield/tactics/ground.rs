//! Where a defence stands: the edge of a wood, a crest, a wall.

use crate::{
    battlefield::board::{Board, Going},
    model::{forces::Piece, map::Hex},
    state::line::Line,
};

/// The best of the lines a little before and behind one. It must be clearly better to be worth the shift.
pub fn best_near(board: &Board<'_>, guide: Piece, line: Line) -> Line {
    let reach = i64::from(board.rules.tactics.posts.seeks_ground_within);
    let near = (-reach..=reach).map(|ahead| (ahead, line.stepped(ahead, 0)));
    let open = near.filter(|(_, other)| {
        board.can_stand(guide, other.centre)
            && board.straight(line.centre, other.centre, Going::Line).is_some()
    });
    let worth = |&(ahead, other): &(i64, Line)| {
        let ground: i64 = other.hexes().into_iter().map(|hex| worth(board, other, hex)).sum();
        (2 * ground - ahead.abs() * i64::from(line.width), -ahead.abs())
    };
    open.max_by_key(worth).map_or(line, |(_, best)| best)
}

fn worth(board: &Board<'_>, line: Line, hex: Hex) -> i64 {
    let (map, side) = (board.map(), line.front.side());
    let (next, beyond) = (hex.beyond(side), hex.stepped(line.front, 2, 0));
    let is_sheltered = board.gives_cover(hex) || board.ground.is_walled(hex, side);
    let cover = match (is_sheltered, map.terrain_at(next).is_cover()) {
        (true, false) => 3,
        (true, true) => 1,
        (false, false) => 0,
        (false, true) => -1,
    };
    let is_a_crest = map.height_at(hex) > map.height_at(next).min(map.height_at(beyond));
    cover + 2 * i64::from(is_a_crest) - 2 * i64::from(map.height_at(next) > map.height_at(hex))
}
