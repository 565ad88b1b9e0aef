//! What an order means, as steps that the server can carry out.

mod check;
mod enemy;
pub mod reader;
mod words;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use crate::model::{
    clock::GameTime,
    figures::blunders::Errand,
    ids::ForceId,
    map::{Compass, Hex},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Intent {
    pub steps: Vec<Task>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_skirmishers: bool,
    /// Parts of the command that stay where they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leave: Vec<ForceId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Move,
    Join,
    #[default]
    Hold,
    Attack,
    Withdraw,
    Scout,
    Support,
    Detach,
    Rejoin,
    Attach,
}

impl Verb {
    fn takes_a_place(self) -> bool {
        !matches!(self, Self::Support | Self::Detach | Self::Rejoin | Self::Attach)
    }
}

/// One step. Its place is `place`, or `yards` in a `direction` from that or from where the force stands.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Task {
    #[serde(rename = "do")]
    pub verb: Verb,
    /// The name of a landmark, road or stream.
    pub place: Option<String>,
    pub direction: Option<Compass>,
    /// With no direction: ahead for a move or a scout, and to the rear for a withdrawal.
    pub yards: Option<u32>,
    /// Only in person.
    pub hex: Option<Hex>,
    /// For an attack: where the writer last knew an enemy to be.
    pub enemy: Option<Hex>,
    /// The name of a road or landmark to go by.
    pub by: Option<String>,
    /// Go by the road that runs this way from `by`, or from where the force stands.
    pub road: Option<Compass>,
    pub facing: Option<Compass>,
    /// The way in which the line is to run. It faces whichever side the enemy is on.
    pub line: Option<Compass>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_all_costs: bool,
    /// The friend to support, or the command to be attached to.
    pub force: Option<ForceId>,
    /// When it starts. With none, on receipt or when the step before is done.
    pub at: Option<GameTime>,
}

impl Task {
    pub fn to(verb: Verb) -> Self {
        Self { verb, ..Self::default() }
    }

    pub fn has_a_place(&self) -> bool {
        self.place.is_some() || self.direction.is_some() || self.hex.is_some() || self.enemy.is_some()
    }
}

impl From<Task> for Intent {
    fn from(step: Task) -> Self {
        Self { steps: vec![step], ..Self::default() }
    }
}

impl Intent {
    /// Which list of mistakes suits it.
    pub fn errand(&self) -> Errand {
        match self.steps.iter().find(|step| step.verb != Verb::Detach) {
            Some(Task { verb: Verb::Attack, .. }) => Errand::Attack,
            Some(Task { verb: Verb::Withdraw, .. }) => Errand::Withdraw,
            Some(step) if step.verb != Verb::Hold || step.has_a_place() => Errand::March,
            _ => Errand::Stand,
        }
    }
}
