//! Officers and units, and the chain of command that joins them.

mod change;
mod deed;
mod roster;
pub mod succession;
mod troops;

pub use change::{Changes, Fields};
pub use deed::Deed;
pub use roster::{MOST_FATIGUE, MOST_FORCES, Piece, Roster};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use super::{
    clock::{GameTime, Turn},
    ids::{ForceId, SideId},
    map::{Direction, Hex},
};

/// One node of a side's chain of command. It outlives its officer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub id: ForceId,
    #[serde(deserialize_with = "super::text::read_one_line")]
    pub name: String,
    pub side: SideId,
    pub level: Level,
    pub hex: Hex,
    pub commander: Option<ForceId>,
    /// The name of the formation.
    pub title: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub rating: Rating,
    /// Turns since it last changed hex.
    #[serde(default = "neither_moving_nor_still")]
    pub still_turns: u32,
    #[serde(default)]
    pub disrupted: bool,
    #[serde(default)]
    pub routed: bool,
    #[serde(default)]
    pub enemy_in_sight: bool,
    #[serde(default)]
    pub fatigue: u16,
    /// Set by hand; null leaves it to the distance from the commander.
    pub command_state: Option<CommandState>,
    pub arm: Option<Arm>,
    pub strength: Option<u32>,
    pub personality: Option<Personality>,
    #[serde(default)]
    pub exceptional: bool,
    pub briefing: Option<String>,
    /// A command other than its own under which it serves.
    pub attached_to: Option<ForceId>,
    /// Orders to its commander do not move it.
    #[serde(default)]
    pub detached: bool,
    /// Not yet arrived, or destroyed.
    #[serde(default)]
    pub off_map: bool,
    /// It has no hex yet, and is off the map until it is given one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unplaced: bool,
    /// A reinforcement stays off the map until this time, and then enters at its hex.
    pub arrives: Option<GameTime>,
    pub facing: Option<Direction>,
    /// Column also stands for mounted and limbered.
    pub formation: Option<Formation>,
    #[serde(default)]
    pub skirmishers: bool,
    /// It goes with its commander without orders.
    #[serde(default)]
    pub escort: bool,
    /// Its place in a Tiller order of battle, such as `2.4.3`, by which a saved game names it.
    pub oob: Option<String>,
    /// The turn in which its wounded officer is back.
    pub wounded_until: Option<Turn>,
    /// The turn in which he was wounded.
    pub wounded_in: Option<Turn>,
    /// The turn from which a junior commands, for as long as he is out.
    pub junior_from: Option<Turn>,
    /// The unit to which its officer has attached himself.
    pub rides_with: Option<ForceId>,
    /// What its officer's gestures have added up to.
    #[serde(default)]
    pub influence: i8,
    /// For On To Richmond: influence that he has taken as a melee benefit, and as morale passes.
    #[serde(default)]
    pub melee_benefit: i8,
    #[serde(default)]
    pub morale_passes: i8,
    /// Its officer has half his movement.
    #[serde(default)]
    pub lame: bool,
    /// A commander-in-chief has units near him use his morale chart.
    #[serde(default)]
    pub lends_chart: bool,
    #[serde(default)]
    pub markers: u8,
    #[serde(default)]
    pub stands_lost: u8,
    /// The morale that gestures have given a unit, and the last turn for which it holds.
    #[serde(default)]
    pub heart: i8,
    pub heart_until: Option<Turn>,
    /// The part of that morale which an earlier gesture gave, and which ends a turn sooner.
    #[serde(default)]
    pub fading_heart: i8,
    /// Meant for a player.
    #[serde(default)]
    pub seat: bool,
    /// The player's address. A game keeps this with its seats, apart from the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
}

fn neither_moving_nor_still() -> u32 {
    1
}

impl Force {
    /// With every other field as a scenario leaves it.
    pub fn new(id: ForceId, name: String, side: SideId, level: Level, hex: Hex) -> Self {
        let given = serde_json::json!({"id": id, "name": name, "side": side, "level": level, "hex": hex});
        serde_json::from_value(given).expect("these are all the fields that a force needs")
    }

    /// It has been given its hex, at which it stands or will arrive.
    pub fn place(&mut self) {
        (self.unplaced, self.off_map) = (false, self.arrives.is_some());
    }

    /// A file gives an unplaced force the hex 0,0. Whoever has written another there has placed it.
    pub fn settle(&mut self) {
        if self.unplaced && self.hex != Hex(0, 0) {
            self.place();
        }
        self.off_map |= self.unplaced;
    }

    /// Whom it answers to now.
    pub fn superior(&self) -> Option<&ForceId> {
        self.attached_to.as_ref().or(self.commander.as_ref())
    }

    /// Its officer is wounded, and no junior has stepped in.
    pub fn is_leaderless(&self, turn: Turn) -> bool {
        self.is_wounded(turn) && self.junior_from.is_none_or(|from| turn < from)
    }

    pub fn is_wounded(&self, turn: Turn) -> bool {
        self.wounded_until.is_some_and(|back| turn < back)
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

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumIter,
)]
pub enum Rating {
    A,
    B,
    #[default]
    C,
    D,
    E,
    F,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CommandState {
    InCommand,
    Detached,
    Neither,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display, EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Arm {
    Infantry,
    Cavalry,
    Artillery,
    HorseArtillery,
    Wagons,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumIter)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Formation {
    Line,
    Column,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display, EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Personality {
    Poltroon,
    Cautious,
    Aggressive,
    Firebrand,
    Exceptional,
}
