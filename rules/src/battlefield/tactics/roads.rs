//! Going by road: along one that is named, along one that runs some way, and down the wrong one.

use pathfinding::prelude::bfs;

use crate::{
    battlefield::{board::Board, command::Command},
    model::map::{Heading, Hex, Place},
};

/// So many of the enemy stand for all, in finding what ground he sees.
const MOST_WATCHERS: usize = 4;

/// Near enough together that the cheapest way between two is the road itself.
fn waypoints(board: &Board<'_>, hexes: &[Hex]) -> Vec<Hex> {
    let between = board.rules.tactics.roads.between_waypoints.into();
    hexes.iter().copied().step_by(between).chain(hexes.last().copied()).collect()
}

fn onward<'a>(board: &'a Board<'_>, hex: Hex) -> impl Iterator<Item = Hex> + 'a {
    board.ground.roads_from(hex).map(move |side| hex.beyond(side))
}

/// The way by a landmark, or by the stretch of a road that lies between two hexes.
pub fn by_way_of(board: &Board<'_>, place: &Place<'_>, from: Hex, to: Hex) -> Vec<Hex> {
    let (on, off) = (place.nearest_to(from), place.nearest_to(to));
    let along = |&hex: &Hex| onward(board, hex).filter(|next| place.hexes.contains(next));
    place
        .is_road
        .then(|| bfs(&on, along, |&hex| hex == off))
        .flatten()
        .map_or_else(|| vec![on], |hexes| waypoints(board, &hexes))
}

/// The way that is least seen by the enemy whom the command sees.
pub fn under_cover(board: &Board<'_>, command: &Command, from: Hex, to: Hex) -> Vec<Hex> {
    let seen = board.seen_by(&command.eyes(), board.sight.range);
    let watchers: Vec<Hex> = seen
        .iter()
        .step_by(seen.len().div_ceil(MOST_WATCHERS).max(1))
        .map(|&enemy| board.hex(enemy))
        .collect();
    let guide = command
        .troops()
        .next()
        .filter(|_| !watchers.is_empty() && from.distance(to) <= 2 * board.sight.range);
    let way = guide.and_then(|guide| board.covered_way(guide, [from, to], &watchers));
    way.map_or_else(Vec::new, |hexes| waypoints(board, &hexes))
}

/// Follows a road from one hex through its neighbour, keeping as straight on as it can.
fn follow(board: &Board<'_>, first: Hex, second: Hex, heading: Heading, most: usize) -> Vec<Hex> {
    let mut hexes = vec![first, second];
    while let Some(&here) = hexes.last().filter(|_| hexes.len() < most) {
        let best =
            onward(board, here).filter(|next| !hexes.contains(next)).max_by_key(|&next| heading.reach(next));
        let Some(next) = best else { break };
        hexes.push(next);
    }
    hexes
}

/// The road that runs most nearly one way from near a hex, as far as it leads toward `to` or for so many hexes.
pub fn running(board: &Board<'_>, from: Hex, heading: Heading, to: Option<Hex>, hexes: usize) -> Vec<Hex> {
    let figures = &board.rules.tactics.roads;
    let reach = i32::from(figures.starts_within);
    let near = (-reach..=reach)
        .flat_map(|east| (-reach..=reach).map(move |south| Hex(from.0 + east, from.1 + south)));
    let starts = near
        .filter(|hex| hex.distance(from) <= figures.starts_within.into())
        .flat_map(|hex| onward(board, hex).map(move |next| (hex, next)));
    let fit = |&(first, second): &(Hex, Hex)| {
        let ahead = follow(board, first, second, heading, figures.looks_ahead.into());
        (heading.reach(ahead[ahead.len() - 1]) - heading.reach(first)) - 700 * i64::from(first.distance(from))
    };
    let Some((first, second)) = starts.max_by_key(fit).filter(|start| fit(start) > 0) else {
        return Vec::new();
    };
    let mut road =
        follow(board, first, second, heading, to.map_or(hexes, |to| 2 * to.distance(from) as usize) + 1);
    let nearest = to.and_then(|to| (0..road.len()).min_by_key(|&place| road[place].distance(to)));
    road.truncate(nearest.map_or(road.len(), |place| place + 1));
    waypoints(board, &road)
}

/// The first fork on a way, with where its other branch leads. With no fork, he bears off across country.
pub fn wrong_turn(board: &Board<'_>, way: &[Hex]) -> Option<(Hex, Hex)> {
    let astray = board.rules.tactics.mistakes.astray.into();
    let at_a_fork = way.iter().filter(|&&hex| onward(board, hex).count() > 2).find_map(|&fork| {
        let branch = onward(board, fork).find(|next| !way.contains(next))?;
        let toward = follow(board, fork, branch, Heading::between(fork, branch), astray).pop()?;
        Some((fork, toward))
    });
    let (&first, &last) = way.first().zip(way.last())?;
    let across_country = first.stepped(Heading::between(first, last), 5, 9);
    at_a_fork.or(Some((first, board.map().held_within(across_country))))
}
