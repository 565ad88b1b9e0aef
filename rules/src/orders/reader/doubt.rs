//! Words that may have been meant as a step and made none, and why.

use crate::model::{clock::GameTime, intent::StepFault};

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub words: String,
    pub reason: Reason,
    /// Where a name could be several things, each is a rewording that would settle it.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The name as it was typed.
    pub typed: String,
    /// How many times those very letters come earlier in the order.
    pub earlier: usize,
    pub meant: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// It looks like news, and there is no step in the order.
    NoStep,
    Condition,
    TwoConditions,
    /// It has a "not", "only" or "or" that could not be placed.
    Limited,
    /// It permits an attack, and does not order one.
    Permission,
    FollowsADoubt,
    OutOfOrder,
    /// It says how, in an order that does not say what.
    NeedsAStep,
    TooManySteps,
    UnknownVerb,
    /// The words that were typed, at this byte of the order, fit all of these.
    Ambiguous {
        typed: String,
        at: usize,
        names: Vec<String>,
    },
    UnknownPlace,
    UnknownFriend,
    UnknownEnemy,
    NotHisPart {
        officer: String,
        part: String,
    },
    NeedsAFacing,
    /// The whole command is told to hold a second place.
    TwoPlaces,
    HasPassed {
        time: GameTime,
        now: GameTime,
    },
    Refused(StepFault),
}
