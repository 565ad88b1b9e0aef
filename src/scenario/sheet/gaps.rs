//! The sides and hexes that a roster leaves blank.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use adjutant_rules::model::{
    forces::{Force, Roster},
    ids::ForceId,
    placing,
    text::count,
};

use super::{Remarks, entry::Entry};
use crate::scenario::naming::some_of;

/// A force with no side of its own takes that of the nearest above it that has one. Failing that, a formation
/// that has no row takes that of its parts.
pub fn fill_sides(entries: &mut [Entry], linked: &Roster, remarks: &mut Remarks) {
    let lacking: BTreeSet<ForceId> =
        entries.iter().filter(|entry| !entry.has_side).map(|entry| entry.force.id.clone()).collect();
    let mut of_parts = BTreeMap::new();
    for Entry { force, .. } in entries.iter().filter(|entry| entry.has_side) {
        of_parts.extend(linked.superiors(force).map(|above| (above.id.clone(), force.side.clone())));
    }
    for Entry { record, force, .. } in entries.iter_mut().filter(|entry| !entry.has_side) {
        let nearest = linked.superiors(force).find(|above| !lacking.contains(&above.id));
        match nearest.map(|above| above.side.clone()) {
            Some(side) => force.side = side,
            None if record.is_implied => force.side = of_parts.remove(&force.id).unwrap_or_default(),
            None => remarks.fault(record.line, "it needs a side"),
        }
    }
}

/// `forces` starts with those of `entries`. A formation that has no row stands among its parts. Anything
/// else with no hex is put with the nearest above it that has one, or waits to be placed.
pub fn fill_hexes(entries: &[Entry], mut forces: Vec<Force>, remarks: &mut Remarks) -> Roster {
    let lacking = || entries.iter().enumerate().filter(|(_, entry)| !entry.has_hex);
    lacking().for_each(|(place, _)| forces[place].position.unplaced = true);
    let mut implied: Vec<usize> =
        lacking().filter(|(_, entry)| entry.record.is_implied).map(|(place, _)| place).collect();
    implied.sort_by_key(|&place| Reverse(forces[place].level));
    placing::follow_parts(&mut forces, implied);

    let mut forces = Roster::from(forces);
    let nearest = |(place, entry): (usize, &Entry)| {
        let above = forces.superiors(&forces[place]).find(|above| !above.position.unplaced);
        forces[place]
            .position
            .unplaced
            .then(|| (place, entry.record.line, above.map(|it| (it.name.clone(), it.position.hex))))
    };
    let mut waiting = Vec::new();
    for (place, line, above) in lacking().filter_map(nearest).collect::<Vec<_>>() {
        let force = &mut forces[place];
        if let Some((name, hex)) = above {
            (force.position.hex, force.position.unplaced) = (hex, false);
            remarks.warn(line, format!("it has no hex, and is put with {name} at {hex}"));
        } else {
            force.position.off_map = true;
            waiting.push(force.name.clone());
        }
    }
    if !waiting.is_empty() {
        let (number, names) = (count(waiting.len(), "force"), some_of(&waiting));
        remarks.warn(0, format!("it gives no hex for {number}, which you place on the game's map: {names}"));
    }
    forces
}
