//! One force's move: it plans on what it has seen, and then meets what is really there.

use crate::{
    battlefield::board::{Board, Going},
    model::{
        forces::{Arm, Formation, Piece},
        map::{Direction, Hex, Terrain},
    },
};

#[derive(Clone, Copy)]
pub(super) struct Gait<'a> {
    pub points: u32,
    /// It has not yet moved this turn.
    pub is_fresh: bool,
    pub in_column: bool,
    /// It comes no nearer than this to an enemy that it has seen.
    pub keeps_off: u32,
    /// Where it has seen the enemy.
    pub known: &'a [Hex],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Arrived,
    /// For want of movement or of room.
    Short,
    Enemy,
    /// The enemy stands so near the far end of a bridge or ford that it can only be charged.
    HeldCrossing {
        bank: Hex,
        landing: Hex,
    },
    NoWay,
}

pub(super) struct Moved {
    pub halt: Halt,
    pub points_left: u32,
    /// Where it stood before the bridge or ford, if it ends its move just beyond one.
    pub bank: Option<Hex>,
    /// The rest of the way that it was taking.
    pub onward: Vec<Hex>,
}

/// Changes formation if it can pay for that, and returns the points that are left.
pub fn form(board: &mut Board<'_>, piece: Piece, in_column: bool, points: u32) -> u32 {
    let cost = board.rules.movement.change.get(&board[piece].troops.arm()).map_or(0, |&cost| cost.into());
    if !board.is_troops(piece)
        || board[piece].troops.is_in_column() == in_column
        || board[piece].troops.arm() == Arm::Wagons
        || points < cost
    {
        return points;
    }
    board.forces[piece].troops.formation = Some(if in_column { Formation::Column } else { Formation::Line });
    points - cost
}

/// Moves it toward a hex as far as it can go and find room.
pub(super) fn toward(board: &mut Board<'_>, piece: Piece, goal: Hex, gait: Gait<'_>) -> Moved {
    let start = board.hex(piece);
    let stays = |halt| Moved { halt, points_left: gait.points, bank: None, onward: Vec::new() };
    let goal = match board.nearest(goal, |hex| board.can_stand(piece, hex)) {
        Some(goal) if goal == start => return stays(Halt::Arrived),
        Some(_) if gait.points == 0 => return stays(Halt::Short),
        Some(goal) => goal,
        None => return stays(Halt::NoWay),
    };
    // Only infantry moves deployed: cavalry mounts, and guns limber up.
    let in_column = gait.in_column || board[piece].troops.arm() != Arm::Infantry;
    let Some((way, _)) =
        board.way(piece, goal, board.going(piece, in_column), gait.known, gait.keeps_off > 1)
    else {
        return stays(Halt::NoWay);
    };
    if shies_from(board, piece, start, way[1], gait) {
        return stays(Halt::Enemy);
    }
    let points = form(board, piece, in_column, gait.points);
    if board.is_troops(piece)
        && board[piece].troops.arm() != Arm::Infantry
        && !board[piece].troops.is_in_column()
    {
        return stays(Halt::Short);
    }
    let (trail, halt) = walk(board, piece, &way, Gait { points, ..gait });
    let on_the_way = trail.iter().copied().rfind(|footing| board.can_halt(piece, footing.hex));
    let Some(end) = on_the_way
        .or_else(|| trail.iter().rev().find_map(|footing| place_beside(board, piece, footing, goal, gait)))
    else {
        return Moved {
            points_left: points,
            onward: way[1..].to_vec(),
            ..stays(if halt == Halt::Arrived { Halt::Short } else { halt })
        };
    };
    board.put(piece, end.hex);
    board.forces[piece].position.facing = Some(end.facing);
    let halt = if halt == Halt::Arrived && end.hex != goal { Halt::Short } else { halt };
    Moved {
        halt,
        points_left: end.points_left,
        bank: end.bank.filter(|bank| !board[piece].troops.is_in_column() || bank.distance(end.hex) <= 2),
        onward: onward(&way, end.hex),
    }
}

fn onward(way: &[Hex], from: Hex) -> Vec<Hex> {
    let nearest = (0..way.len()).rev().min_by_key(|&place| way[place].distance(from)).unwrap_or(0);
    way[nearest + 1..].to_vec()
}

fn shies_from(board: &Board<'_>, piece: Piece, from: Hex, to: Hex, gait: Gait<'_>) -> bool {
    let gap = |hex: Hex| gait.known.iter().map(|enemy| enemy.distance(hex)).min().unwrap_or(u32::MAX);
    let is_too_near = gap(to) < gait.keeps_off && gap(to) < gap(from);
    // Rule 14.
    let may_not_engage = board[piece].troops.disrupted || !board.is_troops(piece);
    is_too_near
        || board.enemies_within(piece, to, 0).next().is_some()
        || may_not_engage && board.is_in_enemy_zone(piece, to)
}

/// Each hex that it could reach along the way, and why it could go no farther.
fn walk(board: &Board<'_>, piece: Piece, way: &[Hex], gait: Gait<'_>) -> (Vec<Footing>, Halt) {
    let going = board.going(piece, board[piece].troops.is_in_column());
    let (mut trail, mut points, mut bank) = (Vec::<Footing>::new(), gait.points, None);
    // It can always reach one place to halt, or dear ground would hold it for good.
    let mut may_overdraw = gait.is_fresh;
    for (place, pair) in way.windows(2).enumerate() {
        let (from, hex, facing) = (pair[0], pair[1], pair[0].side_toward(pair[1]));
        let Some(stride) = board.stride(from, facing, going) else { return (trail, Halt::Short) };
        let is_dry = board.map().terrain_at(hex) != Terrain::Water;
        if stride.is_crossing && board.map().terrain_at(from) != Terrain::Water && board.is_troops(piece) {
            let landing = way[place + 1..]
                .iter()
                .copied()
                .find(|&hex| board.map().terrain_at(hex) != Terrain::Water)
                .unwrap_or(hex);
            if board
                .enemies_within(piece, landing, 1)
                .any(|enemy| !board[enemy].troops.routed && board.is_across(enemy, from, landing))
            {
                return (trail, Halt::HeldCrossing { bank: from, landing });
            }
            if going == Going::Line && points * 2 < board.allowance(piece) && !may_overdraw {
                return (trail, Halt::Short);
            }
        }
        if shies_from(board, piece, from, hex, gait) {
            return (trail, Halt::Enemy);
        }
        if stride.cost > points && !may_overdraw {
            return (trail, Halt::Short);
        }
        bank = Some(from)
            .filter(|_| stride.is_crossing && board.map().terrain_at(from) != Terrain::Water)
            .or(bank);
        // A line that has folded into column to cross ends its move just beyond.
        points = if bank.is_some() && is_dry && going == Going::Line {
            0
        } else {
            points.saturating_sub(stride.cost)
        };
        may_overdraw &= !is_dry;
        trail.push(Footing { hex, facing, points_left: points, bank });
        if is_dry && board.is_in_enemy_zone(piece, hex) {
            return (trail, if Some(&hex) == way.last() { Halt::Arrived } else { Halt::Enemy });
        }
    }
    (trail, Halt::Arrived)
}

/// Room off the way, so that a halted column does not block a road for good.
fn place_beside(
    board: &Board<'_>,
    piece: Piece,
    footing: &Footing,
    goal: Hex,
    gait: Gait<'_>,
) -> Option<Footing> {
    let (start, going) = (board.hex(piece), board.going(piece, board[piece].troops.is_in_column()));
    let has_first_step_only =
        start.distance(footing.hex) == 1 || footing.bank.is_some() && start.distance(footing.hex) == 2;
    let aside = Direction::ALL.into_iter().filter_map(|side| {
        let (hex, stride) = (footing.hex.beyond(side), board.stride(footing.hex, side, going)?);
        let is_gain = hex.distance(goal) < start.distance(goal)
            || hex.distance(start) > footing.hex.distance(start) && footing.hex != goal;
        let is_affordable = stride.cost <= footing.points_left || has_first_step_only && footing.hex != goal;
        let is_free =
            !stride.is_crossing && board.can_halt(piece, hex) && !board.is_in_enemy_zone(piece, footing.hex);
        (is_gain && is_affordable && is_free && !shies_from(board, piece, footing.hex, hex, gait)).then(
            || Footing { hex, points_left: footing.points_left.saturating_sub(stride.cost), ..*footing },
        )
    });
    aside.min_by_key(|footing| footing.hex.distance(goal))
}

#[derive(Clone, Copy)]
struct Footing {
    hex: Hex,
    facing: Direction,
    points_left: u32,
    bank: Option<Hex>,
}
