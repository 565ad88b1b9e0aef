//! What the built-in battlefield carries from one turn to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{field_report::FieldReport, memory::Memory, plan::Plan};
use crate::{
    battlefield::fighting::fire::Crossing,
    model::{clock::Turn, figures::fight_results::Morale, ids::ForceId, stakes::Score},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Operations {
    pub plans: BTreeMap<ForceId, Plan>,
    /// The last turn in which each force's command had the enemy in sight.
    pub last_contact: BTreeMap<ForceId, Turn>,
    /// Commands that have just come in sight of the enemy, and roll for what they do.
    pub startled: BTreeSet<ForceId>,
    /// Reports that leave as the turn starts.
    #[serde(rename = "tidings")]
    pub field_reports: Vec<FieldReport>,
    /// Results of morale tests that wait for each unit's next move.
    pub impulses: BTreeMap<ForceId, Morale>,
    pub crossings: BTreeMap<ForceId, Crossing>,
    /// For each command that is in a fight: the turn of its last report of it, and the men that it has lost since.
    pub fights: BTreeMap<ForceId, (Turn, u32)>,
    pub generals: BTreeMap<ForceId, Memory>,
    pub score: Score,
}
