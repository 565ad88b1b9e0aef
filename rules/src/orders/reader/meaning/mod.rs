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
mod writer;

pub use proposal::{Proposal, adds_to_the_last};
pub use writer::Reader;

use self::reading::Reading;
use super::{
    lexicon::Word,
    syntax::{context::in_context, terms::terms},
};
use crate::model::text;

impl Reader<'_> {
    pub fn read(&self, prose: &str) -> Proposal {
        let prose = text::tidy(prose);
        let terms = in_context(terms(&prose, self.check.view.now.time, self), &prose);
        let mut reading = Reading::new(self, &prose);
        for sentence in terms.split_inclusive(|term| term.is(Word::Stop) || term.is(Word::Question)) {
            reading.sentence(sentence);
        }
        reading.finish()
    }
}
