//! A whole battle with an automatic general in every seat, and nobody to overrule anything.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    dice::Dice,
    dispatch::Origin,
    map::Map,
    rules::Rules,
    ruling::Rulings,
    stakes::{Stakes, Verdict},
    turn::{self, Inputs, Outcome, log::Happening},
    world::World,
};

pub struct Simulation<'a> {
    pub world: World,
    pub counts: Counts,
    map: &'a Map,
    rules: Rules,
    stakes: Stakes<'a>,
    dice: Dice,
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
    pub fn new(mut world: World, map: &'a Map, rules: &Rules, stakes: Stakes<'a>, seed: u64) -> Self {
        let mut rules = rules.clone();
        rules.field.automatic_generals = true;
        world.forces.give_every_side_a_seat();
        world.take_the_field(&BTreeSet::new(), map, &rules);
        let counts = Counts {
            sightings: world.forces.iter().filter(|force| force.enemy_in_sight).count(),
            ..Counts::default()
        };
        Self { world, counts, map, rules, stakes, dice: Dice::new(&format!("simulation/{seed}")) }
    }

    pub fn is_over(&self) -> bool {
        self.world.operations.score.verdict.is_some()
    }

    /// Returns all that is wrong with the field afterwards, which should be nothing.
    pub fn play_turn(&mut self) -> Vec<String> {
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
        };
        let Outcome { next, made, log, .. } = turn::play_unreviewed(&self.world, &inputs);
        let pairs = self.world.forces.iter().zip(next.forces.iter());
        self.counts.sightings +=
            pairs.filter(|(before, after)| after.enemy_in_sight && !before.enemy_in_sight).count();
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
            .filter(|(before, after)| after.size() > before.size());
        let mut faults: Vec<String> =
            grown.map(|(force, _)| format!("{} has gained men", force.id)).collect();
        faults.extend(next.unsoundness(self.map, &self.rules));
        self.world = std::sync::Arc::unwrap_or_clone(next);
        faults
    }

    /// As the battle stands, if it is not over.
    pub fn verdict(&self) -> Verdict {
        self.world.operations.score.reckon(self.stakes.objectives, &self.world.forces, &self.rules.field)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{forces::Roster, ids::SideId, stakes::Tally},
        scenario::{self, Checked},
    };

    /// Holds every turn of every battle to the rules of the ground.
    fn battles(name: &str, seeds: u64) -> Vec<(Counts, Verdict)> {
        let Checked { battle, forces, start, .. } = scenario::bundled(name).unwrap().check().unwrap();
        let stakes = Stakes { objectives: &battle.objectives, last_turn: battle.last_turn };
        let play = |seed| {
            let mut simulation = Simulation::new(
                World::at_start(forces.clone(), start),
                &battle.map,
                &battle.rules,
                stakes,
                seed,
            );
            while !simulation.is_over() {
                assert_eq!(simulation.play_turn(), [""; 0], "seed {seed}, turn {}", simulation.counts.turns);
            }
            let left = |forces: &Roster| forces.troops().iter().map(|force| force.men(50)).sum::<u32>();
            let lost: u32 = simulation.verdict().tallies.iter().map(|tally| tally.men_lost).sum();
            assert_eq!(
                left(&simulation.world.forces) + lost,
                left(&forces),
                "seed {seed}: every man is accounted for"
            );
            (simulation.counts, simulation.verdict())
        };
        (1..=seeds).map(play).collect()
    }

    #[test]
    #[ignore = "a long run: cargo test --release --bin adjutant -- --ignored"]
    fn at_stones_river_either_side_can_win_and_most_battles_cost_each_from_a_tenth_to_two_fifths() {
        let forces = scenario::bundled("stones-river").unwrap().forces;
        let men = |side: &SideId| -> u32 {
            forces
                .iter()
                .filter(|force| force.side == *side && force.strength.is_some())
                .map(|force| force.men(50))
                .sum()
        };
        let verdicts: Vec<Verdict> =
            battles("stones-river", 50).into_iter().map(|(_, verdict)| verdict).collect();
        for side in ["union", "rebel"] {
            assert!(verdicts.iter().any(|verdict| verdict.winner == Some(side.into())), "{side} never wins");
        }
        let is_usual =
            |tally: &Tally| (men(&tally.side) / 10..=men(&tally.side) * 2 / 5).contains(&tally.men_lost);
        assert!(verdicts.iter().filter(|verdict| verdict.tallies.iter().all(is_usual)).count() > 25);
    }

    #[test]
    fn in_the_tutorial_the_armies_find_each_other_and_contest_the_objectives() {
        for (counts, verdict) in battles("tutorial", 4) {
            assert!(counts.sighting_reports > 0 && verdict.tallies[0].for_objectives > 0);
        }
    }
}
