//! Why a change to the rules cannot be taken.

use crate::model::values::BadValue;

/// A setting is named by its key, such as `courier.hexes_per_turn`.
#[derive(Clone, Debug, PartialEq)]
pub enum RulesFault {
    Unreadable(BadValue),
    Zero(&'static str),
    TooHigh {
        key: &'static str,
        most: u8,
    },
    /// It would send the roll back to the same table.
    LostOnTheLossTable,
}
