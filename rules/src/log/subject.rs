//! What a roll or event belongs to.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::ids::{DispatchId, ForceId};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Dispatch(DispatchId),
    Force(ForceId),
}

impl Subject {
    pub fn dispatch(&self) -> Option<&DispatchId> {
        match self {
            Self::Dispatch(id) => Some(id),
            Self::Force(_) => None,
        }
    }

    pub fn force(&self) -> Option<&ForceId> {
        match self {
            Self::Force(id) => Some(id),
            Self::Dispatch(_) => None,
        }
    }
}
