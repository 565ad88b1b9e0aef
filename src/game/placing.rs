//! Troops that a scenario puts where none could halt. That is allowed, but it is mostly a mistyped hex.

use std::collections::BTreeMap;

use super::{
    forces::{Force, Roster},
    map::{Hex, Map, Terrain},
};

/// Each with what is odd about its place.
pub fn misplaced<'a>(forces: &'a Roster, map: &Map) -> Vec<(&'a Force, String)> {
    let (mut first_there, mut found) = (BTreeMap::<Hex, &Force>::new(), Vec::new());
    for force in forces.troops().into_iter().filter(|force| !force.off_map && force.arrives.is_none()) {
        let first = *first_there.entry(force.hex).or_insert(force);
        let place = match map.terrain_at(force.hex) {
            Terrain::Water => "in water".to_owned(),
            Terrain::Blocked => "on blocked ground".to_owned(),
            _ if first.side != force.side => format!("with an enemy, {},", first.name),
            _ => continue,
        };
        found.push((force, format!("it starts {place} at {}", force.hex)));
    }
    found
}
