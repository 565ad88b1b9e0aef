//! What has been made of an order so far, and what its pronouns stand for.

use std::ops::Range;

use super::{draft::Draft, writer::Reader};
use crate::{
    model::{
        ids::ForceId,
        intent::{self, FlatStep, Who},
        text,
    },
    orders::reader::{
        doubt::Reason,
        lexicon::{Last, Sub},
        syntax::terms::{Sense, Term},
    },
};

pub struct Reading<'a> {
    pub reader: &'a Reader<'a>,
    pub prose: &'a str,
    /// With those that have faults.
    pub drafts: Vec<Draft>,
    /// Faults that cost no step.
    pub doubts: Vec<(Range<usize>, Reason)>,
    pub news: Vec<Range<usize>>,
    pub leave: Vec<ForceId>,
    pub no_skirmishers: bool,
    pub last_order: Option<Last>,
    /// What was said of the manner in a sentence of its own, and holds for every step.
    pub throughout: FlatStep,
    /// The same, for the next step alone.
    pub manner_to_come: Option<(Range<usize>, FlatStep)>,
    /// A condition that has been read, and whose step has not.
    pub condition_to_come: Option<Condition>,
    pub antecedents: Antecedents,
}

#[derive(Clone)]
pub struct Condition {
    pub sub: Sub,
    pub cue: Result<Cue, Reason>,
    pub words: Range<usize>,
    pub is_a_sequel: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Is(intent::Condition),
    /// "On reaching the ford", which also tells him to go there.
    Reaching(String),
    /// "Having taken the ford", which is a mere sequel to an attack on it.
    Taking(String),
    /// The step before is done.
    Done,
    /// "If necessary".
    AtNeed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Doer {
    #[default]
    Whole,
    Part(Result<Who, Reason>),
    Other,
}

#[derive(Default)]
pub struct Antecedents {
    /// Who "he will" is.
    pub subject: Doer,
    /// The order speaks of its reader as "he".
    pub is_in_the_third_person: bool,
    /// Who "him" is: a friend, or with none, the enemy.
    pub friend: Option<ForceId>,
    /// Where the enemy was said to be, if no other place has been named since.
    pub enemy_at: Option<String>,
    /// Which ford "the ford" is. The last comes last.
    pub places: Vec<String>,
}

impl<'a> Reading<'a> {
    pub fn new(reader: &'a Reader<'a>, prose: &'a str) -> Self {
        Self {
            reader,
            prose,
            drafts: Vec::new(),
            doubts: Vec::new(),
            news: Vec::new(),
            leave: Vec::new(),
            no_skirmishers: false,
            last_order: None,
            throughout: FlatStep::default(),
            manner_to_come: None,
            condition_to_come: None,
            antecedents: Antecedents::default(),
        }
    }

    pub fn typed(&self, words: &Range<usize>) -> String {
        text::one_line(&self.prose[words.clone()])
    }

    /// The one thing that a name fits.
    pub fn the_one<T: Clone>(
        &self,
        term: &Term,
        fits: &[T],
        name: impl Fn(&T) -> String,
    ) -> Result<T, Reason> {
        match fits {
            [one] => Ok(one.clone()),
            several => Err(Reason::Ambiguous {
                typed: self.prose[term.span.clone()].to_owned(),
                at: term.span.start,
                names: several.iter().map(name).collect(),
            }),
        }
    }

    pub fn force(&self, term: &Term) -> Result<ForceId, Reason> {
        let Sense::Force(_, fits) = &term.sense else { return Err(Reason::UnknownFriend) };
        let view = self.reader.check.view;
        let name =
            |id: &ForceId| view.known(id).map_or_else(|| id.to_string(), |friend| view.plainest_name(friend));
        self.the_one(term, fits, name)
    }

    /// Words that made no step and hold nothing to ask about. Those that follow one another are one passage.
    pub fn pass_over(&mut self, words: Range<usize>) {
        let is_next_to = |last: &Range<usize>| {
            self.prose
                .get(last.end..words.start)
                .is_some_and(|between| between.len() < 16 && between.split_whitespace().count() <= 3)
                && self.drafts.last().is_none_or(|draft| draft.words.end <= last.end)
        };
        match self.news.last().is_some_and(is_next_to) {
            true => self.news.last_mut().into_iter().for_each(|last| last.end = words.end),
            false => self.news.push(words),
        }
    }
}
