//! What the words mean to their writer, who has only his own view and the map.

mod adding;
mod bidding;
mod condition;
mod doer;
mod draft;
mod features;
mod flow;
mod friends;
mod governing;
mod ground;
mod manner;
mod places;
mod proposal;
mod reading;
mod sentence;
mod settling;
mod sites;
mod step;
mod verb;
mod verbless;

pub use proposal::{Proposal, adds_to_the_last};

use self::{friends::Friends, places::Places, reading::Reading};
use super::{
    lexicon::Word,
    syntax::{
        terms::{Gazetteer, Sense, terms},
        tokens::Token,
    },
};
use crate::{
    model::{map::Map, text},
    orders::check::Check,
    state::{knowledge::Friend, view::View},
};

/// Reads orders to one force, by what their writer knows and nothing else.
pub struct Reader<'a> {
    /// Every step that it reads must pass this.
    pub check: Check<'a>,
    places: Places<'a>,
    friends: Friends<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(view: &'a View, to: &'a Friend, in_person: bool, map: &'a Map) -> Self {
        let check = Check { view, to, in_person, map };
        Self { check, places: Places::new(map), friends: Friends::new(check) }
    }

    pub fn read(&self, prose: &str) -> Proposal {
        let prose = text::tidy(prose);
        let terms = terms(&prose, self.check.view.now.time, self);
        let mut reading = Reading::new(self, &prose);
        for sentence in terms.split_inclusive(|term| term.is(Word::Stop) || term.is(Word::Question)) {
            reading.sentence(sentence);
        }
        reading.finish()
    }
}

impl Gazetteer for Reader<'_> {
    fn name(&self, words: &[Token], follows_the: bool) -> Option<(usize, Sense)> {
        let place = self
            .places
            .named(words, follows_the)
            .map(|(length, is_sure, names)| ((length, is_sure), Sense::Place(names)));
        let friend = self.friends.named(words).map(|(length, sense)| ((length, !follows_the), sense));
        place
            .into_iter()
            .chain(friend)
            .max_by_key(|(fit, _)| *fit)
            .map(|((length, _), sense)| (length, sense))
    }
}
