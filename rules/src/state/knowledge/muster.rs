//! What every officer of a side knew of it as the game began, and one officer's list of it since.

use std::{collections::BTreeSet, sync::Arc};

use foldhash::HashMap;
use serde::{Deserialize, Serialize, Serializer};

use super::Friend;
use crate::model::ids::ForceId;

/// It never changes, so every turn's world and every view shares the one.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<Friend>")]
pub struct Muster {
    friends: Arc<Vec<Friend>>,
    /// Where each stands in a list that can be thousands long.
    places: Arc<HashMap<ForceId, usize>>,
    /// The place of each one's commander, if he is in it.
    commanders: Arc<[Option<usize>]>,
}

impl From<Vec<Friend>> for Muster {
    fn from(friends: Vec<Friend>) -> Self {
        let places: HashMap<ForceId, usize> =
            friends.iter().enumerate().map(|(place, friend)| (friend.id.clone(), place)).collect();
        let commanders =
            friends.iter().map(|friend| places.get(friend.commander.as_ref()?).copied()).collect();
        Self { friends: Arc::new(friends), places: Arc::new(places), commanders }
    }
}

impl Serialize for Muster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.friends.serialize(serializer)
    }
}

impl Muster {
    pub fn get(&self, id: &ForceId) -> Option<&Friend> {
        self.friends.get(*self.places.get(id)?)
    }
}

/// The others of his side that an officer knows of: the muster, with his news laid over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Friends {
    muster: Muster,
    /// By place in the muster, and then for those that are not in it.
    news: Vec<Option<Arc<Friend>>>,
    newcomers: HashMap<ForceId, usize>,
    own: ForceId,
}

impl Friends {
    pub(in crate::state) fn new(muster: Muster, own: &ForceId) -> Self {
        Self {
            news: vec![None; muster.friends.len()],
            muster,
            newcomers: HashMap::default(),
            own: own.clone(),
        }
    }

    /// Gives the friend's place.
    pub(in crate::state) fn learn(&mut self, friend: Arc<Friend>) -> usize {
        let place = self.place(&friend.id).unwrap_or_else(|| {
            self.newcomers.insert(friend.id.clone(), self.news.len());
            self.news.push(None);
            self.news.len() - 1
        });
        self.news[place] = Some(friend);
        place
    }

    pub(in crate::state) fn place(&self, id: &ForceId) -> Option<usize> {
        self.muster.places.get(id).or_else(|| self.newcomers.get(id)).copied()
    }

    pub(in crate::state) fn at(&self, place: usize) -> &Friend {
        self.news[place].as_deref().unwrap_or_else(|| &self.muster.friends[place])
    }

    /// By place, the place of each one's commander.
    pub(in crate::state) fn commanders(&self) -> Vec<Option<usize>> {
        let commander = |place: usize| {
            let as_mustered = self.muster.commanders.get(place).filter(|_| self.news[place].is_none());
            as_mustered.copied().flatten().or_else(|| self.place(self.at(place).commander.as_ref()?))
        };
        (0..self.news.len()).map(commander).collect()
    }

    /// Those of them whom he knows, each once and in the order of the list.
    pub fn among<'a>(&self, ids: impl IntoIterator<Item = &'a ForceId>) -> Vec<&Friend> {
        let others = ids.into_iter().filter(|id| **id != self.own);
        let places: BTreeSet<usize> = others.filter_map(|id| self.place(id)).collect();
        places.into_iter().map(|place| self.at(place)).collect()
    }

    pub fn get(&self, id: &ForceId) -> Option<&Friend> {
        self.place(id).filter(|_| *id != self.own).map(|place| self.at(place))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Friend> + Clone {
        let own = self.place(&self.own);
        (0..self.news.len()).filter(move |&place| Some(place) != own).map(|place| self.at(place))
    }
}
