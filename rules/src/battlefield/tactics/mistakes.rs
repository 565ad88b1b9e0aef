//! Wavering, panic and blunders, as they show on the map.

use serde::{Deserialize, Serialize};

use super::roads;
use crate::{
    battlefield::{
        board::Going,
        bound::Bound,
        command::Command,
        movement::{march::Gait, moves::Drill},
    },
    log::{
        event::Happening,
        roll::{Modifiers, RollName},
    },
    model::{
        figures::Initiative,
        forces::Piece,
        map::{Heading, Hex},
    },
    state::plan::{Astray, Course},
};

/// How far a mistake, or a retreat on first sight of the enemy, carries a command.
const ASIDE: i64 = 3;

/// What a command does for one turn in place of its order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    GoesOn,
    Stands,
    FacesAbout,
    GivesAHex,
    FallsBack,
    Runs,
    FeelsForward,
    Undeployed,
    HoldsBack,
    GoesOpposite,
    /// This one lasts until he notices it.
    WrongTurn,
    HaltsShort,
    Overshoots,
    ToTheFlank,
    ToTheRear,
    GoesForward,
}

#[derive(Clone, Copy, Debug)]
pub struct Manner {
    /// Of its movement.
    pub percent: u16,
    pub lapse: Option<Lapse>,
}

impl Default for Manner {
    fn default() -> Self {
        Self { percent: 100, lapse: None }
    }
}

impl Bound<'_> {
    /// Acts on a lapse that leaves no room for the order at all, and says whether there was one.
    pub(crate) fn gives_way_to_impulse(&mut self, command: &Command, manner: Manner, drill: Drill) -> bool {
        let Some(
            lapse @ (Lapse::Stands | Lapse::FacesAbout | Lapse::GivesAHex | Lapse::FallsBack | Lapse::Runs),
        ) = manner.lapse
        else {
            return false;
        };
        let front = command.front(&self.board);
        for piece in command.troops() {
            let hexes = match lapse {
                Lapse::GivesAHex => 1,
                Lapse::FallsBack => ASIDE as u32,
                Lapse::Runs => self.board.allowance(piece) / 2,
                _ => 0,
            };
            if hexes > 0 {
                self.give_ground(piece, self.board[piece].position.hex.stepped(front, ASIDE, 0), hexes);
            }
            self.take_post(
                piece,
                Some(if lapse == Lapse::FacesAbout { front.about() } else { front }),
                true,
                Drill { percent: 0, ..drill },
            );
        }
        true
    }

    /// Where a blunder leads this turn.
    pub(crate) fn mistaken_course(
        &self,
        command: &Command,
        course: &Course,
        manner: Manner,
    ) -> Option<Course> {
        let (here, goal, front) = (command.middle(&self.board), course.goal, course.front);
        let onward = if here.distance(goal) > 1 { Heading::between(here, goal) } else { front };
        let mistaken = match manner.lapse? {
            Lapse::GoesOpposite => here.stepped(onward, -4 * ASIDE, 0),
            Lapse::Overshoots => goal.stepped(onward, 2 * ASIDE, 0),
            Lapse::ToTheFlank => goal.stepped(front, 0, ASIDE + i64::from(here.distance(goal)) / 2),
            Lapse::ToTheRear => goal.stepped(front, -ASIDE, 0),
            Lapse::GoesForward => goal.stepped(front, ASIDE, 0),
            Lapse::HaltsShort => {
                let is_on_the_way = |hex: &Hex| {
                    hex.distance(goal) > 2
                        && hex.distance(goal) < here.distance(goal)
                        && hex.distance(here) <= 2 * ASIDE as u32
                };
                let landmarks =
                    self.board.map().landmarks.iter().map(|landmark| landmark.hex).filter(is_on_the_way);
                landmarks.min_by_key(|hex| hex.distance(here)).unwrap_or(here.stepped(
                    onward,
                    i64::from(here.distance(goal) / 2).min(2),
                    0,
                ))
            }
            _ => return None,
        };
        Some(Course::to(&self.board, command, self.board.map().held_within(mistaken), front))
    }

    /// The latter half of the command, if he sends in only a part.
    pub(crate) fn held_back(&self, command: &Command, manner: Manner) -> Vec<Piece> {
        let troops = command.troops().filter(|_| manner.lapse == Some(Lapse::HoldsBack));
        troops.skip(command.troops().count().div_ceil(2)).collect()
    }

    /// Takes a wrong turn, or rolls to notice one that he has taken.
    pub(crate) fn mind_the_road(&mut self, command: &Command, course: &mut Course, manner: Manner) {
        if manner.lapse == Some(Lapse::WrongTurn) {
            let gait = Gait { points: 0, is_fresh: true, in_column: true, keeps_off: 0, known: &[] };
            let way = command
                .troops()
                .next()
                .and_then(|guide| self.board.way(guide, course.goal, Going::Column, gait));
            if let Some((fork, toward)) = way
                .filter(|(way, _)| way.len() > 1)
                .and_then(|(way, _)| roads::wrong_turn(&self.board.ground, &way))
            {
                let astray = Some(Astray { goal: course.goal, front: course.front });
                *course = Course {
                    astray,
                    waypoints: vec![fork],
                    ..Course::to(&self.board, command, toward, Heading::between(fork, toward))
                };
            }
        } else if course.astray.is_some() && course.posts.values().any(|post| post.passed > 0) {
            let (officer, rules) = (&self.board[command.head], self.board.rules);
            let rating = rules.execution.modifiers.rating.get(&officer.officer.rating).copied().unwrap_or(0);
            let modifiers =
                Modifiers::default().with(true, &format!("rated {}", officer.officer.rating), rating);
            let read = |total: u8| {
                if total >= rules.field.notices_from { Initiative::Taken } else { Initiative::Missed }
            };
            let (result, roll) =
                self.roller.roll(self.roller.cast_for(officer, RollName::Notice), modifiers, read);
            self.record(
                command.head,
                Happening::WrongRoad { noticed: result == Initiative::Taken },
                Some(roll),
            );
            if result == Initiative::Taken {
                self.finds_his_mistake(command, course);
            }
        }
    }

    /// Turns back for the place that was meant, if he was astray.
    pub(crate) fn finds_his_mistake(&self, command: &Command, course: &mut Course) -> bool {
        course
            .astray
            .inspect(|meant| *course = Course::to(&self.board, command, meant.goal, meant.front))
            .is_some()
    }
}
