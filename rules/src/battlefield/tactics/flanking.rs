//! Going for one part of the enemy: his flank or rear, or his troops of one arm.

use super::{extent::Extent, goal::Bearings};
use crate::{
    model::{
        forces::{Arm, Piece},
        intent::{Aim, Flank, Way},
        map::{Heading, Hex},
    },
    state::line::Line,
};

/// Enemy troops who stand no farther apart than this are one line.
const INTERVAL: u32 = 3;

pub struct Approach {
    pub goal: Hex,
    pub waypoints: Vec<Hex>,
    /// It has seen the enemy that it is to go for.
    pub has_found_him: bool,
}

/// `goal` is where the step leads by itself. None, if it names no part of the enemy and no side to come from.
pub fn approach(bearings: Bearings<'_>, goal: Option<Hex>) -> Option<Approach> {
    let Bearings { board, here, step, .. } = bearings;
    let (aim, wide) = (step.aim()?, i64::from(board.rules.tactics.orders.goes_round_by));
    if let (Some(&Way::From(side)), Some(goal)) = (step.way(), goal) {
        let start = Line { centre: goal, front: side.into(), width: 1 };
        let corner = (start.ahead(here) < 0)
            .then(|| start.stepped(0, wide * if start.right(here) < 0 { -1 } else { 1 }));
        let waypoints =
            corner.into_iter().chain([start.stepped(wide + 2, 0)]).map(|line| line.centre).collect();
        return Some(Approach { goal, waypoints, has_found_him: true });
    }
    (aim.flank.is_some() || aim.arm.is_some()).then_some(())?;
    let said = goal.filter(|_| aim.goal.is_some());
    let seen = his_line(bearings, aim, said.filter(|_| step.verb().is_aimed_at_the_enemy()));
    let has_found_him = !seen.is_empty();
    let supposed = goal.unwrap_or_else(|| here.stepped(bearings.own_front(), 2 * wide, 0));
    let Some(flank) = aim.flank else {
        return Some(Approach {
            goal: seen.first().copied().unwrap_or(supposed),
            waypoints: Vec::new(),
            has_found_him,
        });
    };

    let middle = Hex::middle_of(seen.iter().copied()).unwrap_or(supposed);
    let his = Extent::about(
        Line { centre: middle, front: his_front(&seen, middle, here), width: 1 },
        seen,
        u32::MAX,
    );
    let sign = match flank {
        Flank::Left => -1,
        Flank::Right => 1,
        Flank::Nearer | Flank::Rear => {
            if his.line.right(here) < 0 {
                -1
            } else {
                1
            }
        }
    };
    let end = Line { centre: his.end(sign), ..his.line };
    let mut waypoints = vec![end.stepped(wide, sign * wide).centre, end.stepped(-1, sign * wide).centre];
    if flank == Flank::Rear {
        waypoints
            .extend([end.stepped(-wide, sign * wide).centre, his.line.stepped(his.rear - wide, 0).centre]);
    }
    // It does not go back for a corner that it has already turned.
    if sign * end.right(here) >= wide - 1 || end.ahead(here) < wide / 2 {
        waypoints.remove(0);
    }
    let struck = if flank == Flank::Rear { middle } else { end.centre };
    let goal = match step.verb().is_aimed_at_the_enemy() {
        true => struck,
        false => said.or_else(|| waypoints.pop())?,
    };
    Some(Approach { goal, waypoints, has_found_him })
}

/// The enemy whom it sees nearest to a place, or to itself, with all who stand in line with him.
fn his_line(Bearings { board, command, here, .. }: Bearings<'_>, aim: &Aim, near: Option<Hex>) -> Vec<Hex> {
    let is_wanted = |&enemy: &Piece| {
        let troops = &board[enemy].troops;
        let is_of_the_arm = |arm: Arm| troops.arm() == arm || arm == Arm::Artillery && troops.is_guns();
        let is_there = |near: Hex| board.hex(enemy).distance(near) <= board.rules.field.usual_distance.into();
        !troops.routed && aim.arm.is_none_or(is_of_the_arm) && near.is_none_or(is_there)
    };
    let seen = board.seen_by(&command.eyes(), board.sight.range).into_iter().filter(is_wanted);
    let mut others: Vec<Hex> = seen.map(|enemy| board.hex(enemy)).collect();
    others.sort_by_key(|hex| std::cmp::Reverse(hex.distance(near.unwrap_or(here))));
    let mut line = Vec::from_iter(others.pop());
    let mut next = 0;
    while let Some(&hex) = line.get(next) {
        line.extend(others.extract_if(.., |other| other.distance(hex) <= INTERVAL));
        next += 1;
    }
    line
}

/// Square to the row that he stands in, on the side of those who see him.
fn his_front(seen: &[Hex], middle: Hex, here: Hex) -> Heading {
    let toward_us = Heading::between(middle, here);
    let mut row = seen.to_vec();
    row.sort_by_key(|&hex| toward_us.to_the_right().reach(hex));
    let square = Heading::of_a_row(&row).to_the_right().about();
    if seen.len() > 2 && square.agreement(toward_us) > 500 { square } else { toward_us }
}
