//! What the server makes of an order, as its writer is told it.

use adjutant_rules::{
    model::{
        intent::{FlatIntent, Intent},
        text,
    },
    orders::{
        check::Check,
        reader::{self, Proposal, Reader, Reason},
    },
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::report::wording::{Worded, doubts, steps};

/// In place of plain steps, this sends the words alone.
pub const WORDS_ALONE: &str = "none";
pub const NO_STEPS: &str =
    "It has no steps, so an officer who is not a player will ask what you mean, and keep to his last order.";
const MOST_DOUBTS_TOLD: usize = 6;

/// Words that made no step.
#[derive(Serialize, ToSchema)]
pub struct Doubt {
    words: String,
    why: String,
    #[serde(skip)]
    is_an_aside: bool,
}

pub struct ReadBack {
    pub intent: Option<Intent>,
    /// The intent in words, or nothing.
    pub steps: String,
    pub doubts: Vec<Doubt>,
    /// It was read from plain steps, rather than from the order's own words.
    pub is_corrected: bool,
}

impl ReadBack {
    /// Plain steps, if he gives any, are read in place of the prose.
    pub fn of(reader: &Reader<'_>, prose: &str, steps: &str) -> Self {
        let steps = steps.trim();
        let is_alone = steps.trim_end_matches('.').eq_ignore_ascii_case(WORDS_ALONE);
        let Proposal { intent, doubts } = match steps {
            _ if is_alone => Proposal::default(),
            "" => reader.read(prose),
            steps => reader.read(steps),
        };
        let Check { view, map, .. } = reader.check;
        let words = intent.as_ref().map(|intent| steps::in_words(intent, view, map));
        let told = |reader::Doubt { passage, reason }| Doubt {
            words: doubts::passage(passage, view, map),
            why: reason.words(),
            is_an_aside: reason == Reason::Aside,
        };
        Self {
            intent,
            steps: words.unwrap_or_default(),
            doubts: doubts.into_iter().map(told).collect(),
            is_corrected: !is_alone && !steps.is_empty(),
        }
    }

    /// For an order that is to be written, and so checked.
    pub fn flat(&self) -> Option<FlatIntent> {
        self.intent.as_ref().map(Intent::flat)
    }

    /// Prose may hold anything, but plain steps are taken whole or not at all.
    pub fn check(&self) -> Result<(), String> {
        if !self.is_corrected || self.intent.is_some() && self.doubts.is_empty() {
            return Ok(());
        }
        Err(format!(
            "The plain steps cannot be used. {}",
            self.not_understood().unwrap_or_else(|| "They hold no step.".to_owned())
        ))
    }

    /// Whether something that he may have meant as a step is not one.
    pub fn falls_short(&self) -> bool {
        self.doubts.iter().any(|doubt| self.intent.is_none() || !doubt.is_an_aside)
    }

    fn not_understood(&self) -> Option<String> {
        let quoted = |doubt: &Doubt| format!("“{}” ({})", text::beginning(&doubt.words), doubt.why);
        let mut told: Vec<String> = self.doubts.iter().take(MOST_DOUBTS_TOLD).map(quoted).collect();
        let untold = self.doubts.len() - told.len();
        told.extend((untold > 0).then(|| format!("and {}", text::count(untold, "more passage"))));
        (!told.is_empty()).then(|| format!("Not read as a step: {}.", told.join("; ")))
    }

    pub fn lines(&self) -> Vec<String> {
        match self.check() {
            Ok(()) => std::iter::once(steps_line(&self.steps)).chain(self.not_understood()).collect(),
            Err(why) => vec![why],
        }
    }
}

pub fn steps_line(steps: &str) -> String {
    if steps.is_empty() { NO_STEPS.to_owned() } else { format!("Its steps: {steps}") }
}
