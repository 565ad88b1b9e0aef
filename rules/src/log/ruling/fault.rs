//! Why a ruling cannot be taken.

use super::dice::DiceFault;
use crate::model::{clock::Turn, text, unreadable::Unreadable};

#[derive(Clone, Debug, PartialEq)]
pub enum RulingFault {
    NothingChanged,
    /// It gives a distance or an arrival for another roll than a ride.
    NotARide,
    Arrival {
        earliest: Turn,
    },
    Dice(DiceFault),
    /// It gives another number of dice than the draft has thrown.
    DiceCount {
        thrown: usize,
        given: usize,
    },
    Result(Unreadable),
    FirstMoveNotANumber,
    ResultNotANumber(String),
    ResultNotAmong {
        given: String,
        results: Vec<String>,
    },
    ListZero,
    TextLength,
    LabelLength,
    NoObserver,
    /// A force that it adds comes with a player.
    Seated,
}

pub(super) fn check_words(words: &str) -> Result<(), RulingFault> {
    if words.trim().is_empty() || text::is_too_long(words) {
        return Err(RulingFault::TextLength);
    }
    Ok(())
}
