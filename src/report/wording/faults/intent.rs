//! Why the steps of an order cannot be used.

use adjutant_rules::model::{
    intent::{IntentFault, MOST_MINUTES, MOST_STEPS, MOST_YARDS, StepFault},
    text::beginning,
};

use crate::report::wording::Worded;

const UNKNOWN: &str = "it names a force that is not one of your side that you know of";

impl Worded for IntentFault {
    fn words(&self) -> String {
        match self {
            Self::NotAnOrder => "only an order has steps, and this is a message".to_owned(),
            Self::StepCount => format!("it needs from 1 to {MOST_STEPS} steps"),
            Self::UnknownPart => UNKNOWN.to_owned(),
            Self::NotHisPart { officer, part } => {
                format!("{officer} cannot leave {part} behind, who is not under him")
            }
            Self::Step { number, fault } => format!("step {number}: {}", fault.words()),
        }
    }
}

impl Worded for StepFault {
    fn words(&self) -> String {
        match self {
            Self::ManyGoals => {
                "it can have only one of a place, a hex and an enemy, and an enemy takes no direction"
                    .to_owned()
            }
            Self::NeedsAGoal(verb) => format!("say where he is to {verb}"),
            Self::TakesNoPlace(verb) => format!("to {verb} takes no place, road or facing"),
            Self::NeedsAFriend => "it must name a friendly force".to_owned(),
            Self::TakesNoFriend => "only to support, follow, relieve or attach names a force".to_owned(),
            Self::EntrenchesOnTheMove => "only troops that hold can entrench".to_owned(),
            Self::TakesNoManner(verb) => format!("to {verb} takes no manner and no end"),
            Self::TwoMinds => "he cannot both keep out of a fight and press one".to_owned(),
            Self::TwoWays => {
                "he can come at a place from one side, by one road or round one flank".to_owned()
            }
            Self::BadStart => "it can start at a time, on a condition, or for a part, with the step before; \
                a standing instruction waits for something that may not happen"
                .to_owned(),
            Self::BadShape => {
                "a line that holds or screens can lie along a road or stream, rest on or extend to a place, \
                or pivot to a new front"
                    .to_owned()
            }
            Self::TooLong => format!("a spell is at most {MOST_MINUTES} minutes"),
            Self::NoSuchPart => "he has no such troops that you know of".to_owned(),
            Self::TooSmallToRelieve => "he can relieve no larger a command than his own".to_owned(),
            Self::TwoFronts => "give a facing or the run of the line, but not both".to_owned(),
            Self::NeedsADirection => "a distance needs a direction".to_owned(),
            Self::TooFar => format!("a distance is at most {MOST_YARDS} yards"),
            Self::HexInWriting => "a hex can be named only in person".to_owned(),
            Self::OffMap(off) => off.words(),
            Self::UnknownPlace(name) => format!("there is no \"{}\" on the map", beginning(name)),
            Self::BadEnemy => {
                "only a step against the enemy can name one, and only one that is on your map".to_owned()
            }
            Self::UnknownFriend => UNKNOWN.to_owned(),
            Self::NamesHimself => "it must name another force than his own".to_owned(),
            Self::TooJuniorToAttach => {
                "only a corps or army commander may attach a force to another command".to_owned()
            }
            Self::BadAttachment => "a division can be attached to a corps, a brigade to a division, \
                and a unit to a brigade or division"
                .to_owned(),
        }
    }
}
