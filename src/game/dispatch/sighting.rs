//! A force's report of the enemy: in prose, by landmark and direction, with round numbers.

use serde::{Deserialize, Serialize};

use crate::game::{
    clock::Moment,
    forces::{Arm, Force},
    ids::ForceId,
    knowledge::Foe,
    map::Map,
};

/// What a report puts on its reader's map, if it arrives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub force: ForceId,
    pub foe: Foe,
}

impl Sighting {
    pub fn of(enemy: &Force, at: Moment) -> Self {
        let arm = enemy.arm.map_or("troops".to_owned(), |arm| arm.to_string().replace('_', " "));
        Self {
            force: enemy.id.clone(),
            foe: Foe { as_of: at, hex: enemy.hex, label: format!("Enemy {arm}") },
        }
    }

    pub fn in_words(&self, enemy: &Force, observer: &Force, map: &Map) -> String {
        let size = match (enemy.strength, enemy.arm) {
            (None, _) | (_, Some(Arm::Artillery | Arm::HorseArtillery | Arm::Wagons)) => String::new(),
            (Some(men @ ..1000), _) => format!(", about {} men,", ((men + 50) / 100).max(1) * 100),
            (Some(men), _) => format!(", about {} men,", men.saturating_add(250) / 500 * 500),
        };
        let place = map
            .describe(enemy.hex)
            .unwrap_or_else(|| format!("to my {}", observer.hex.bearing_to(enemy.hex)));
        format!("{}{size} in sight {place}.", self.foe.label)
    }
}
