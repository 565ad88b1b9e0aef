//! The order of battle on the ground: where each body of a command stands.

use std::{cell::LazyCell, collections::BTreeMap};

use crate::{
    battlefield::{
        board::Board,
        command::{Body, Command},
    },
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
    state::line::{Flank, Line, Post, Rest},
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

fn array(board: &Board<'_>, command: &Command, front: Heading) -> Array {
    let mut parts: BTreeMap<Piece, Vec<Piece>> = BTreeMap::new();
    for body in &command.bodies {
        let mut part = body.head;
        while let Some(above) = board.forces.above(part).filter(|_| part != command.head) {
            let known = parts.entry(above).or_default();
            known.extend((!known.contains(&part)).then_some(part));
            part = above;
        }
    }
    draw_up(board, command, &parts, command.head, front)
}

/// Of its first line, in hexes.
pub fn width(board: &Board<'_>, command: &Command, front: Heading) -> i64 {
    array(board, command, front).width.max(1)
}

/// In the order of the command's bodies.
pub fn posts(board: &Board<'_>, command: &Command, goal: Hex, front: Heading) -> Vec<Post> {
    let array = array(board, command, front);
    let ground =
        LazyCell::new(|| board.same_bank(goal, (array.width / 2 + 3 * reserve_behind(board)) as u32));
    let mut posts = vec![Post::on(Line { centre: goal, front, width: 1 }); command.bodies.len()];
    let mut taken: Vec<Hex> = Vec::new();
    for &Station { body, ahead, right } in &array.stations {
        let (ideal, guide) = (goal.stepped(front, ahead, right), command.bodies[body].guide());
        let is_free = |&hex: &Hex| board.can_stand(guide, hex) && !taken.contains(&hex);
        let centre = match ideal == goal && is_free(&goal) {
            true => goal,
            false => {
                ground.iter().copied().filter(is_free).min_by_key(|hex| hex.distance(ideal)).unwrap_or(goal)
            }
        };
        taken.push(centre);
        let width = frontage(board, &command.bodies[body]).max(1) as u8;
        let is_reserve = ahead <= -reserve_behind(board);
        posts[body] = Post { is_reserve, ..Post::on(Line { centre, front, width }) };
    }
    rest_the_flanks(board, command, &array.stations, &mut posts);
    posts
}

/// Each body of the first line rests on its neighbour toward the centre, and else on ground that cannot be passed.
fn rest_the_flanks(board: &Board<'_>, command: &Command, stations: &[Station], posts: &mut [Post]) {
    let mut first: Vec<&Station> = stations.iter().filter(|station| station.ahead == 0).collect();
    first.sort_by_key(|station| station.right);
    let middle = first.len() / 2;
    for (place, station) in first.iter().enumerate() {
        let friend =
            |place: usize| Some(Rest::Friend(board[command.bodies[first[place].body].head].id.clone()));
        let (post, guide) = (&mut posts[station.body], command.bodies[station.body].guide());
        let front = post.front;
        let place_beyond = |flank: &Flank, right| {
            let beyond = flank.hex.stepped(front, 0, right);
            (board.map().contains(beyond) && !board.can_stand(guide, beyond)).then_some(Rest::Place)
        };
        post.left.rests_on = if place > middle { friend(place - 1) } else { place_beyond(&post.left, -1) };
        post.right.rests_on = if place < middle { friend(place + 1) } else { place_beyond(&post.right, 1) };
    }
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
