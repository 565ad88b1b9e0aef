//! The man who commands a force.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use crate::model::{clock::Turn, ids::ForceId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Officer {
    pub rating: Rating,
    pub personality: Option<Personality>,
    pub exceptional: bool,
    /// The turn in which he is back from a wound.
    pub wounded_until: Option<Turn>,
    /// The turn in which he was wounded.
    pub wounded_in: Option<Turn>,
    /// The turn from which a junior commands, for as long as he is out.
    pub junior_from: Option<Turn>,
    /// The unit to which he has attached himself.
    pub rides_with: Option<ForceId>,
    /// What his gestures have added up to.
    pub influence: i8,
    /// For On To Richmond: influence that he has taken as a melee benefit, and as morale passes.
    pub melee_benefit: i8,
    pub morale_passes: i8,
    /// He has half his movement.
    pub lame: bool,
    /// A commander-in-chief has units near him use his morale chart.
    pub lends_chart: bool,
}

impl Officer {
    pub fn is_wounded(&self, turn: Turn) -> bool {
        self.wounded_until.is_some_and(|back| turn < back)
    }

    /// His movement points, of those that a sound man has.
    pub fn movement(&self, whole: u16) -> u32 {
        u32::from(whole) / if self.lame { 2 } else { 1 }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumIter,
)]
pub enum Rating {
    A,
    B,
    #[default]
    C,
    D,
    E,
    F,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display, EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Personality {
    Poltroon,
    Cautious,
    Aggressive,
    Firebrand,
    Exceptional,
}
