//! What one player gets when a turn opens.

use adjutant_rules::model::{clock::Moment, text};
use serde::{Deserialize, Serialize};

use super::{
    desk::{Desk, Heading},
    dispatch_card::DispatchCard,
    note::Note,
    personal_action, returns, sightings,
};
use crate::report::wording::stakes;

/// It is stored as it was published.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub officer: String,
    pub now: Moment,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub headline: Option<String>,
    pub briefings: Vec<String>,
    pub situation: Vec<String>,
    /// What he knows of the strength and state of his troops.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    pub notes: Vec<Note>,
    pub slips: Vec<DispatchCard>,
    /// In the first report: what holds the server to its dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pledge: Option<String>,
}

impl Report {
    pub fn of(desk: &Desk) -> Self {
        Self {
            officer: desk.officer(),
            now: desk.view.now,
            headline: returns::headline(desk),
            briefings: if desk.view.now.turn == 1 { desk.briefings() } else { Vec::new() },
            situation: situation(desk),
            command: returns::in_words(desk),
            notes: desk.notes.clone(),
            pledge: (desk.view.now.turn == 1).then(|| pledge(&desk.heading)),
            slips: desk.news.iter().map(|delivery| DispatchCard::received(delivery, desk)).collect(),
        }
    }
}

pub fn pledge(game: &Heading) -> String {
    format!(
        "The dice follow from a secret that is made known when the game ends. This is its fingerprint, by which anybody can then check that no roll was tampered with: {}.",
        game.secret_hash
    )
}

fn situation(desk: &Desk) -> Vec<String> {
    let view = &desk.view;
    let mut lines =
        view.verdict.as_ref().map(|verdict| stakes::verdict(verdict, &desk.sides)).unwrap_or_default();
    if view.is_off_map {
        lines.push("You are not on the field, so you can write to nobody. Your report will tell you if that changes.".to_owned());
        let is_awaited = desk.heading.closes_early || desk.heading.is_sealed();
        lines.extend(is_awaited.then(|| "Meanwhile, please say each turn that you are done.".to_owned()));
        return lines;
    }
    lines.push(format!("You are {}.", desk.place(view.own.hex)));
    lines.extend(personal_action::state(desk));
    if desk.is_built_in {
        lines.push(sightings::in_words(desk));
    }
    let beside: Vec<&str> = desk.view.beside().iter().map(|friend| friend.name.as_str()).collect();
    if !beside.is_empty() {
        lines.push(format!("In your hex, and near enough to talk to: {}.", beside.join(", ")));
    }
    // Only at the start, since whether the batches go on depends on what others have seen.
    if view.now.turn == 1 && desk.rules.opening.turns > 1 {
        lines.push(format!(
            "Until the armies meet, as many as {} turns will pass between one report and the next, so give orders that will last.",
            desk.rules.opening.turns
        ));
    }
    if !view.route.is_empty() {
        let stops = text::count(view.route.len(), "stop");
        lines.push(format!("You have {stops} left on your route, and will ride on unless you replace it."));
    }
    lines
}
