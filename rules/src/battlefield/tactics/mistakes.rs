//! Wavering, panic and blunders, as they show on the map.

use super::{course, drill::Drill, roads, stance};
use crate::{
    battlefield::{
        board::{Board, Going},
        command::Command,
        movement::moves::Moves,
    },
    log::{
        modifier::{Cause, Modifiers},
        roll::{Roll, RollName},
        rolling::Roller,
    },
    model::{
        figures::{Initiative, Rules, blunders::Lapse},
        forces::{Force, Piece},
        map::{Heading, Hex},
    },
    state::course::{Astray, Course, Phase},
};

/// Acts on a lapse that leaves no room for the order at all, and says whether this is one.
pub fn overrides_the_order(
    board: &mut Board<'_>,
    moves: &mut Moves,
    command: &Command,
    lapse: Lapse,
    drill: Drill,
) -> bool {
    if !matches!(lapse, Lapse::Stands | Lapse::FacesAbout | Lapse::GivesAHex | Lapse::FallsBack | Lapse::Runs)
    {
        return false;
    }
    let (front, aside) = (command.front(board), board.rules.tactics.mistakes.aside);
    let facing = if lapse == Lapse::FacesAbout { front.about() } else { front };
    for piece in command.troops() {
        let hexes = match lapse {
            Lapse::GivesAHex => 1,
            Lapse::FallsBack => aside.into(),
            Lapse::Runs => board.allowance(piece) / 2,
            _ => 0,
        };
        if hexes > 0 {
            let threat = board.hex(piece).stepped(front, aside.into(), 0);
            moves.give_ground(board, piece, threat, hexes);
        }
        stance::take_post(board, moves, piece, Some(facing), true, drill.at(0));
    }
    true
}

/// Where a blunder leads this turn.
pub fn mistaken_course(
    board: &Board<'_>,
    command: &Command,
    course: &Course,
    lapse: Lapse,
) -> Option<Course> {
    let (here, goal, front) = (command.middle(board), course.goal, course.front);
    let onward = if here.distance(goal) > 1 { Heading::between(here, goal) } else { front };
    let (aside, to_go) = (i64::from(board.rules.tactics.mistakes.aside), i64::from(here.distance(goal)));
    let mistaken = match lapse {
        Lapse::GoesOpposite => here.stepped(onward, -4 * aside, 0),
        Lapse::Overshoots => goal.stepped(onward, 2 * aside, 0),
        Lapse::ToTheFlank => goal.stepped(front, 0, aside + to_go / 2),
        Lapse::ToTheRear => goal.stepped(front, -aside, 0),
        Lapse::GoesForward => goal.stepped(front, aside, 0),
        Lapse::HaltsShort => {
            let is_on_the_way = |hex: &Hex| {
                hex.distance(goal) > 2
                    && hex.distance(goal) < here.distance(goal)
                    && i64::from(hex.distance(here)) <= 2 * aside
            };
            let landmarks = board.map().landmarks.iter().map(|landmark| landmark.hex).filter(is_on_the_way);
            landmarks.min_by_key(|hex| hex.distance(here)).unwrap_or(here.stepped(
                onward,
                (to_go / 2).min(2),
                0,
            ))
        }
        _ => return None,
    };
    Some(Course {
        phase: Phase::GoingIn,
        ..course::to(board, command, board.map().held_within(mistaken), front)
    })
}

/// The latter half of the command, if he sends in only a part.
pub fn held_back(command: &Command, lapse: Option<Lapse>) -> Vec<Piece> {
    let troops = command.troops().filter(|_| lapse == Some(Lapse::HoldsBack));
    troops.skip(command.troops().count().div_ceil(2)).collect()
}

pub fn take_a_wrong_turn(board: &Board<'_>, command: &Command, course: &mut Course) {
    if let Some(guide) = command.troops().next()
        && let Some((way, _)) = board.way(guide, course.goal, Going::Column, &[], false)
        && way.len() > 1
        && let Some((fork, toward)) = roads::wrong_turn(board, &way)
    {
        *course = Course {
            astray: Some(Astray { goal: course.goal, front: course.front }),
            waypoints: vec![fork],
            ..course::to(board, command, toward, Heading::between(fork, toward))
        };
    }
}

/// Whether he has passed the fork of a wrong turn, and so may notice it.
pub fn is_on_the_wrong_road(course: &Course) -> bool {
    course.astray.is_some() && course.posts.values().any(|post| post.passed > 0)
}

pub fn roll_to_notice(officer: &Force, rules: &Rules, roller: Roller<'_>) -> (bool, Roll) {
    let rating = officer.officer.rating;
    let by_rating = rules.execution.modifiers.rating.get(&rating).copied().unwrap_or(0);
    let modifiers = Modifiers::default().with(true, Cause::Rating(rating), by_rating);
    let read =
        |total: u8| if total >= rules.field.notices_from { Initiative::Taken } else { Initiative::Missed };
    let (result, roll) = roller.roll(roller.cast_for(officer, RollName::Notice), modifiers, read);
    (result == Initiative::Taken, roll)
}

/// Turns back for the place that was meant, if he was astray.
pub fn turn_back(board: &Board<'_>, command: &Command, course: &mut Course) -> bool {
    course.astray.inspect(|meant| *course = course::to(board, command, meant.goal, meant.front)).is_some()
}
