//! The manner of a step.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::aim::Wing;
use crate::model::ids::ForceId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct How {
    pub care: Option<Care>,
    pub at_all_costs: bool,
    pub is_quick: bool,
    pub is_hidden: bool,
    /// Only in a hold.
    pub entrenches: bool,
    pub refuses: Option<Wing>,
    pub keeps_with: Option<ForceId>,
    /// A landmark, road or stream.
    pub not_beyond: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Care {
    /// He keeps off from the enemy, and gives way to him.
    AvoidAFight,
    /// He goes slowly and in line, and fires but does not close.
    FeelForward,
}
