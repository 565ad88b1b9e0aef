//! What an edit of the map has done, in words, and whom it has left where nobody can stand.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    map::{
        Hex, Map, Terrain,
        edit::{Edit, Edited, LostName},
    },
    text,
};

use crate::app::Overview;

const MOST_NAMED: usize = 6;

fn barred(map: &Map, hex: Hex) -> Option<&'static str> {
    match map.terrain_at(hex) {
        Terrain::Water => Some("in water"),
        Terrain::Blocked => Some("on blocked ground"),
        _ => None,
    }
}

/// Names the forces and objectives that lie on barred ground, of those whose hexes count.
pub fn stranded(overview: &Overview, map: &Map, counts: impl Fn(Hex) -> bool) -> Option<String> {
    // In review they stand in two places: where the turn found them, and where it leaves them.
    let forces = overview.world().forces.iter().chain(overview.start.world.forces.iter());
    let forces = forces.filter(|force| !force.position.off_map || force.position.arrives.is_some());
    let objectives = overview.start.battle.objectives.iter().map(|objective| ("an objective", objective.hex));
    let mut seen = BTreeSet::new();
    let mut found: Vec<String> =
        (forces.map(|force| (force.name.as_str(), force.position.hex)).chain(objectives))
            .filter(|&(_, hex)| counts(hex))
            .filter_map(|(name, hex)| Some(format!("{name} {} at {hex}", barred(map, hex)?)))
            .filter(|words| seen.insert(words.clone()))
            .collect();
    if found.len() > MOST_NAMED {
        let more = found.split_off(MOST_NAMED).len();
        found.push(format!("{more} more"));
    }
    (!found.is_empty()).then(|| text::listed(&found))
}

pub fn warning(edited: &Edited, overview: &Overview) -> Option<String> {
    let who = stranded(overview, &edited.after, |hex| barred(&edited.before, hex).is_none())?;
    Some(format!("Warning: that leaves {who}, where no troops can stand. Undo it, or move them."))
}

pub fn in_words(edited: &Edited, edit: &Edit) -> String {
    if edited.before == edited.after {
        return "That changed nothing.".to_owned();
    }
    let done = match edit {
        Edit::Terrain(_, terrain) => format!("Saved: {terrain}."),
        Edit::Height(_, height) => format!("Saved: height {height}."),
        Edit::Road(road) => format!("Saved: {}.", road.kind),
        Edit::Obstacle(obstacle) => format!("Saved: {}.", obstacle.kind),
        Edit::EraseRoads(_) | Edit::EraseObstacles(_) => "Erased.".to_owned(),
        Edit::Landmark(_) => {
            let changed = edited.after.landmarks.iter().find(|&one| !edited.before.landmarks.contains(one));
            changed
                .map(|landmark| format!("{} is in hex {}.", landmark.name, landmark.hex))
                .unwrap_or_default()
        }
        Edit::RemoveLandmark(name) => format!("{name} is removed."),
        Edit::Resize { .. } => {
            format!("The map is now {} by {} hexes.", edited.after.width, edited.after.height)
        }
    };
    let names = edited.lost.iter().filter_map(|(LostName { old, new }, is_in_use)| match (new, is_in_use) {
        (Some(new), false) => Some(format!("{old} is now called {new}.")),
        (Some(new), true) => Some(format!(
            "{old} is now called {new}. Orders have used the old name, so it is still understood."
        )),
        (None, true) => Some(format!("Warning: orders have named {old}, and nobody can find it any more.")),
        (None, false) => None,
    });
    names.chain([done]).collect::<Vec<_>>().join(" ")
}
