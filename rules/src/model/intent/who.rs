//! The part of a command that a step is for.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{
    forces::{Arm, Level},
    ids::ForceId,
};

/// A step that has none of these is for the whole command, less the parts that have tasks of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Who {
    Parts(Vec<ForceId>),
    /// The officer chooses which.
    SoMany {
        count: u8,
        level: Level,
    },
    Guns,
    Cavalry,
    Wagons,
}

impl Who {
    pub(crate) fn is_of(&self, arm: Arm) -> bool {
        matches!(
            (self, arm),
            (Self::Guns, Arm::Artillery | Arm::HorseArtillery)
                | (Self::Cavalry, Arm::Cavalry)
                | (Self::Wagons, Arm::Wagons)
        )
    }
}
