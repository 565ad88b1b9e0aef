//! The tables that go with the aids, to be read.

use adjutant_rules::model::{
    figures::{Table, combat::CombatRules, fight_results::Morale},
    forces::Personality,
};
use strum::IntoEnumIterator;

use crate::report::{
    capitalised, spaced,
    wording::{Worded, aids::published_name},
};

/// A table to read, of two columns.
pub struct Reference {
    pub caption: String,
    pub heads: [&'static str; 2],
    pub rows: Vec<(String, String)>,
}

impl Reference {
    fn rolled<R, const LOW: u8, const HIGH: u8>(
        caption: &str,
        die: &'static str,
        table: &Table<R, LOW, HIGH>,
        words: impl Fn(&R) -> String,
    ) -> Self {
        let rows =
            table.rows().iter().map(|row| (row.rolls.to_string().replace('-', "–"), words(&row.result)));
        Self { caption: caption.to_owned(), heads: [die, "Result"], rows: rows.collect() }
    }

    fn listed(caption: &str, heads: [&'static str; 2], rows: Vec<(String, &str)>) -> Self {
        let rows = rows.into_iter().map(|(figure, words)| (figure, words.to_owned()));
        Self { caption: caption.to_owned(), heads, rows: rows.collect() }
    }

    pub fn leaders(rules: &CombatRules) -> Vec<Self> {
        let (leaders, bound) = (&rules.leaders, &rules.bound);
        let near = format!(
            "Each commander above it who is unattached, in sight and within {} inches",
            leaders.range
        );
        let modifiers = vec![
            (format!("{:+}", leaders.exceptional), "Its own commander is exceptional"),
            (format!("{:+}", leaders.in_range), &near),
            (format!("{:+}", leaders.attached), "Each commander above it who is attached to it"),
            (format!("{:+}", leaders.exceptional), "Each of those who is exceptional"),
        ];
        let actions = vec![
            (format!("Under {}", bound.one_action_from), "No action"),
            (format!("From {}", bound.one_action_from), "One action: half a move, or one fire"),
            (format!("From {}", bound.two_actions_from), "Two actions"),
        ];
        vec![
            Self::listed("Leaders", ["Add", "For"], modifiers),
            Self::listed("Actions", ["Total", "Result"], actions),
        ]
    }

    pub fn casualty(rules: &CombatRules) -> Self {
        Self::rolled("An officer at risk", "d10", &rules.leaders.casualty, |fate| capitalised(&spaced(fate)))
    }

    pub fn morale(rules: &CombatRules) -> Vec<Self> {
        let chart = |chart: Personality| {
            let caption = format!("Morale: {chart}");
            Self::rolled(&caption, "d100", rules.morale.charts.of(chart), |&result| match result {
                Morale::NoEffect => format!("{}.", published_name(result)),
                _ => format!("{}. {}", published_name(result), result.words()),
            })
        };
        Personality::iter().map(chart).collect()
    }

    pub fn fire(rules: &CombatRules) -> Self {
        let bound = &rules.bound;
        let rows = vec![
            (format!("1–{}", bound.hits_on), "Deployed, in the open"),
            (format!("1–{}", bound.hits_exposed_on), "In column, crossing, or taken in flank"),
            (format!("1–{}", bound.hits_in_cover_on), "In cover"),
        ];
        Self::listed(
            &format!("Fire: a d10 for every {} stands", bound.stands_to_a_die),
            ["Hits on", "Target"],
            rows,
        )
    }

    pub fn radius(rules: &CombatRules) -> Self {
        Self::rolled("The combat radius", "d6", &rules.bound.radius, |inches| format!("{inches} inches"))
    }

    pub fn ride(rules: &CombatRules) -> Self {
        Self::rolled("The ride to rally", "d6", &rules.bound.ride, |inches| format!("{inches} inches"))
    }

    pub fn gestures(rules: &CombatRules) -> Self {
        let caption = "The Grand Gesture: the officer, his influence and the unit's morale";
        Self::rolled(caption, "d100", &rules.gestures.table, |gesture| capitalised(&gesture.to_string()))
    }
}
