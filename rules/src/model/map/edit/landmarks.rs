//! Adding, moving and renaming a landmark.

use super::EditFault;
use crate::model::map::{Hex, Landmark, Map};

/// What is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LandmarkEdit {
    /// The present name of the one to change. With none, it is the one that has the new name, or else the hex.
    pub was: Option<String>,
    pub name: Option<String>,
    pub hex: Option<Hex>,
    pub aliases: Option<Vec<String>>,
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Map {
    pub(super) fn landmark_named(&self, name: &str) -> Option<usize> {
        self.landmarks.iter().position(|landmark| is_same_name(&landmark.name, name))
    }

    pub(super) fn change_landmark(&mut self, edit: LandmarkEdit) -> Result<(), EditFault> {
        let namesake = edit.name.as_deref().and_then(|name| self.landmark_named(name));
        let meant = match &edit.was {
            Some(was) => {
                Some(self.landmark_named(was).ok_or_else(|| EditFault::NoLandmarkToChange(was.clone()))?)
            }
            None => namesake.or_else(|| self.landmarks.iter().position(|old| Some(old.hex) == edit.hex)),
        };
        let Some(place) = meant else {
            let (name, hex) = edit.name.zip(edit.hex).ok_or(EditFault::IncompleteLandmark)?;
            self.landmarks.push(Landmark {
                name,
                hex,
                radius: None,
                aliases: edit.aliases.unwrap_or_default(),
            });
            return Ok(());
        };
        if let Some(other) = namesake.filter(|&other| other != place) {
            return Err(EditFault::NameTaken(self.landmarks[other].name.clone()));
        }
        let landmark = &mut self.landmarks[place];
        landmark.hex = edit.hex.unwrap_or(landmark.hex);
        if let Some(aliases) = edit.aliases {
            landmark.aliases = aliases;
        }
        // A name that only picks the landmark out does not change how it is spelt.
        if let Some(name) = edit.name.filter(|_| edit.was.is_some() || namesake.is_none()) {
            landmark.aliases.retain(|alias| !is_same_name(alias, &name));
            landmark.name = name;
        }
        Ok(())
    }
}
