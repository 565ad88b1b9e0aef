//! What a scenario must be for a game to be made from it.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    clock::{GameTime, Turn},
    figures::Rules,
    forces::{MOST_FORCES, Roster},
    ids,
    ids::ForceId,
    map::Map,
    side::Side,
    stakes::Objective,
    text,
};
use serde_json::Value;

use super::{Battle, Battlefield, FORMAT, MOST_SIDES, Scenario, plans};
use crate::{address, report::wording::Worded, schedule::Schedule};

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
        check_number_of_forces(self.forces.len())?;
        let mut faults =
            [self.heading_faults(), self.map.faults().iter().map(Worded::words).collect()].concat();
        let mut players = Vec::new();
        for (place, force) in (1..).zip(&mut self.forces) {
            force.position.settle();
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
        let mut forces = Roster::from(self.forces);
        if self.sealed {
            forces.give_every_side_a_seat();
        }
        faults.extend(forces.faults(&self.map).iter().map(Worded::words));
        // They are placed while the game is being set up.
        self.setup |= forces.unplaced().next().is_some();
        faults.extend(forces.unplaced().next().filter(|_| self.sealed).map(|force| {
            format!(
                "sealed: {} has no hex, and in a sealed game nobody can place it. Open the battle unsealed and \
                 place the forces on its map, then download its scenario from the Files page and seal that",
                force.name
            )
        }));
        faults.extend(plans::faults(&self.plans, &self.sides, &forces));
        faults.extend(self.schedule.check().err().map(|why| format!("schedule: {why}")));
        match Rules::standard().overridden(&Value::Object(self.rules)) {
            Ok(rules) if faults.is_empty() => {
                forces.spread_unreadiness(&mut self.sides);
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
                    plans,
                    last_turn,
                    ..
                } = self;
                let (map, rules) = (map.into(), rules.into());
                let battle =
                    Battle { description, battlefield, sides, map, rules, objectives, plans, last_turn };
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
            rules => Err(faults
                .into_iter()
                .chain(rules.err().map(|why| format!("rules: {}", why.words())))
                .collect()),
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
        let own = map.check(objective.hex).err().map(|off| off.words()).into_iter().chain(holder).chain(name);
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

pub(super) fn check_number_of_forces(number: usize) -> Result<(), Vec<String>> {
    if number > MOST_FORCES {
        return Err(vec![format!("forces: there are {number}, and a game holds at most {MOST_FORCES}")]);
    }
    Ok(())
}
