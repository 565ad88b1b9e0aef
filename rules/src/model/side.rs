//! One of the armies of a battle.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ids::SideId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub id: SideId,
    pub name: String,
    pub briefing: Option<String>,
    /// All its troops start unready.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unready: bool,
}

impl Side {
    pub fn new(id: SideId, name: String) -> Self {
        Self { id, name, briefing: None, unready: false }
    }
}
