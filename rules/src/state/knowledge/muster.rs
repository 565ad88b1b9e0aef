//! What every officer of a side knew of it as the game began, and one officer's list of it since.

use std::sync::Arc;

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
}

impl From<Vec<Friend>> for Muster {
    fn from(friends: Vec<Friend>) -> Self {
        let places = friends.iter().enumerate().map(|(place, friend)| (friend.id.clone(), place)).collect();
        Self { friends: Arc::new(friends), places: Arc::new(places) }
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

    pub(in crate::state) fn learn(&mut self, friend: Arc<Friend>) {
        match self.place(&friend.id) {
            Some(place) => self.news[place] = Some(friend),
            None => {
                self.newcomers.insert(friend.id.clone(), self.news.len());
                self.news.push(Some(friend));
            }
        }
    }

    fn place(&self, id: &ForceId) -> Option<usize> {
        self.muster.places.get(id).or_else(|| self.newcomers.get(id)).copied()
    }

    fn at(&self, place: usize) -> &Friend {
        self.news[place].as_deref().unwrap_or_else(|| &self.muster.friends[place])
    }

    pub fn get(&self, id: &ForceId) -> Option<&Friend> {
        self.place(id).filter(|_| *id != self.own).map(|place| self.at(place))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Friend> + Clone {
        let own = self.place(&self.own);
        (0..self.news.len()).filter(move |&place| Some(place) != own).map(|place| self.at(place))
    }
}
