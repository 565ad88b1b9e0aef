//! What a non-player officer has reported unasked.

use serde::{Deserialize, Serialize};

use super::dispatch::Enclosure;
use crate::model::ids::ForceId;

/// A report that is written, and leaves with the next turn's couriers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldReport {
    pub from: ForceId,
    pub to: ForceId,
    pub text: String,
    #[serde(flatten)]
    pub encloses: Enclosure,
    /// Its arrival halts the opening turns.
    pub is_first_sight: bool,
}
