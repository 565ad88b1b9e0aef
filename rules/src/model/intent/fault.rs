//! Why steps cannot be used.

use super::step::Verb;
use crate::model::map::OffMap;

pub const MOST_STEPS: usize = 12;
pub const MOST_YARDS: u32 = 125_000;
/// Thirty days.
pub const MOST_MINUTES: u32 = 43_200;

#[derive(Clone, Debug, PartialEq)]
pub enum IntentFault {
    NotAnOrder,
    StepCount,
    UnknownPart,
    NotHisPart { officer: String, part: String },
    Step { number: usize, fault: StepFault },
}

#[derive(Clone, Debug, PartialEq)]
pub enum StepFault {
    ManyGoals,
    NeedsAGoal(Verb),
    TakesNoPlace(Verb),
    NeedsAFriend,
    TakesNoFriend,
    EntrenchesOnTheMove,
    TakesNoManner(Verb),
    TwoMinds,
    TwoWays,
    BadStart,
    BadShape,
    TooLong,
    /// The writer knows of no such part of the command.
    NoSuchPart,
    TooSmallToRelieve,
    TwoFronts,
    NeedsADirection,
    TooFar,
    HexInWriting,
    OffMap(OffMap),
    UnknownPlace(String),
    BadEnemy,
    UnknownFriend,
    NamesHimself,
    TooJuniorToAttach,
    BadAttachment,
}
