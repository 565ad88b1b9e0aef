//! What an officer has to report.

use serde::{Deserialize, Serialize};

use crate::model::{
    clock::Moment, figures::fight_results::OfficerFate, ids::ForceId, intent::Wing, map::Hex,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    Lost(Prize),
    Won(Prize),
    Driven,
    Driving,
    NeedsHelp,
    FoughtOut,
    /// By the name that he had.
    Fallen {
        officer: String,
        fate: OfficerFate,
        successor: String,
    },
    FlankInTheAir(Wing),
    Gap(Wing),
    Engaged,
    Arrived,
    FirstSight,
    NoWay,
    WayBarred,
    Nightfall,
    Finished,
    InPosition,
}

/// An objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prize {
    pub name: Option<String>,
    pub hex: Hex,
}

/// What a reader gathers of one command from the prose of a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gist {
    pub about: ForceId,
    pub at: Moment,
    pub news: News,
}

impl News {
    /// What matters most is least.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Lost(_) | Self::Won(_) => 0,
            Self::Driven | Self::Driving => 1,
            Self::FoughtOut => 2,
            Self::Fallen { .. } => 3,
            Self::FlankInTheAir(_) | Self::Gap(_) => 4,
            Self::Engaged | Self::Arrived => 5,
            Self::NeedsHelp => 6,
            Self::NoWay | Self::WayBarred | Self::Nightfall => 7,
            Self::FirstSight => 8,
            Self::Finished | Self::InPosition => 9,
        }
    }

    /// It concerns only whoever gave the order.
    pub fn is_of_an_order(&self) -> bool {
        use News::*;
        matches!(self, InPosition | Finished | WayBarred | FoughtOut | Nightfall | NoWay)
    }
}

/// One thing that befell a brigade in a fight, or a unit that belongs to none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub at: Moment,
    pub force: ForceId,
    pub hex: Hex,
    pub feat: Feat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    UnderFire,
    GivesGround,
    /// Of its own charge.
    Carries,
    IsRepulsed,
    /// Of the enemy's.
    Holds,
    IsDriven,
    /// With the unit.
    Breaks(ForceId),
    IsDestroyed(ForceId),
}
