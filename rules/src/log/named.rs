//! A force as an event mentions it.

use serde::{Deserialize, Serialize};

use crate::model::{forces::Force, ids::ForceId};

/// A force takes the name of each new officer, so the id alone would not say what it was called at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: ForceId,
    pub name: String,
}

impl From<&Force> for Named {
    fn from(force: &Force) -> Self {
        Self { id: force.id.clone(), name: force.name.clone() }
    }
}
