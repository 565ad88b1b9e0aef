//! Each dispatch of a turn gets the identity on which its dice are keyed.

use std::collections::BTreeSet;

use crate::{
    combat::umpire::Setting,
    model::{forces::Force, map::Hex},
    state::{
        dispatch::{Dispatch, Identity, Kind, Letter, Origin},
        knowledge::Friend,
    },
};

pub struct Register<'a> {
    setting: Setting<'a>,
    identities: BTreeSet<Identity>,
    made: Vec<Dispatch>,
}

impl<'a> Register<'a> {
    pub(super) fn new(setting: Setting<'a>, made: Vec<Dispatch>) -> Self {
        Self { setting, identities: BTreeSet::new(), made }
    }

    pub fn enter(&mut self, dispatch: &Dispatch, from_hex: Hex) -> Letter {
        let mut identities = (1..).map(|place| Identity::of(dispatch, place));
        let free = identities.find(|identity| !self.identities.contains(identity));
        let identity = free.unwrap_or_else(|| Identity::of(dispatch, 0));
        self.identities.insert(identity.clone());
        Letter::of(dispatch, identity, self.identities.len(), from_hex)
    }

    /// A dispatch that the turn itself writes, entered in the message file like any other.
    pub fn make(&mut self, from: &Force, to: &Force, kind: Kind, text: String, origin: Origin) -> Letter {
        let Setting { dice, played, now, .. } = self.setting;
        let in_person = origin == Origin::Route;
        let [writer, reader] = [from, to].map(|force| Friend::seen(force, now));
        let mut dispatch = Dispatch::free("".into(), now, &writer, &reader, kind, text, origin);
        dispatch.heard = in_person && played.contains(&to.id);
        let mut letter = self.enter(&dispatch, if in_person { to.position.hex } else { from.position.hex });
        dispatch.id = dice.id(&letter.identity.named("dispatch"));
        (letter.dispatch, letter.paper.id) = (dispatch.id.clone(), dispatch.id.clone());
        self.made.push(dispatch);
        letter
    }

    pub fn last_made(&mut self) -> Option<&mut Dispatch> {
        self.made.last_mut()
    }

    pub(super) fn into_made(self) -> Vec<Dispatch> {
        self.made
    }
}
