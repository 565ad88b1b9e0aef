//! The tables of the Rules page, whatever their dice: reading them as typed, and their odds.

use adjutant_rules::model::figures::{Row, Table, TableFault, chances};
use serde_json::{Value, json};

use crate::report::spaced;

/// What a table is read with.
#[derive(Clone, Copy, PartialEq)]
pub enum Throw {
    TwoDice,
    Six,
    Ten,
    Hundred,
}

pub struct Odds {
    pub headings: Vec<String>,
    pub rows: Vec<(String, Vec<String>)>,
}

pub fn rows(table: &Value) -> Vec<Row<String>> {
    serde_json::from_value(table.clone()).unwrap_or_default()
}

impl Throw {
    /// None for a setting that is no table.
    pub fn of(table: &Value) -> Option<Self> {
        Some(match rows(table).iter().map(|row| *row.rolls.totals().end()).max()? {
            6 => Self::Six,
            10 => Self::Ten,
            99 => Self::Hundred,
            _ => Self::TwoDice,
        })
    }

    pub fn rolls(self) -> &'static str {
        match self {
            Self::TwoDice => "from 2 to 12",
            Self::Six => "of a d6, from 1 to 6",
            Self::Ten => "of a d10, from 1 to 10",
            Self::Hundred => "of a d100, from 0 to 99",
        }
    }

    pub fn read(self, typed: &str) -> Result<Value, TableFault> {
        Ok(match self {
            Self::TwoDice => json!(typed.parse::<Table<String>>()?),
            Self::Six => json!(typed.parse::<Table<String, 1, 6>>()?),
            Self::Ten => json!(typed.parse::<Table<String, 1, 10>>()?),
            Self::Hundred => json!(typed.parse::<Table<String, 0, 99>>()?),
        })
    }

    fn chance(self, row: &Row<String>, modifier: i32) -> f64 {
        let totals = row.rolls.totals();
        let is_hit = |roll: &i32| totals.contains(&((roll + modifier).clamp(0, 99) as u8));
        match self {
            Self::TwoDice => f64::from(chances(row.rolls, modifier)) / 36.0,
            Self::Six => totals.len() as f64 / 6.0,
            Self::Ten => totals.len() as f64 / 10.0,
            Self::Hundred => (0..100).filter(is_hit).count() as f64 / 100.0,
        }
    }
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

impl Odds {
    /// `key` is the setting's place in the rules.
    pub fn of(key: &str, value: &Value) -> Option<Self> {
        if key == "combat.bound.exchange_ends_percent" {
            return Some(Self::of_steps(value.as_array()?));
        }
        let (throw, rows) = (Throw::of(value)?, rows(value));
        let modifiers: &[i32] = match key {
            "combat.gestures.table" => return Some(Self::of_fates(&rows)),
            _ if key.starts_with("combat.morale.charts.") => &[-20, -10, 0, 10],
            _ if key.ends_with(".table") => &[-2, -1, 0, 1, 2],
            _ => &[0],
        };
        let heading =
            |modifier: &i32| if modifiers.len() > 1 { format!("{modifier:+}") } else { "Chance".to_owned() };
        let line = |row: &Row<String>| {
            let chances = modifiers.iter().map(|&modifier| percent(throw.chance(row, modifier)));
            (format!("{}: {}", row.rolls, spaced(&row.result)), chances.collect())
        };
        Some(Self {
            headings: modifiers.iter().map(heading).collect(),
            rows: rows.iter().map(line).collect(),
        })
    }

    fn plain(chances: impl Iterator<Item = (String, f64)>) -> Self {
        Self {
            headings: vec!["Chance".to_owned()],
            rows: chances.map(|(what, chance)| (what, vec![percent(chance)])).collect(),
        }
    }

    /// Gestures have too many rows to repeat, so they are summed by what becomes of the officer.
    fn of_fates(rows: &[Row<String>]) -> Self {
        Self::plain(["unhurt", "wounded", "killed"].into_iter().map(|fate| {
            let his = rows.iter().filter(|row| row.result.starts_with(fate));
            (format!("He is {fate}"), his.fold(0.0, |sum, row| sum + Throw::Hundred.chance(row, 0)))
        }))
    }

    /// The step with which an exchange ends, if neither unit gives way. The last step ends it whatever is rolled.
    fn of_steps(percents: &[Value]) -> Self {
        let mut goes_on = 1.0;
        Self::plain((1..).zip(percents).map(|(step, percent)| {
            let share =
                if step == percents.len() { 1.0 } else { percent.as_f64().unwrap_or(0.0).min(100.0) / 100.0 };
            let ends = goes_on * share;
            goes_on -= ends;
            (format!("If neither gives way, it ends at step {step}"), ends)
        }))
    }
}
