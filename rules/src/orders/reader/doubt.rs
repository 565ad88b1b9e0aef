//! Words that made no step, and why.

use crate::model::{
    clock::GameTime,
    intent::{Intent, StepFault},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub passage: Passage,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Typed(String),
    /// It was understood, and had to be given up afterwards.
    Read(Intent),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// It looks like news or a courtesy, which was never meant as a step.
    Aside,
    Condition,
    Negation,
    FollowsADoubt,
    OutOfOrder,
    /// It leaves parts behind or forbids skirmishers, in an order that has no step.
    NeedsAStep,
    OrderTooLong,
    SentenceTooLong,
    TooManySteps,
    UnknownVerb,
    /// These words follow a step, and are no part of it.
    LeftOver(String),
    /// The name fits all of these.
    Ambiguous(Vec<String>),
    UnknownPlace,
    UnknownFriend,
    UnknownEnemy,
    UnknownPart {
        officer: String,
    },
    NotHisPart {
        officer: String,
        part: String,
    },
    /// It says "there", and no step comes before it.
    NeedsAPlace,
    NeedsAFacing,
    DistanceAndPlace,
    NotAtTheStart,
    HasPassed {
        time: GameTime,
        now: GameTime,
    },
    Refused(StepFault),
}
