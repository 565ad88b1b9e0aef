//! Why words of an order made no step.

use adjutant_rules::{
    model::{intent::MOST_STEPS, map::Map, text},
    orders::reader::{Passage, Reason},
    state::view::View,
};

use super::{Worded, steps};

const MOST_NAMES_TOLD: usize = 4;

pub fn passage(passage: Passage, view: &View, map: &Map) -> String {
    match passage {
        Passage::Typed(words) => words,
        Passage::Read(intent) => steps::in_words(&intent, view, map),
    }
}

impl Worded for Reason {
    fn words(&self) -> String {
        match self {
            Self::Aside => "it gives no step".into(),
            Self::Condition => {
                "it depends on something that a step cannot wait for; only a time on the clock will do".into()
            }
            Self::Negation => "it says what not to do, and he does only what his steps say".into(),
            Self::FollowsADoubt => "it follows on something that was not understood".into(),
            Self::OutOfOrder => "give the steps in the order in which they are to be done".into(),
            Self::NeedsAStep => "it needs a step to go with it, such as a move or a hold".into(),
            Self::OrderTooLong => "the order is too long to read further".into(),
            Self::SentenceTooLong => "the sentence is too long".into(),
            Self::TooManySteps => format!("an order has at most {MOST_STEPS} steps"),
            Self::UnknownVerb => "no step begins with those words".into(),
            Self::LeftOver(words) => {
                format!("“{}” is no place on the map, nor any other part of a step", text::beginning(words))
            }
            Self::Ambiguous(names) => {
                format!("the name fits {}", text::listed(&names[..names.len().min(MOST_NAMES_TOLD)]))
            }
            Self::UnknownPlace => "it names no road or place on the map".into(),
            Self::UnknownFriend => "it names no force of your side that you know of".into(),
            Self::UnknownEnemy => "you know of no such enemy".into(),
            Self::UnknownPart { officer } => format!("it names no force under {officer} that you know of"),
            Self::NotHisPart { officer, part } => format!("{part} is not under {officer}"),
            Self::NeedsAPlace => "say which place is meant".into(),
            Self::NeedsAFacing => "say which way he is to face".into(),
            Self::DistanceAndPlace => "give a distance with a direction, or else the place alone".into(),
            Self::NotAtTheStart => {
                "as far as you know, he is not at the place that he is to start from".into()
            }
            Self::HasPassed { time, now } => {
                format!("{} has passed, for it is now {}", time.clock(), now.clock())
            }
            Self::Refused(fault) => fault.words(),
        }
    }
}
