//! What is known of a force of one's own side.

use serde::{Deserialize, Serialize};

use crate::model::{
    clock::Moment,
    forces::{Arm, Force, Level},
    ids::ForceId,
    map::Hex,
};

/// A friendly force as somebody last knew it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Friend {
    pub id: ForceId,
    pub name: String,
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    pub level: Level,
    pub arm: Option<Arm>,
    pub commander: Option<ForceId>,
    pub hex: Hex,
    pub as_of: Moment,
    /// It has since been looked for there, and not found.
    pub gone: bool,
}

impl Friend {
    pub fn label(&self) -> String {
        self.title.as_ref().map_or_else(|| self.name.clone(), |title| format!("{}, {title}", self.name))
    }

    pub fn seen(force: &Force, at: Moment) -> Self {
        Self {
            id: force.id.clone(),
            name: force.name.clone(),
            title: force.title.clone(),
            aliases: force.aliases.clone(),
            level: force.level,
            arm: force.troops.arm,
            commander: force.superior().cloned(),
            hex: force.position.hex,
            as_of: at,
            gone: false,
        }
    }
}
