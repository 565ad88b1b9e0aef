//! Prose into steps. A clause is taken only if every word of it is understood, and all else is admitted.

mod clause;
mod ground;
mod measures;
mod names;
mod phrases;
mod sentence;
mod step;
#[cfg(test)]
mod tests;
mod tokens;

use serde::Serialize;
use utoipa::ToSchema;

use self::{names::Names, sentence::Reading, tokens::Cursor};
use super::Intent;
use crate::{
    model::{clock::GameTime, map::Map, text},
    state::knowledge::{Friend, View},
};

const MOST_SENTENCES: usize = 80;
const ASIDE: &str = "it gives no step";

/// Words that made no step.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Doubt {
    pub words: String,
    pub why: String,
}

impl Doubt {
    fn new(words: String, why: &str) -> Self {
        Self { words, why: why.to_owned() }
    }

    /// It looks like news or a courtesy, which was never meant as a step.
    pub fn is_an_aside(&self) -> bool {
        self.why == ASIDE
    }

    pub fn in_words(&self) -> String {
        format!("“{}” ({})", text::beginning(&self.words), self.why)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    /// It has passed [`Intent::checked`].
    pub intent: Option<Intent>,
    pub doubts: Vec<Doubt>,
}

/// Reads orders to one force, by what their writer knows and nothing else.
pub struct Reader<'a> {
    pub view: &'a View,
    pub map: &'a Map,
    to: &'a Friend,
    in_person: bool,
    names: Names<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(view: &'a View, to: &'a Friend, in_person: bool, map: &'a Map) -> Self {
        Self { view, map, to, in_person, names: Names::new(view, map) }
    }

    pub fn read(&self, prose: &str) -> Proposal {
        let prose = text::tidy(prose);
        let tokens = tokens::tokens(&prose);
        let (mut words, mut reading) = (Cursor::new(&prose, &tokens), Reading::default());
        for _ in 0..MOST_SENTENCES {
            while words.take(".|;|?") {}
            self.sentence(&mut words, &mut reading);
        }
        if !words.typed().is_empty() {
            reading.admit(words, "the order is too long to read further");
        }
        let Reading { intent, mut doubts, .. } = reading;
        if intent.steps.is_empty() && intent != Intent::default() {
            doubts.push(Doubt::new(
                intent.in_words(self.view, self.map),
                "it needs a step to go with it, such as a move or a hold",
            ));
        }
        Proposal { intent: (!intent.steps.is_empty()).then_some(intent), doubts }
    }
}

/// Whether the time on the clock, with no date, would be read as this very time.
pub(super) fn needs_no_date(time: GameTime, now: GameTime) -> bool {
    let clock = time.clock();
    time.day() == now.day() && Cursor::new(&clock, &tokens::tokens(&clock)).time(now) == Some(Ok(time))
}
