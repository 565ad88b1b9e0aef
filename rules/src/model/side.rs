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
}
