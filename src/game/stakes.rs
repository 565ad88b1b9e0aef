//! What a battle is fought for, and when it ends.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ids::SideId, map::Hex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub hex: Hex,
    pub points: u32,
    /// The side that holds it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<SideId>,
}
