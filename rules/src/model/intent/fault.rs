//! Why steps cannot be used.

use super::step::Verb;

pub const MOST_STEPS: usize = 12;
pub const MOST_YARDS: u32 = 125_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum IntentFault {
    #[error("only an order has steps, and this is a message")]
    NotAnOrder,
    #[error("it needs from 1 to {MOST_STEPS} steps")]
    StepCount,
    #[error("it names a force that is not one of your side that you know of")]
    UnknownPart,
    #[error("{officer} cannot leave {part} behind, who is not under him")]
    NotHisPart { officer: String, part: String },
    #[error("step {number}: {fault}")]
    Step { number: usize, fault: StepFault },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StepFault {
    #[error("it can have only one of a place, a hex and an enemy, and an enemy takes no direction")]
    ManyGoals,
    #[error("say where he is to {0}")]
    NeedsAGoal(Verb),
    #[error("to {0} takes no place, road or facing")]
    TakesNoPlace(Verb),
    #[error("it must name a friendly force")]
    NeedsAFriend,
    #[error("only to support or to attach names a force")]
    TakesNoFriend,
    #[error("give a facing or the run of the line, but not both")]
    TwoFronts,
    #[error("a distance needs a direction")]
    NeedsADirection,
    #[error("a distance is at most {MOST_YARDS} yards")]
    TooFar,
    #[error("a hex can be named only in person")]
    HexInWriting,
    #[error("{0}")]
    OffMap(String),
    #[error("there is no \"{}\" on the map", crate::model::text::beginning(.0))]
    UnknownPlace(String),
    #[error("only an attack can name an enemy, and only one that is on your map")]
    BadEnemy,
    #[error("it names a force that is not one of your side that you know of")]
    UnknownFriend,
    #[error("it must name another force than his own")]
    NamesHimself,
    #[error("only a corps or army commander may attach a force to another command")]
    TooJuniorToAttach,
    #[error(
        "a division can be attached to a corps, a brigade to a division, and a unit to a brigade or division"
    )]
    BadAttachment,
}
