//! `adjutant simulate`

use std::{collections::BTreeSet, path::PathBuf};

use adjutant_rules::{
    model::{placing, stakes::Stakes, text::count},
    simulation::Simulation,
    state::world::World,
};
use anyhow::{anyhow, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{check, print};
use crate::{
    report::wording::{Worded, clerk::English, stakes},
    scenario::Checked,
};

/// A day's fighting, for a scenario that names no last turn.
const USUAL_TURNS: u32 = 36;

#[derive(Args)]
pub struct Options {
    /// A scenario or game file, or the name of a bundled battle
    scenario: PathBuf,
    /// Play this many turns, in place of the scenario's own number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    turns: Option<u32>,
    /// The same seed gives the same battle
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print the counts and the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let parts = check::parts(&options.scenario)?;
    ensure!(parts.forces().is_some(), "{} has no forces to fight with", options.scenario.display());
    let mut scenario = parts.whole();
    if scenario.name.is_empty() {
        scenario.name = options.scenario.display().to_string();
    }
    let Checked { name, start, battle, mut forces, players, .. } =
        scenario.check().map_err(|faults| anyhow!(faults.join("\n")))?;
    if let Some(force) = placing::awaited(&forces, &BTreeSet::new()) {
        bail!("{} has no hex, nor has any other of its side, so there is no battle to fight", force.name);
    }
    for force in forces.iter_mut() {
        force.seat |= players.iter().any(|(played, _)| *played == force.id);
    }
    let turns = options.turns.or(battle.last_turn).unwrap_or(USUAL_TURNS);
    let stakes = Stakes { objectives: &battle.objectives, last_turn: Some(turns) };
    let clerk = English { map: &battle.map, rules: &battle.rules };
    let mut simulation = Simulation::new(
        World::at_start(forces, start),
        &battle.map,
        &battle.rules,
        stakes,
        options.seed,
        &clerk,
    );

    // It draws nothing unless standard error is a terminal.
    let bar = ProgressBar::new(turns.into())
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} turn {pos} of {len}")?);
    while !simulation.is_over() {
        bar.set_message(simulation.world.now.time.clock());
        let faults = simulation.play_turn();
        for fault in faults {
            bar.suspend(|| eprintln!("warning: after turn {}, {}", simulation.counts.turns, fault.words()));
        }
        bar.inc(1);
    }
    bar.finish_and_clear();

    let (counts, verdict) = (simulation.counts, simulation.verdict());
    if options.json {
        let mut all = json!(counts);
        all["result"] = json!(verdict);
        return print(&serde_json::to_string_pretty(&all)?);
    }
    let played = [
        count(counts.turns, "turn"),
        count(counts.dispatches, "dispatch"),
        count(counts.sightings, "sighting"),
        count(counts.melees, "melee"),
    ];
    print(&format!(
        "{name}, seed {}: {}.\n{}",
        options.seed,
        played.join(", "),
        stakes::verdict(&verdict, &battle.sides).join("\n")
    ))
}

#[cfg(test)]
mod tests {
    use adjutant_rules::{
        model::{
            forces::Roster,
            ids::SideId,
            stakes::{Tally, Verdict},
        },
        simulation::Counts,
    };

    use super::*;
    use crate::scenario;

    /// Holds every turn of every battle to the rules of the ground.
    fn battles(name: &str, seeds: u64) -> Vec<(Counts, Verdict)> {
        let Checked { battle, forces, start, .. } = scenario::bundled(name).unwrap().check().unwrap();
        let stakes = Stakes { objectives: &battle.objectives, last_turn: battle.last_turn };
        let play = |seed| {
            let clerk = English { map: &battle.map, rules: &battle.rules };
            let mut simulation = Simulation::new(
                World::at_start(forces.clone(), start),
                &battle.map,
                &battle.rules,
                stakes,
                seed,
                &clerk,
            );
            while !simulation.is_over() {
                assert_eq!(simulation.play_turn(), [], "seed {seed}, turn {}", simulation.counts.turns);
            }
            let left =
                |forces: &Roster| forces.troops().iter().map(|force| force.troops.men(50)).sum::<u32>();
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
    #[ignore = "a long run: cargo test --release --lib -- --ignored"]
    fn at_stones_river_either_side_can_win_and_most_battles_cost_each_from_a_tenth_to_two_fifths() {
        let forces = scenario::bundled("stones-river").unwrap().forces;
        let men = |side: &SideId| -> u32 {
            forces
                .iter()
                .filter(|force| force.side == *side && force.troops.strength.is_some())
                .map(|force| force.troops.men(50))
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
