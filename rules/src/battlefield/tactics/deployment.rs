//! The order of battle on the ground: where each body of a command stands, and each regiment of a body.

use std::collections::BTreeMap;

use crate::{
    battlefield::{
        board::Board,
        command::{Body, Command},
    },
    model::{
        forces::{Arm, Piece},
        map::{Heading, Hex},
    },
};

/// A body's place in its command: so far ahead of the centre, and so far to the right.
struct Station {
    body: usize,
    ahead: i64,
    right: i64,
}

/// Bodies drawn up about a centre of their own.
struct Array {
    width: i64,
    /// Where they now stand, so that none need cross another's path.
    middle: Hex,
    stations: Vec<Station>,
}

fn reserve_behind(board: &Board<'_>) -> i64 {
    board.rules.tactics.posts.reserve_behind.into()
}

/// A wider body would reach beyond its brigadier's range, so it doubles up.
fn frontage(board: &Board<'_>, body: &Body) -> i64 {
    body.troops
        .iter()
        .filter(|&&piece| board[piece].troops.bears_arms())
        .count()
        .min(board.rules.tactics.posts.most_abreast.into()) as i64
}

/// Each body's hex, in the order of the command's bodies, and whether it is in reserve.
pub fn posts(board: &Board<'_>, command: &Command, goal: Hex, front: Heading) -> Vec<(Hex, bool)> {
    let mut parts: BTreeMap<Piece, Vec<Piece>> = BTreeMap::new();
    for body in &command.bodies {
        let mut part = body.head;
        while let Some(above) = board.forces.above(part).filter(|_| part != command.head) {
            let known = parts.entry(above).or_default();
            known.extend((!known.contains(&part)).then_some(part));
            part = above;
        }
    }
    let array = draw_up(board, command, &parts, command.head, front);
    let ground = board.same_bank(goal, (array.width / 2 + 3 * reserve_behind(board)) as u32);
    let mut posts = vec![(goal, false); command.bodies.len()];
    let mut taken: Vec<Hex> = Vec::new();
    for Station { body, ahead, right } in array.stations {
        let (ideal, guide) = (goal.stepped(front, ahead, right), command.bodies[body].guide());
        let free = ground.iter().copied().filter(|&hex| board.can_stand(guide, hex) && !taken.contains(&hex));
        posts[body] =
            (free.min_by_key(|hex| hex.distance(ideal)).unwrap_or(goal), ahead <= -reserve_behind(board));
        taken.push(posts[body].0);
    }
    posts
}

/// Two parts in three form the line and the rest its reserve. An officer's own guns go just behind its centre.
fn draw_up(
    board: &Board<'_>,
    command: &Command,
    parts: &BTreeMap<Piece, Vec<Piece>>,
    officer: Piece,
    front: Heading,
) -> Array {
    let mut arrays: Vec<Array> = parts
        .get(&officer)
        .into_iter()
        .flatten()
        .map(|&part| draw_up(board, command, parts, part, front))
        .collect();
    arrays.extend(command.bodies.iter().enumerate().filter(|(_, body)| body.head == officer).map(
        |(place, body)| Array {
            width: frontage(board, body),
            middle: board.hex(body.guide()),
            stations: vec![Station { body: place, ahead: 0, right: 0 }],
        },
    ));
    let middle = Hex::middle_of(arrays.iter().map(|array| array.middle)).unwrap_or(board.hex(officer));
    let (mut line, guns): (Vec<Array>, Vec<Array>) = arrays.into_iter().partition(|array| array.width > 0);
    line.sort_by_key(|array| -front.reach(array.middle));
    let reserve = line.split_off((line.len() * 2).div_ceil(3));
    let depth = line.iter().flat_map(|array| &array.stations).map(|station| -station.ahead).max();

    let mut whole = Array { width: line.iter().map(|array| array.width).sum(), middle, stations: Vec::new() };
    for (mut rank, behind) in
        [(line, 0), (guns, depth.map_or(0, |_| 1)), (reserve, depth.unwrap_or(0) + reserve_behind(board))]
    {
        rank.sort_by_key(|array| front.to_the_right().reach(array.middle));
        let mut left = -rank.iter().map(|array| array.width.max(2)).sum::<i64>();
        for array in rank {
            // Reckoned in half hexes, so that an even front is centred too.
            let centre = (left + array.width.max(2)).div_euclid(2);
            left += 2 * array.width.max(2);
            let placed = |station: Station| Station {
                ahead: station.ahead - behind,
                right: station.right + centre,
                ..station
            };
            whole.stations.extend(array.stations.into_iter().map(placed));
        }
    }
    whole
}

/// A place in line for each of a body's troops but the guide: regiments abreast of it, guns and wagons behind.
pub fn places_in_line(board: &Board<'_>, body: &Body, front: Heading) -> Vec<(Piece, Hex)> {
    let (centre, others) = (board.hex(body.guide()), &body.troops[1..]);
    let ground = board.same_bank(centre, board.rules.tactics.posts.most_abreast.into());
    let limits = &board.rules.movement.stacking;
    let mut men: BTreeMap<Hex, u32> =
        BTreeMap::from([(centre, board[body.guide()].troops.men(limits.men_to_a_gun))]);
    let is_all_guns = !board[body.guide()].troops.bears_arms();
    let rank = |piece: Piece| match board[piece].troops.arm() {
        Arm::Wagons => -3,
        _ if board[piece].troops.is_guns() && !is_all_guns => -1,
        _ => 0,
    };
    let mut places = Vec::new();
    for ahead in [0, -1, -3] {
        let mut troops: Vec<Piece> = others.iter().copied().filter(|&piece| rank(piece) == ahead).collect();
        let files: &[i64] = if ahead == 0 { &[1, -1, 2, -2, 0] } else { &[0, 1, -1, 2, -2] };
        let mut files: Vec<i64> = files.iter().copied().cycle().take(troops.len()).collect();
        troops.sort_by_key(|&piece| front.to_the_right().reach(board.hex(piece)));
        files.sort_unstable();
        for (piece, right) in troops.into_iter().zip(files) {
            let (ideal, own) =
                (centre.stepped(front, ahead, right), board[piece].troops.men(limits.men_to_a_gun));
            let is_free = |hex: &Hex| {
                let strangers = board.troops_at(*hex).iter().filter(|other| !body.troops.contains(other));
                let there = strangers
                    .map(|&other| board[other].troops.men(limits.men_to_a_gun))
                    .fold(*men.get(hex).unwrap_or(&0), u32::saturating_add);
                board.can_stand(piece, *hex) && (there == 0 || there.saturating_add(own) <= limits.men)
            };
            let best = ground
                .iter()
                .copied()
                .filter(is_free)
                .min_by_key(|hex| (hex.distance(ideal), front.reach(*hex)));
            let hex = best.unwrap_or(board.hex(piece));
            men.entry(hex).and_modify(|men| *men = men.saturating_add(own)).or_insert(own);
            places.push((piece, hex));
        }
    }
    places
}

/// Each follows the guide, the nearest first. One that is already ahead of it waits.
pub fn places_in_column(board: &Board<'_>, body: &Body, goal: Hex) -> Vec<(Piece, Hex)> {
    let guide = board.hex(body.guide());
    let is_ahead = |hex: Hex| hex.distance(goal) < guide.distance(goal) && hex.distance(guide) <= 2;
    let mut others: Vec<Piece> =
        body.troops[1..].iter().copied().filter(|&piece| !is_ahead(board.hex(piece))).collect();
    others.sort_by_key(|&piece| board.hex(piece).distance(guide));
    others.into_iter().map(|piece| (piece, guide)).collect()
}
