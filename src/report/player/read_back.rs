//! What the server makes of an order, as its writer is told it.

use adjutant_rules::{
    model::{
        intent::{FlatIntent, Intent},
        text,
    },
    orders::{
        check::Check,
        reader::{self, Asked, Proposal, Reader},
    },
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::report::wording::{Worded, steps};

/// In place of plain steps, this sends the words alone.
pub const WORDS_ALONE: &str = "none";
pub const NO_STEPS: &str =
    "It has no steps, so an officer who is not a player will ask what you mean, and keep to his last order.";
const QUESTION: &str =
    "It only asks a question, so it goes as a message and does not disturb his last order.";
const MOST_PASSAGES_TOLD: usize = 6;

/// Words that may have been meant as a step, and made none.
#[derive(Serialize, ToSchema)]
pub struct Doubt {
    words: String,
    why: String,
    /// Rewordings, any of which would settle a name that fits several things.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
}

#[derive(Serialize, ToSchema)]
pub struct Choice {
    /// The words to be replaced.
    typed: String,
    /// How many times they come earlier in the text.
    earlier: usize,
    meant: String,
}

pub struct ReadBack {
    pub intent: Option<Intent>,
    /// The intent in words, or nothing.
    pub steps: String,
    /// For each step, the words that made it.
    pub sources: Vec<String>,
    pub doubts: Vec<Doubt>,
    pub news: Vec<String>,
    /// It was read from plain steps, rather than from the order's own words.
    pub is_corrected: bool,
    is_a_question: bool,
}

impl ReadBack {
    /// Plain steps, if he gives any, are read in place of the prose.
    pub fn of(reader: &Reader<'_>, prose: &str, steps: &str) -> Self {
        let steps = steps.trim();
        let is_alone = steps.trim_end_matches('.').eq_ignore_ascii_case(WORDS_ALONE);
        let Proposal { intent, sources, doubts, news } = match steps {
            _ if is_alone => Proposal::default(),
            "" => reader.read(prose),
            steps => reader.read(steps),
        };
        let is_a_question = intent.is_none() && Asked::of(prose).is_only_asking;
        let (doubts, news) =
            if is_a_question && steps.is_empty() { Default::default() } else { (doubts, news) };
        let Check { view, map, .. } = reader.check;
        let words = intent.as_ref().map(|intent| steps::in_words(intent, view, map));
        let offered = |reader::Choice { typed, earlier, meant }| Choice { typed, earlier, meant };
        let told = |reader::Doubt { words, reason, choices }| Doubt {
            words,
            why: reason.words(),
            choices: choices.into_iter().map(offered).collect(),
        };
        Self {
            intent,
            steps: words.unwrap_or_default(),
            sources,
            news,
            doubts: doubts.into_iter().map(told).collect(),
            is_a_question,
            is_corrected: !is_alone && !steps.is_empty(),
        }
    }

    /// For an order that is to be written, and so checked.
    pub fn flat(&self) -> Option<FlatIntent> {
        self.intent.as_ref().map(Intent::flat)
    }

    /// Prose may hold anything, but plain steps are taken whole or not at all.
    pub fn check(&self) -> Result<(), String> {
        if !self.is_corrected || self.intent.is_some() && self.doubts.is_empty() && self.news.is_empty() {
            return Ok(());
        }
        Err(format!(
            "The plain steps cannot be used. {}",
            self.not_understood()
                .or_else(|| self.passed_over())
                .unwrap_or_else(|| "They hold no step.".to_owned())
        ))
    }

    /// Whether something that he may have meant as a step is not one.
    pub fn falls_short(&self) -> bool {
        !self.doubts.is_empty()
    }

    fn not_understood(&self) -> Option<String> {
        let told = self.doubts.iter().map(|doubt| format!("{} ({})", quoted(&doubt.words), doubt.why));
        listed("Not read as a step", told)
    }

    fn passed_over(&self) -> Option<String> {
        listed("No step came of", self.news.iter().map(|words| quoted(words)))
    }

    /// There is no need where one step is all that he wrote, or where he wrote the steps themselves.
    fn marks(&self) -> impl Iterator<Item = String> {
        let is_needed = !self.is_corrected && self.sources.len() + self.doubts.len() + self.news.len() > 1;
        let numbered = (1..).zip(&self.sources).filter(move |(_, words)| is_needed && !words.is_empty());
        numbered.map(|(number, words)| format!("Step {number} is from {}.", quoted(words)))
    }

    pub fn lines(&self) -> Vec<String> {
        match self.check() {
            Ok(()) if self.is_a_question => vec![QUESTION.to_owned()],
            Ok(()) => [steps_line(&self.steps)]
                .into_iter()
                .chain(self.not_understood())
                .chain(self.marks())
                .chain(self.passed_over())
                .collect(),
            Err(why) => vec![why],
        }
    }
}

/// A long passage is known by its two ends.
fn quoted(passage: &str) -> String {
    const MOST_LETTERS: usize = 90;
    let words: Vec<&str> = passage.split(' ').collect();
    match words.len() {
        _ if passage.chars().count() <= MOST_LETTERS => format!("“{passage}”"),
        ..=12 => format!("“{}”", text::beginning(passage)),
        count => format!(
            "“{} … {}”",
            text::beginning(&words[..7].join(" ")),
            text::beginning(&words[count - 5..].join(" "))
        ),
    }
}

fn listed(heading: &str, passages: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let untold = passages.len().saturating_sub(MOST_PASSAGES_TOLD);
    let mut told: Vec<String> = passages.take(MOST_PASSAGES_TOLD).collect();
    told.extend((untold > 0).then(|| format!("and {}", text::count(untold, "more passage"))));
    (!told.is_empty()).then(|| format!("{heading}: {}.", told.join("; ")))
}

pub fn steps_line(steps: &str) -> String {
    if steps.is_empty() { NO_STEPS.to_owned() } else { format!("Its steps: {steps}") }
}
