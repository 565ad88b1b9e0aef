//! A whole battle with an automatic general in every seat, and nobody to overrule anything.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    battlefield::soundness::Unsoundness,
    log::{event::Happening, ruling::Rulings},
    model::{
        dice::Dice,
        figures::Rules,
        map::Map,
        stakes::{Stakes, Verdict},
    },
    state::{dispatch::Origin, world::World},
    turn,
    turn::{Inputs, Outcome, clerk::Clerk},
};

pub struct Simulation<'a> {
    pub world: World,
    pub counts: Counts,
    map: &'a Map,
    rules: Rules,
    stakes: Stakes<'a>,
    dice: Dice,
    clerk: &'a dyn Clerk,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Counts {
    pub turns: u32,
    /// Orders, messages and reports; not their replies.
    pub dispatches: usize,
    /// The times that a force came in sight of the enemy, or started so.
    pub sightings: usize,
    /// Those of the dispatches that report a first sight of the enemy.
    pub sighting_reports: usize,
    pub melees: usize,
}

impl<'a> Simulation<'a> {
    pub fn new(
        mut world: World,
        map: &'a Map,
        rules: &Rules,
        stakes: Stakes<'a>,
        seed: u64,
        clerk: &'a dyn Clerk,
    ) -> Self {
        let mut rules = rules.clone();
        rules.field.automatic_generals = true;
        world.forces.give_every_side_a_seat();
        world.take_the_field(&BTreeSet::new(), map, &rules);
        let counts = Counts {
            sightings: world.forces.iter().filter(|force| force.position.enemy_in_sight).count(),
            ..Counts::default()
        };
        Self { world, counts, map, rules, stakes, dice: Dice::new(&format!("simulation/{seed}")), clerk }
    }

    pub fn is_over(&self) -> bool {
        self.world.operations.score.verdict.is_some()
    }

    /// Returns all that is wrong with the field afterwards, which should be nothing.
    pub fn play_turn(&mut self) -> Vec<Unsoundness> {
        let inputs = Inputs {
            built_in: Some(self.stakes),
            rules: &self.rules,
            map: self.map,
            dice: &self.dice,
            played: &BTreeSet::new(),
            dispatches: &[],
            routes: &BTreeMap::new(),
            resolves: &BTreeMap::new(),
            rulings: &Rulings::default(),
            clerk: self.clerk,
        };
        let Outcome { next, made, log, .. } = turn::play_unreviewed(&self.world, &inputs);
        let pairs = self.world.forces.iter().zip(next.forces.iter());
        self.counts.sightings += pairs
            .filter(|(before, after)| after.position.enemy_in_sight && !before.position.enemy_in_sight)
            .count();
        self.counts.sighting_reports +=
            made.iter().filter(|dispatch| dispatch.origin == Origin::Sighting).count();
        self.counts.dispatches += made.len();
        self.counts.melees +=
            log.iter().filter(|event| matches!(event.what, Happening::Melee { .. })).count();
        self.counts.turns += 1;
        let grown = self
            .world
            .forces
            .iter()
            .zip(next.forces.iter())
            .filter(|(before, after)| after.troops.size() > before.troops.size());
        let mut faults: Vec<Unsoundness> =
            grown.map(|(force, _)| Unsoundness::GainedMen(force.id.clone())).collect();
        faults.extend(next.unsoundness(self.map, &self.rules));
        self.world = std::sync::Arc::unwrap_or_clone(next);
        faults
    }

    /// As the battle stands, if it is not over.
    pub fn verdict(&self) -> Verdict {
        self.world.operations.score.reckon(self.stakes.objectives, &self.world.forces, &self.rules.field)
    }
}
