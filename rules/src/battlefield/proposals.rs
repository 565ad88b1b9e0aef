//! What lines of sight suggest to a moderator who moves the troops himself.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    model::{figures::Rules, forces::Force, ids::ForceId, map::Map},
    state::{
        sight::{Sight, Survey},
        world::World,
    },
};

#[derive(Debug, Default, PartialEq)]
pub struct Proposals {
    /// The forces for which "enemy in sight" should be otherwise, with what it should be.
    pub in_sight: BTreeMap<ForceId, bool>,
    /// What each player sees, and has not been shown.
    pub seen: BTreeMap<ForceId, Vec<ForceId>>,
    /// A non-player force that has just come in sight of an enemy, with that enemy: one for each command.
    pub reports: BTreeMap<ForceId, ForceId>,
}

impl Proposals {
    /// There are none on a map with no ground, where everybody would see everybody.
    pub fn of(world: &World, played: &BTreeSet<ForceId>, map: &Map, rules: &Rules) -> Self {
        let mut proposals = Self::default();
        if !map.has_ground() {
            return proposals;
        }
        let (forces, survey) =
            (&world.forces, Survey::new(&world.forces, Sight::at(world.now, map, rules), |_| true));
        let command = |force: &Force| {
            let unplayed = forces.superiors(force).take_while(|above| !played.contains(&above.id));
            unplayed.last().unwrap_or(force).id.clone()
        };
        let mut have_seen: BTreeSet<ForceId> =
            forces.on_map().filter(|force| force.position.enemy_in_sight).map(command).collect();
        for force in forces.on_map() {
            let enemy = survey.nearest_enemy(force);
            if enemy.is_some() != force.position.enemy_in_sight {
                proposals.in_sight.insert(force.id.clone(), enemy.is_some());
            }
            if played.contains(&force.id) {
                let unshown = |other: &&Force| {
                    let is_at_hand = other.side == force.side
                        && other.position.hex.distance(force.position.hex)
                            <= rules.sight.friends_within.into();
                    !is_at_hand && !world.knowledge.is_fresh(force, other, world.now)
                };
                let seen: Vec<ForceId> = survey
                    .field_of_view(force)
                    .forces()
                    .into_iter()
                    .filter(unshown)
                    .map(|other| other.id.clone())
                    .collect();
                proposals.seen.extend((!seen.is_empty()).then(|| (force.id.clone(), seen)));
            } else if let Some(enemy) = enemy {
                let has_a_reader =
                    || forces.on_map().any(|other| other.side == force.side && played.contains(&other.id));
                // In the opening turns, the turn itself sends the report.
                if !world.is_opening(rules) && have_seen.insert(command(force)) && has_a_reader() {
                    proposals.reports.insert(force.id.clone(), enemy.id.clone());
                }
            }
        }
        proposals
    }

    pub fn count(&self) -> usize {
        self.in_sight.len() + self.seen.len() + self.reports.len()
    }
}
