//! What a letter tells its reader besides its words.

use serde::{Deserialize, Serialize};

use crate::{
    model::{forces::Force, ids::ForceId},
    state::{
        knowledge::{Friend, Knowledge, Return, Sighting},
        news::Gist,
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Enclosure {
    pub sees: Vec<Sighting>,
    /// Forces that it makes known, or places anew.
    pub friends: Vec<Friend>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub returns: Vec<(ForceId, Return)>,
    /// For an automatic general, who cannot read a report's prose.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gists: Vec<Gist>,
}

impl Enclosure {
    pub fn show_to(&self, reader: &Force, knowledge: &mut Knowledge) {
        self.friends.iter().for_each(|friend| knowledge.observe(&reader.id, friend.clone()));
        self.returns.iter().for_each(|(unit, told)| knowledge.note_return(reader, unit, *told));
        self.sees.iter().for_each(|sighting| knowledge.observe_foe(&reader.id, sighting.clone()));
    }
}
