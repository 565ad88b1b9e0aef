//! `adjutant simulate`

mod seeds;
mod summary;
#[cfg(test)]
mod tests;
mod trial;

use std::{collections::BTreeSet, path::PathBuf};

use adjutant_rules::model::text::count;
use anyhow::{anyhow, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use self::{seeds::Seeds, summary::Summary, trial::Trial};
use super::{check, print};
use crate::{report::wording::stakes, scenario::Script};

#[derive(Args)]
pub struct Options {
    /// A scenario or game file, or the name of a bundled battle
    scenario: PathBuf,
    /// Play this many turns, in place of the scenario's own number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    turns: Option<u32>,
    /// The same seed gives the same battle. A range, such as 1-50, plays each and sums them up
    #[arg(long, visible_alias = "seeds", value_name = "S", default_value = "1")]
    seed: Seeds,
    /// Give the orders in this file, in place of the automatic general's, for the seats that it names
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    /// Draw the true map of each turn into this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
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
    let listed = |faults: Vec<String>| anyhow!(faults.join("\n"));
    let mut trial = Trial::new(scenario.check().map_err(listed)?, options.turns)?;
    if let Some(path) = &options.orders {
        ensure!(!path.is_dir(), "{} is a folder. Give the file of orders that is in it.", path.display());
        trial.script =
            Script::read(&check::read(path)?, &trial.forces, &trial.battle.sides).map_err(listed)?;
    }
    for (number, order) in (1..).zip(&trial.script.orders).filter(|(_, order)| order.turn > trial.turns) {
        eprintln!(
            "warning: order {number} is for turn {}, but the battle ends with turn {}",
            order.turn, trial.turns
        );
    }
    if let Some(file) = options.pictures.as_ref().filter(|path| path.is_file()) {
        bail!("{} is a file. Give a folder for the pictures.", file.display());
    }
    trial.pictures.clone_from(&options.pictures);

    // It draws nothing unless standard error is a terminal.
    let bar = ProgressBar::new(u64::from(trial.turns) * options.seed.number())
        .with_style(ProgressStyle::with_template("{wide_bar} turn {pos} of {len}")?);
    let fought = options.seed.each(|seed| trial.fight(seed, &bar))?;
    bar.finish_and_clear();
    // What is wrong with an order is the same for every seed.
    let mut told = BTreeSet::new();
    for battle in &fought {
        for warning in battle.warnings.iter().filter(|warning| told.insert(*warning)) {
            eprintln!("warning: seed {}, {warning}", battle.seed);
        }
    }

    let (name, sides, first) = (&trial.name, &trial.battle.sides, &fought[0]);
    if options.json {
        let all = match options.seed {
            Seeds::One(_) => json!(first),
            Seeds::Range(..) => json!({"battles": fought, "summary": Summary::of(&fought, &trial)}),
        };
        return print(&serde_json::to_string_pretty(&all)?);
    }
    first.readings.iter().try_for_each(|reading| print(reading))?;
    if let Seeds::Range(from, to) = options.seed {
        let summary = Summary::of(&fought, &trial).lines(sides).join("\n");
        return print(&format!(
            "{name}, seeds {from} to {to}: {}.\n{summary}",
            count(fought.len(), "battle")
        ));
    }
    let played = [
        count(first.counts.turns, "turn"),
        count(first.counts.dispatches, "dispatch"),
        count(first.counts.sightings, "sighting"),
        count(first.counts.melees, "melee"),
    ];
    let verdict = stakes::verdict(&first.result, sides).join("\n");
    print(&format!("{name}, seed {}: {}.\n{verdict}", first.seed, played.join(", ")))
}
