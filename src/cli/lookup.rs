//! `adjutant lookup`

use adjutant_rules::model::{figures::Rules, forces::Personality, text};
use anyhow::anyhow;
use clap::{Args, Subcommand};
use serde_json::json;
use strum::IntoEnumIterator;

use super::print;
use crate::report::wording::Worded;

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    table: Table,
    /// Print the row as JSON
    #[arg(long, global = true)]
    json: bool,
}

/// Charts and rolls are taken as text, since a wrong one is bad input and not wrong usage.
#[derive(Subcommand)]
enum Table {
    /// Read a morale chart
    Morale {
        /// poltroon, cautious, aggressive, firebrand or exceptional
        chart: String,
        /// From 00 to 99
        #[arg(allow_negative_numbers = true)]
        roll: String,
    },
    /// Read the table of the Grand Gesture
    Gesture {
        /// From 00 to 99
        #[arg(allow_negative_numbers = true)]
        roll: String,
    },
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let rules = Rules::standard().combat;
    let (row, words) = match &options.table {
        Table::Morale { chart, roll } => {
            let result = rules.morale.charts.of(read_chart(chart)?).read(read_roll(roll)?);
            (json!({"result": result}), format!("{result}: {}", result.words()))
        }
        Table::Gesture { roll } => {
            let row = rules.gestures.table.read(read_roll(roll)?);
            let (officer, influence, morale, account) =
                (row.officer, row.influence, row.morale, &row.account);
            let extra = if row.lames { " As an optional extra, he has half his movement." } else { "" };
            (
                json!({"officer": officer, "influence": influence, "morale": morale, "text": account}),
                format!(
                    "{account}\nThe officer is {officer}. Influence {influence:+}, morale {morale:+}.{extra}"
                ),
            )
        }
    };
    print(&if options.json { row.to_string() } else { words })
}

fn read_chart(typed: &str) -> anyhow::Result<Personality> {
    Personality::iter().find(|chart| chart.to_string().eq_ignore_ascii_case(typed)).ok_or_else(|| {
        let charts: Vec<String> = Personality::iter().map(|chart| chart.to_string()).collect();
        anyhow!("there is no chart \"{typed}\". The charts are {}", text::listed(&charts))
    })
}

fn read_roll(typed: &str) -> anyhow::Result<u8> {
    typed
        .parse()
        .ok()
        .filter(|&roll| roll < 100)
        .ok_or_else(|| anyhow!("\"{typed}\" is not a roll from 00 to 99"))
}
