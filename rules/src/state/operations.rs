//! What the built-in battlefield carries from one turn to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    field_report::FieldReport,
    line::{Line, Post},
    memory::Memory,
    news::{Episode, News},
    plan::Plan,
};
use crate::model::{
    clock::Turn,
    figures::fight_results::Morale,
    forces::Formation,
    ids::ForceId,
    map::{Direction, Hex},
    stakes::Score,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Operations {
    pub plans: BTreeMap<ForceId, Plan>,
    /// How each body of troops that is in line was last drawn up, by its head.
    pub lines: BTreeMap<ForceId, Line>,
    /// Where a general with no order in hand has sent a body of his, until it is there.
    pub posts: BTreeMap<ForceId, Post>,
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
    #[serde(flatten)]
    pub untold: Untold,
    /// The troops that moved in the last turn, on the built-in battlefield.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub came_from: BTreeMap<ForceId, Hex>,
    /// The troops that fought in the last turn.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub engaged: BTreeSet<ForceId>,
    pub generals: BTreeMap<ForceId, Memory>,
    pub score: Score,
}

/// What keeps each command from writing too often, or too little, by its head.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Untold {
    /// The turn of its last report of a fight, and the men that it has lost since.
    pub fights: BTreeMap<ForceId, (Turn, u32)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub episodes: BTreeMap<ForceId, Vec<Episode>>,
    /// The dangers that it has lately written of, and when.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub worries: BTreeMap<ForceId, Vec<(News, Turn)>>,
}

/// How a unit stood before a bridge or ford that it has just crossed. It lasts until the enemy has fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub bank: Hex,
    pub formation: Option<Formation>,
    pub facing: Option<Direction>,
}

impl Operations {
    /// Those of the seats that no automatic general plays.
    pub(crate) fn people(&self, played: &BTreeSet<ForceId>) -> BTreeSet<ForceId> {
        played.iter().filter(|id| !self.generals.contains_key(id)).cloned().collect()
    }

    /// What an automatic general sees or is told halts the opening turns only if nobody else plays.
    pub(crate) fn halts_play(&self, player: &ForceId, played: &BTreeSet<ForceId>) -> bool {
        !self.generals.contains_key(player) || self.generals.len() == played.len()
    }
}
