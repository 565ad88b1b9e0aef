//! What a non-player officer has reported unasked.

use serde::{Deserialize, Serialize};

use super::knowledge::{Friend, Sighting};
use crate::model::ids::ForceId;

/// A report that is written, and leaves with the next turn's couriers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldReport {
    pub from: ForceId,
    pub to: ForceId,
    pub text: String,
    pub sees: Vec<Sighting>,
    /// A reinforcement says what it is made of, and a command whose officer is killed, who now leads what.
    pub friends: Vec<Friend>,
    /// Its arrival halts the opening turns.
    pub is_first_sight: bool,
}
