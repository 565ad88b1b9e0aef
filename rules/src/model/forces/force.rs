//! One node of a side's chain of command. It outlives its officer.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use super::{Chain, Officer, Position, Troops};
use crate::model::{
    clock::Turn,
    ids::{ForceId, SideId},
    map::Hex,
    text,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Force {
    pub id: ForceId,
    pub name: String,
    pub side: SideId,
    pub level: Level,
    /// The name of the formation.
    pub title: Option<String>,
    pub aliases: Vec<String>,
    pub briefing: Option<String>,
    /// Its place in a Tiller order of battle, such as `2.4.3`, by which a saved game names it.
    pub oob: Option<String>,
    /// Meant for a player.
    pub seat: bool,
    /// The player's address. A game keeps this with its seats, apart from the world.
    pub player: Option<String>,
    pub chain: Chain,
    pub officer: Officer,
    pub troops: Troops,
    pub position: Position,
}

impl Force {
    /// With every other field as a scenario leaves it.
    pub fn new(id: ForceId, name: String, side: SideId, level: Level, hex: Hex) -> Self {
        Self {
            id,
            name: text::one_line(&name),
            side,
            level,
            title: None,
            aliases: Vec::new(),
            briefing: None,
            oob: None,
            seat: false,
            player: None,
            chain: Chain::default(),
            officer: Officer::default(),
            troops: Troops::default(),
            position: Position::at(hex),
        }
    }

    /// Whom it answers to now.
    pub fn superior(&self) -> Option<&ForceId> {
        self.chain.attached_to.as_ref().or(self.chain.commander.as_ref())
    }

    /// Its officer is wounded, and no junior has stepped in.
    pub fn is_leaderless(&self, turn: Turn) -> bool {
        self.officer.is_wounded(turn) && self.officer.junior_from.is_none_or(|from| turn < from)
    }

    /// Whether it has men of its own, given whether any force under it has.
    pub(super) fn is_troops(&self, has_troops_under_it: bool) -> bool {
        self.level == Level::Unit
            || !has_troops_under_it
                && (self.troops.strength.is_some()
                    || self.troops.arm.is_some()
                    || self.level == Level::Brigade)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display, EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Level {
    Unit,
    Brigade,
    Division,
    Corps,
    Army,
}
