//! Views into words. What is made for a player takes only a [`Desk`], which cannot reach the true world.

pub mod aids;
pub mod calendar;
pub mod chart;
pub mod conduct;
pub mod cues;
mod desk;
pub mod export;
pub mod fighting;
pub mod mails;
mod note;
pub mod odds;
pub mod prospect;
pub mod read_back;
pub mod route;
pub mod rulings;
mod slip;
pub mod stakes;
pub mod story;
pub mod wording;
pub mod working;

use adjutant_rules::model::{clock::Moment, text};
pub use desk::{Correspondence, Desk, Heading, Holder, Viewer};
pub use note::{Note, Reader};
use serde::{Deserialize, Serialize};
pub use slip::Slip;

/// What one player gets when a turn opens. It is stored as it was published.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub officer: String,
    pub now: Moment,
    pub briefings: Vec<String>,
    pub situation: Vec<String>,
    pub notes: Vec<Note>,
    pub slips: Vec<Slip>,
    /// In the first report: what holds the server to its dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pledge: Option<String>,
}

impl Report {
    pub fn of(desk: &Desk) -> Self {
        Self {
            officer: desk.officer(),
            now: desk.view.now,
            briefings: if desk.view.now.turn == 1 { desk.briefings() } else { Vec::new() },
            situation: situation(desk),
            notes: desk.notes.clone(),
            pledge: (desk.view.now.turn == 1).then(|| pledge(&desk.heading)),
            slips: desk.news.iter().map(|delivery| Slip::received(delivery, desk)).collect(),
        }
    }
}

fn pledge(game: &Heading) -> String {
    format!(
        "The dice follow from a secret that is made known when the game ends, so that anybody can check them. Its SHA-256 hash is {}.",
        game.secret_hash
    )
}

fn situation(desk: &Desk) -> Vec<String> {
    let view = &desk.view;
    let mut lines =
        view.verdict.as_ref().map(|verdict| prospect::verdict(verdict, &desk.sides)).unwrap_or_default();
    if view.is_off_map {
        lines.push("You are not on the field.".to_owned());
        return lines;
    }
    lines.push(format!("You are {}.", desk.place(view.own.hex)));
    lines.extend(conduct::state(desk));
    if desk.is_built_in {
        lines.extend(prospect::in_words(desk));
    }
    let beside: Vec<&str> = desk.beside().iter().map(|friend| friend.name.as_str()).collect();
    if !beside.is_empty() {
        lines.push(format!("In your hex, and near enough to talk to: {}.", beside.join(", ")));
    }
    if !view.route.is_empty() {
        let stops = text::count(view.route.len(), "stop");
        lines.push(format!("You have {stops} left on your route, and will ride on unless you replace it."));
    }
    lines
}

/// "as_written" as "as written".
pub fn spaced(word: impl ToString) -> String {
    word.to_string().replace('_', " ")
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
