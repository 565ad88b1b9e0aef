//! Why words of an order made no step.

use adjutant_rules::{
    model::{intent::MOST_STEPS, text},
    orders::reader::Reason,
};

use super::Worded;

const MOST_NAMES_TOLD: usize = 4;

impl Worded for Reason {
    fn words(&self) -> String {
        let words = match self {
            Self::NoStep => "it tells him nothing that he is to do",
            Self::Condition => {
                "he could not tell when that has happened; name an hour, a place, a friend or the enemy"
            }
            Self::TwoConditions => "a step can wait for one thing, and end with one",
            Self::Limited => "its “not”, “only” or “or” leaves it in doubt; say just what he is to do",
            Self::Permission => "it allows an attack, and he makes one only if he is told to",
            Self::FollowsADoubt => "it follows on something that was not understood",
            Self::OutOfOrder => "give the steps in the order in which they are to be done",
            Self::NeedsAStep => "it says how, but not what he is to do",
            Self::UnknownVerb => "say what he is to do, with a word such as move, hold or attack",
            Self::UnknownPlace => "it names no place that he could find on the map",
            Self::UnknownFriend => "it names no force of your side that you know of",
            Self::UnknownEnemy => "you know of no such enemy",
            Self::NeedsAFacing => "say which way he is to face, by the compass",
            Self::TwoPlaces => "he is already to hold another place; name a part of his command for this one",
            Self::TooManySteps => return format!("an order has at most {MOST_STEPS} steps"),
            Self::Ambiguous { typed, names, .. } => {
                return format!(
                    "“{}” could be {}",
                    text::beginning(typed),
                    names[..names.len().min(MOST_NAMES_TOLD)].join(" or ")
                );
            }
            Self::NotHisPart { officer, part } => {
                return format!("{} is not under {officer}", text::beginning(part));
            }
            Self::HasPassed { time, now } => {
                return format!("{} has passed, for it is now {}", time.clock(), now.clock());
            }
            Self::Refused(fault) => return fault.words(),
        };
        words.to_owned()
    }
}
