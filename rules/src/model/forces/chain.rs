//! A force's place in the chain of command.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use crate::model::ids::ForceId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain {
    pub commander: Option<ForceId>,
    /// A command other than its own under which it serves.
    pub attached_to: Option<ForceId>,
    /// Orders to its commander do not move it.
    pub detached: bool,
    /// It goes with its commander without orders.
    pub escort: bool,
    /// Set by hand; null leaves it to the distance from the commander.
    pub command_state: Option<CommandState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CommandState {
    InCommand,
    Detached,
    Neither,
}
