//! The moderator's own account of the situation, and who is to read it.

use std::{fmt, str::FromStr};

use adjutant_rules::model::{
    clock::Turn,
    forces::Force,
    ids::{ForceId, SideId},
};
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

/// A note as its reader has it, which does not say who else does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    pub pictures: Vec<NotePicture>,
    /// The turn whose report would have had it, had anybody been in the seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept_from: Option<Turn>,
}

impl Note {
    /// Says that it is old news, if it is.
    pub fn age(&self) -> Option<String> {
        self.kept_from.map(|turn| format!("Kept for you since turn {turn}:"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NotePicture {
    pub id: String,
    /// In bytes.
    pub size: usize,
}

#[derive(Clone, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub enum Reader {
    Force(ForceId),
    Side(SideId),
    Observers,
}

impl Reader {
    pub fn includes(&self, force: &Force) -> bool {
        match self {
            Self::Force(id) => *id == force.id,
            Self::Side(id) => *id == force.side,
            Self::Observers => false,
        }
    }
}

impl fmt::Display for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Force(id) => write!(f, "force:{id}"),
            Self::Side(id) => write!(f, "side:{id}"),
            Self::Observers => f.write_str("observers"),
        }
    }
}

impl FromStr for Reader {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            Some(("force", id)) => Ok(Self::Force(id.into())),
            Some(("side", id)) => Ok(Self::Side(id.into())),
            None if text == "observers" => Ok(Self::Observers),
            _ => Err(format!("\"{text}\" is not a player, a side or the observers")),
        }
    }
}
