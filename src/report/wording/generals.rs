//! What an automatic general writes.

use adjutant_rules::{general::Saying, model::map::Map};

use super::steps;

pub fn in_words(saying: &Saying, map: &Map) -> String {
    match saying {
        Saying::Order(step) => steps::by_the_map(step, map),
        Saying::WillComply { sent } => format!("I shall comply with your order of {}.", sent.clock()),
        Saying::CannotMakeOut { sent } => {
            format!("I cannot make out what you wish by your order of {}.", sent.clock())
        }
        Saying::WaitsNoLonger => {
            "Having had no orders, I shall act on my own judgement until I hear from you.".to_owned()
        }
    }
}
