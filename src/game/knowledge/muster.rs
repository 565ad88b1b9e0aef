//! What every officer of a side knew of it as the game began.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};

use super::Friend;
use crate::game::ids::ForceId;

/// It never changes, so every turn's world shares the one.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<Friend>")]
pub struct Muster {
    friends: Arc<Vec<Friend>>,
    places: Arc<HashMap<ForceId, usize>>,
}

/// Where each stands in a list that can be thousands long.
pub fn places(friends: &[Friend]) -> HashMap<ForceId, usize> {
    friends.iter().enumerate().map(|(place, friend)| (friend.id.clone(), place)).collect()
}

impl From<Vec<Friend>> for Muster {
    fn from(friends: Vec<Friend>) -> Self {
        let places = places(&friends);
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

    /// Everybody in it, with later news in place of the first, and then those that are only in the news.
    pub fn brought_up_to_date<'a>(&'a self, news: impl Iterator<Item = &'a Friend>) -> Vec<&'a Friend> {
        let mut friends: Vec<&Friend> = self.friends.iter().collect();
        for friend in news {
            match self.places.get(&friend.id) {
                Some(&place) => friends[place] = friend,
                None => friends.push(friend),
            }
        }
        friends
    }
}
