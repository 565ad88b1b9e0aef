//! What a report calls a force of its own side by.

use crate::{
    model::forces::{Force, Level},
    state::knowledge::Friend,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub title: Option<String>,
    pub level: Level,
}

impl From<&Force> for Named {
    fn from(force: &Force) -> Self {
        Self { name: force.name.clone(), title: force.title.clone(), level: force.level }
    }
}

impl From<&Friend> for Named {
    fn from(friend: &Friend) -> Self {
        Self { name: friend.name.clone(), title: friend.title.clone(), level: friend.level }
    }
}
