//! What the tables of a fight can give.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, EnumIter, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Morale {
    Rout,
    #[serde(rename = "withdraw_2")]
    #[strum(serialize = "withdraw_2")]
    Withdraw2,
    #[serde(rename = "withdraw_1")]
    #[strum(serialize = "withdraw_1")]
    Withdraw1,
    Stand,
    Deploy,
    HalfSpeed,
    VeerRight,
    VeerLeft,
    NoEffect,
    Advance,
    Revenge,
}

impl Morale {
    pub fn gives_ground(self) -> bool {
        matches!(self, Self::Rout | Self::Withdraw2 | Self::Withdraw1)
    }

    pub fn stops(self) -> bool {
        self.gives_ground() || matches!(self, Self::Stand | Self::Deploy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum OfficerFate {
    Killed,
    Wounded,
    Unhurt,
}

/// Whether a roll against a percentage comes off.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Answer {
    Yes,
    No,
}
