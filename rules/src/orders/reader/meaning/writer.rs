//! What the writer of an order has names for.

use super::{friends::Friends, places::Places};
use crate::{
    model::map::Map,
    orders::{
        check::Check,
        reader::syntax::{
            terms::{Gazetteer, Sense},
            tokens::Token,
        },
    },
    state::{knowledge::Friend, view::View},
};

/// Reads orders to one force, by what their writer knows and nothing else.
pub struct Reader<'a> {
    /// Every step that it reads must pass this.
    pub check: Check<'a>,
    pub(super) places: Places<'a>,
    pub(super) friends: Friends<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(view: &'a View, to: &'a Friend, in_person: bool, map: &'a Map) -> Self {
        let check = Check { view, to, in_person, map };
        Self { check, places: Places::new(map), friends: Friends::new(check) }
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
