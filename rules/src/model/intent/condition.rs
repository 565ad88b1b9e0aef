//! What starts a step, and what ends one.

use serde::{Deserialize, Serialize};
use strum::EnumIter;
use utoipa::ToSchema;

use crate::model::{clock::GameTime, ids::ForceId};

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// On receipt, or when the step before is done.
    InTurn,
    /// As the step before starts. Only a part can act so.
    Meanwhile,
    At(GameTime),
    /// In its turn, he waits for this.
    When(Condition),
    /// A standing instruction: whenever this first happens, he leaves whatever he is doing.
    If(Condition),
}

/// An officer judges it by what his own troops can see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "is", rename_all = "snake_case", deny_unknown_fields)]
pub enum Condition {
    /// Only for `until`.
    Time {
        at: GameTime,
    },
    /// Since the step began, or for `when`, since the one before began.
    Minutes {
        minutes: u32,
    },
    Daylight,
    Dark,
    Reached {
        place: String,
    },
    /// He is there, and no enemy is.
    Carried {
        place: String,
    },
    Friend {
        force: ForceId,
        does: Deed,
    },
    FriendReaches {
        force: ForceId,
        place: String,
    },
    EnemyAppears,
    EnemyReaches {
        place: String,
    },
    EnemyAttacks,
    EnemyRetires,
    EnemyTooStrong,
    Pressed,
    /// A later order tells him to go ahead.
    Ordered,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema, EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Arrives,
    Moves,
    Attacks,
    Passes,
    IsPressed,
}

impl Condition {
    /// It may never come to pass, as an hour must.
    pub(crate) fn is_a_chance(&self) -> bool {
        !matches!(
            self,
            Self::Time { .. } | Self::Minutes { .. } | Self::Daylight | Self::Dark | Self::Ordered
        )
    }

    pub(crate) fn friend(&self) -> Option<&ForceId> {
        match self {
            Self::Friend { force, .. } | Self::FriendReaches { force, .. } => Some(force),
            _ => None,
        }
    }

    pub(crate) fn place_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Reached { place }
            | Self::Carried { place }
            | Self::FriendReaches { place, .. }
            | Self::EnemyReaches { place } => Some(place),
            _ => None,
        }
    }
}

impl Trigger {
    pub fn condition(&self) -> Option<&Condition> {
        match self {
            Self::When(condition) | Self::If(condition) => Some(condition),
            Self::InTurn | Self::Meanwhile | Self::At(_) => None,
        }
    }

    /// Its step goes with the one before, and waits for nothing else.
    pub(crate) fn follows_on(&self) -> bool {
        matches!(self, Self::InTurn | Self::Meanwhile)
    }
}
