//! Giving ground, which takes no heed of cost.

use crate::{
    battlefield::board::Board,
    model::{
        forces::Piece,
        map::{Direction, Heading, Hex},
    },
};

/// Moves it up to so many hexes away from a threat and toward its own rear, whatever they cost, and returns whether it got anywhere.
pub fn fall_back(board: &mut Board<'_>, piece: Piece, threat: Hex, hexes: u32) -> bool {
    let (start, going) = (board.hex(piece), board.going(piece, true));
    let rear = board.front(piece).about().halfway_to(Heading::between(threat, start));
    let (mut here, mut trail) = (start, Vec::new());
    // It may have to go a little farther to find room.
    while trail.len() < hexes as usize + 3 && (trail.len() < hexes as usize || !board.can_halt(piece, here)) {
        let open = Direction::ALL
            .into_iter()
            .filter_map(|side| Some((here.beyond(side), board.stride(here, side, going)?.cost)));
        let open = open.filter(|&(hex, _)| {
            hex != start && !trail.contains(&hex) && board.enemies_within(piece, hex, 0).next().is_none()
        });
        let away = open.filter(|&(hex, _)| hex.distance(threat) >= here.distance(threat));
        let rank = |&(hex, cost): &(Hex, u32)| {
            (
                board.enemies_within(piece, hex, 1).next().is_some(),
                hex.distance(threat) == here.distance(threat),
                // Within a hexside of its own rear, it takes the easiest going.
                rear.agreement(Heading::between(start, hex)) < 800,
                !board.has_room(piece, hex),
                cost,
            )
        };
        let Some((next, _)) = away.min_by_key(rank) else { break };
        trail.push(next);
        here = next;
    }
    let end =
        trail.into_iter().rfind(|&hex| board.can_halt(piece, hex) && !board.is_in_enemy_zone(piece, hex));
    end.inspect(|&hex| board.put(piece, hex)).is_some()
}

/// Moves it straight toward a hex, short of any enemy's zone, and returns whether it got anywhere.
pub fn fall_in(board: &mut Board<'_>, piece: Piece, place: Hex, most_hexes: usize) -> bool {
    let (start, going) = (board.hex(piece), board.going(piece, true));
    let is_open = |&hex: &Hex| {
        board.straight(start, hex, going).is_some() && board.enemies_within(piece, hex, 0).next().is_none()
    };
    let trail = start.line_to(place).take(most_hexes).take_while(is_open);
    let end = trail.filter(|&hex| board.can_halt(piece, hex) && !board.is_in_enemy_zone(piece, hex)).last();
    end.inspect(|&hex| board.put(piece, hex)).is_some()
}
