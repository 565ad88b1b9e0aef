//! Files from outside, made into a checked scenario.

mod archive;
mod bundled;
mod file;
mod gather;
mod kind;
mod loose;
mod notes;
mod read;
pub mod sheet;
mod tiled;
mod tiller;

use std::{collections::BTreeSet, sync::Arc};

pub use self::tiled::Tile;
pub use archive::unpack;
pub use bundled::{BUNDLED, bundled};
pub use file::{File, Found, Reading};
pub use gather::{Choices, Parts, battles, changes, gather, wanted};
pub use read::{decode, from_bytes};
use serde::{Deserialize, Serialize};
use serde_json::{Map as Object, Value};
pub use sheet::{Known, Muster};
use utoipa::ToSchema;

use crate::{
    address,
    game::{
        clock::{GameTime, Turn},
        forces::{Force, MOST_FORCES, Roster},
        ids::{self, ForceId, SideId},
        map::Map,
        rules::Rules,
        stakes::{Objective, Stakes},
        text,
        world::World,
    },
    schedule::Schedule,
};

pub const MOST_UPLOAD_BYTES: usize = 25 * 1024 * 1024;
pub const FORMAT: u32 = 1;
const MOST_SIDES: usize = 20;

/// A battle as it is written: TOML on disk and JSON in the API.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default = "first_format")]
    pub format: u32,
    pub name: String,
    pub description: Option<String>,
    pub start: GameTime,
    pub sides: Vec<Side>,
    pub map: Map,
    pub forces: Vec<Force>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<Objective>,
    pub last_turn: Option<Turn>,
    /// Overrides of the standard rules.
    #[serde(default)]
    #[schema(value_type = Object)]
    pub rules: Object<String, Value>,
    #[serde(default)]
    pub battlefield: Battlefield,
    #[serde(default)]
    pub schedule: Schedule,
    /// The game waits, and mails nobody, until it is started.
    #[serde(default)]
    pub setup: bool,
    /// Its maker is a host, who sees no more than a player. It needs the built-in battlefield.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sealed: bool,
}

fn first_format() -> u32 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub id: SideId,
    pub name: String,
    pub briefing: Option<String>,
}

/// Where the troops are moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Battlefield {
    #[default]
    Moderator,
    /// By the server.
    BuiltIn,
}

/// What a game keeps of its scenario besides the forces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub description: Option<String>,
    pub battlefield: Battlefield,
    pub sides: Vec<Side>,
    pub map: Arc<Map>,
    pub rules: Arc<Rules>,
    pub objectives: Vec<Objective>,
    pub last_turn: Option<Turn>,
}

impl Battle {
    pub fn is_built_in(&self) -> bool {
        self.battlefield == Battlefield::BuiltIn
    }

    pub fn has_automatic_generals(&self) -> bool {
        self.is_built_in() && self.rules.field.automatic_generals
    }

    /// What the turn needs to know of a built-in battlefield.
    pub fn stakes(&self) -> Option<Stakes<'_>> {
        self.is_built_in().then_some(Stakes { objectives: &self.objectives, last_turn: self.last_turn })
    }

    /// The world of the first turn.
    pub fn begin(&self, forces: Roster, start: GameTime, played: &BTreeSet<ForceId>) -> World {
        let mut world = World::at_start(forces, start);
        if self.is_built_in() {
            world.take_the_field(played, &self.map, &self.rules);
        }
        world
    }

    pub fn side(&self, id: &SideId) -> Option<&Side> {
        self.sides.iter().find(|side| side.id == *id)
    }
}

/// A scenario with no faults: the only kind from which a game can be made.
pub struct Checked {
    pub name: String,
    pub start: GameTime,
    pub battle: Battle,
    pub forces: Roster,
    pub players: Vec<(ForceId, String)>,
    pub schedule: Schedule,
    pub setup: bool,
    pub sealed: bool,
}

impl Scenario {
    /// Lists every fault, each with its place.
    pub fn check(mut self) -> Result<Checked, Vec<String>> {
        if self.forces.len() > MOST_FORCES {
            return Err(vec![format!(
                "forces: there are {}, and a game holds at most {MOST_FORCES}",
                self.forces.len()
            )]);
        }
        let mut faults = [self.heading_faults(), self.map.faults()].concat();
        let mut players = Vec::new();
        for (place, force) in (1..).zip(&mut self.forces) {
            let mut fault = |why: String| faults.push(format!("force {place} (\"{}\"): {why}", force.id));
            if !self.sides.iter().any(|side| side.id == force.side) {
                fault(format!("its side \"{}\" is not one of the sides", force.side));
            }
            match force
                .player
                .take()
                .filter(|typed| !typed.trim().is_empty())
                .map(|typed| address::parse(&typed))
            {
                Some(Ok(email)) => {
                    // A host can fill only those forces that are marked as seats.
                    force.seat |= self.sealed;
                    players.push((force.id.clone(), email));
                }
                Some(Err(why)) => fault(why),
                None => {}
            }
        }
        let forces = Roster::from(self.forces);
        faults.extend(forces.faults(&self.map));
        faults.extend(self.schedule.check().err().map(|why| format!("schedule: {why}")));
        match Rules::standard().overridden(&Value::Object(self.rules)) {
            Ok(rules) if faults.is_empty() => {
                let Self {
                    name,
                    description,
                    start,
                    sides,
                    map,
                    battlefield,
                    schedule,
                    setup,
                    sealed,
                    objectives,
                    last_turn,
                    ..
                } = self;
                let (map, rules) = (map.into(), rules.into());
                let battle = Battle { description, battlefield, sides, map, rules, objectives, last_turn };
                let schedule = if sealed { schedule.unattended() } else { schedule };
                Ok(Checked {
                    name: text::one_line(&name),
                    start,
                    battle,
                    forces,
                    players,
                    schedule,
                    setup,
                    sealed,
                })
            }
            rules => Err(faults.into_iter().chain(rules.err().map(|why| format!("rules: {why}"))).collect()),
        }
    }

    fn heading_faults(&self) -> Vec<String> {
        let mut faults = naming_faults(&self.name, &self.sides);
        if self.format != FORMAT {
            faults
                .push(format!("format: this version of Adjutant reads format {FORMAT}, not {}", self.format));
        }
        faults.extend(stakes_faults(&self.objectives, self.last_turn, &self.sides, &self.map));
        if self.sealed && self.battlefield != Battlefield::BuiltIn {
            faults.push(
                "sealed: a sealed game has nobody to move its troops, so it needs the built-in battlefield"
                    .to_owned(),
            );
        }
        if self.description.as_deref().is_some_and(text::is_too_long) {
            faults.push("description: it holds at most 20,000 characters".to_owned());
        }
        faults
    }

    /// An empty field with two sides, to be filled in the browser.
    pub fn blank(name: String, start: GameTime, sides: [String; 2], width: u32, height: u32) -> Self {
        let side = |(id, name): (&str, String)| Side { id: id.into(), name, briefing: None };
        Self {
            format: FORMAT,
            name,
            description: None,
            start,
            sides: ["first", "second"].into_iter().zip(sides).map(side).collect(),
            map: Map::blank(width, height),
            objectives: Vec::new(),
            last_turn: None,
            forces: Vec::new(),
            rules: Object::new(),
            battlefield: Battlefield::default(),
            schedule: Schedule::default(),
            setup: true,
            sealed: false,
        }
    }
}

pub fn stakes_faults(
    objectives: &[Objective],
    last_turn: Option<Turn>,
    sides: &[Side],
    map: &Map,
) -> Vec<String> {
    let mut faults = Vec::new();
    for (place, objective) in (1..).zip(objectives) {
        let holder = objective.side.as_ref().filter(|id| !sides.iter().any(|side| side.id == **id));
        let holder = holder.map(|id| format!("its side \"{id}\" is not one of the sides"));
        let name = objective
            .name
            .as_ref()
            .filter(|name| !text::is_name(name))
            .map(|_| "a name has 1 to 200 characters".to_owned());
        let own = map.check(objective.hex).err().into_iter().chain(holder).chain(name);
        faults.extend(own.map(|why| format!("objective {place}: {why}")));
    }
    if last_turn == Some(0) {
        faults.push("last_turn: turns are counted from 1".to_owned());
    }
    faults
}

pub fn naming_faults(name: &str, sides: &[Side]) -> Vec<String> {
    let mut faults = Vec::new();
    if !text::is_name(name) {
        faults.push("name: the game needs a name of at most 200 characters".to_owned());
    }
    if !(1..=MOST_SIDES).contains(&sides.len()) {
        faults.push(format!("sides: there must be from 1 to {MOST_SIDES}"));
    }
    let mut ids = BTreeSet::new();
    for (place, side) in (1..).zip(sides) {
        let mut fault = |why: &str| faults.push(format!("side {place} (\"{}\"): {why}", side.id));
        if !ids::is_plain(side.id.as_str()) || !ids.insert(&side.id) {
            fault("it needs an id of its own, in letters and digits");
        }
        if !text::is_name(&side.name) {
            fault("it needs a name of at most 200 characters");
        }
        if side.briefing.as_deref().is_some_and(text::is_too_long) {
            fault("a briefing holds at most 20,000 characters");
        }
    }
    faults
}
