//! What each officer knows: dated observations, added one at a time.

mod foe;
mod friend;
mod marks;
mod muster;
mod returns;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

pub use self::{
    foe::{Foe, Sighting, rounded},
    friend::{Friend, Posture},
    muster::Friends,
    returns::{Cohesion, Doing, Fatigue, FirstStrengths, Return, UnitState},
};
use self::{marks::Marks, muster::Muster};
use crate::model::{
    clock::Moment,
    forces::{Force, Roster},
    ids::{ForceId, SideId},
    map::Hex,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Observations {
    friends: BTreeMap<ForceId, Arc<Friend>>,
    #[serde(default)]
    marks: Marks,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    returns: BTreeMap<ForceId, Return>,
    /// The losses that he has learned of since he last could write.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    newly_lost: BTreeMap<ForceId, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knowledge {
    muster: BTreeMap<SideId, Muster>,
    since: BTreeMap<ForceId, Observations>,
    #[serde(default)]
    pub first: FirstStrengths,
}

impl Knowledge {
    pub fn at_start(forces: &Roster, start: Moment) -> Self {
        let mut muster: BTreeMap<SideId, Vec<Friend>> = BTreeMap::new();
        for force in forces.on_map() {
            muster.entry(force.side.clone()).or_default().push(Friend::seen(force, start));
        }
        let muster = muster.into_iter().map(|(side, friends)| (side, friends.into())).collect();
        Self { muster, since: BTreeMap::new(), first: FirstStrengths::of(forces, start) }
    }

    pub fn friend(&self, observer: &Force, id: &ForceId) -> Option<&Friend> {
        let since = self.since.get(&observer.id).and_then(|observed| observed.friends.get(id));
        since.map(Arc::as_ref).or_else(|| self.muster.get(&observer.side)?.get(id))
    }

    /// In the order of the muster, then those heard of since.
    pub fn friends(&self, observer: &Force) -> Friends {
        let mut friends =
            Friends::new(self.muster.get(&observer.side).cloned().unwrap_or_default(), &observer.id);
        for friend in self.news(observer) {
            friends.learn(friend.clone());
        }
        friends
    }

    fn news(&self, observer: &Force) -> impl Iterator<Item = &Arc<Friend>> + use<'_> {
        self.since.get(&observer.id).into_iter().flat_map(|observed| observed.friends.values())
    }

    pub(super) fn foes(&self, observer: &ForceId, now: Moment) -> Vec<Foe> {
        self.since.get(observer).map(|observed| observed.marks.shown(now)).unwrap_or_default()
    }

    pub(crate) fn foes_in_sight(&self, observer: &ForceId, now: Moment) -> Vec<Foe> {
        self.foes(observer, now).into_iter().filter(|foe| foe.as_of == now).collect()
    }

    /// Whether he has been shown a force where it now stands.
    pub fn is_fresh(&self, observer: &Force, force: &Force, now: Moment) -> bool {
        if force.side != observer.side {
            return self.since.get(&observer.id).is_some_and(|observed| observed.marks.shows(force, now));
        }
        self.friend(observer, &force.id)
            .is_some_and(|friend| (friend.as_of, friend.hex) == (now, force.position.hex))
    }

    pub fn sees_a_foe(&self, observer: &ForceId, now: Moment) -> bool {
        self.since.get(observer).is_some_and(|observed| observed.marks.has_any_of(now))
    }

    /// Old news never replaces newer.
    pub fn observe(&mut self, observer: &ForceId, friend: Friend) {
        let friends = &mut self.since.entry(observer.clone()).or_default().friends;
        if friends.get(&friend.id).is_none_or(|known| known.as_of <= friend.as_of) {
            friends.insert(friend.id.clone(), friend.into());
        }
    }

    /// Strikes out all that he had placed on ground that he now sees, and observes the friends who are `there`.
    pub fn look_over(
        &mut self,
        observer: &Force,
        now: Moment,
        there: &[Arc<Friend>],
        is_in_view: impl Fn(Hex) -> bool,
    ) {
        let friends = &mut self.since.entry(observer.id.clone()).or_default().friends;
        friends.extend(there.iter().map(|friend| (friend.id.clone(), friend.clone())));
        let is_missed = |friend: &&Friend| !friend.gone && friend.as_of < now && is_in_view(friend.hex);
        let missed: Vec<Friend> = self.friends(observer).iter().filter(is_missed).cloned().collect();
        for friend in missed {
            self.observe(&observer.id, Friend { gone: true, ..friend });
        }
        let marks = &mut self.since.entry(observer.id.clone()).or_default().marks;
        marks.retain(|foe| foe.as_of == now || !is_in_view(foe.hex));
    }

    pub fn observe_foe(&mut self, observer: &ForceId, sighting: Sighting) {
        self.since.entry(observer.clone()).or_default().marks.add(sighting);
    }

    /// Old news never replaces newer. It also places the unit on his map.
    pub fn note_return(&mut self, observer: &Force, unit: &ForceId, new: Return) {
        let moved =
            self.friend(observer, unit).filter(|known| known.as_of < new.as_of && *unit != observer.id);
        if let Some(friend) = moved.cloned() {
            let (facing, posture) = new
                .state
                .map_or((friend.facing, friend.posture), |state| (state.facing, Posture::reported(state)));
            self.observe(
                &observer.id,
                Friend { hex: new.hex, as_of: new.as_of, gone: new.is_gone(), facing, posture, ..friend },
            );
        }
        let observed = self.since.entry(observer.id.clone()).or_default();
        let old = observed.returns.get(unit);
        if old.is_none_or(|old| old.as_of <= new.as_of) {
            let more = new.lost.saturating_sub(old.map_or(0, |old| old.lost));
            if more > 0 {
                let newly_lost = observed.newly_lost.entry(unit.clone()).or_default();
                *newly_lost = newly_lost.saturating_add(more);
            }
            observed.returns.insert(unit.clone(), new);
        }
    }

    /// Each with the part of its losses that is news to him.
    pub(super) fn returns(&self, observer: &ForceId) -> impl Iterator<Item = (&ForceId, Return, u32)> {
        self.since.get(observer).into_iter().flat_map(|observed| {
            let newly_lost = |unit| observed.newly_lost.get(unit).copied().unwrap_or(0);
            observed.returns.iter().map(move |(unit, known)| (unit, *known, newly_lost(unit)))
        })
    }

    /// Everybody has had his report, and what was in it is news no longer.
    pub fn let_losses_age(&mut self) {
        self.since.values_mut().for_each(|observed| observed.newly_lost.clear());
    }

    /// A letter tells its writer's name and where he stood, and nothing else that has changed.
    pub fn read(&mut self, reader: &Force, writer: &Force, signed: &str, hex: Hex, sent: Moment) {
        let stranger =
            || Friend { commander: None, facing: None, posture: Posture::Line, ..Friend::seen(writer, sent) };
        let before = self.friend(reader, &writer.id).cloned().unwrap_or_else(stranger);
        self.observe(&reader.id, Friend { name: signed.to_owned(), hex, as_of: sent, gone: false, ..before });
    }
}
