//! The names that an edit takes off the map, which orders may still go by.

use std::collections::BTreeSet;

use crate::model::map::Map;

/// A name that no longer leads anywhere.
#[derive(Debug, PartialEq)]
pub struct LostName {
    pub old: String,
    /// What the same place is called since, if it is still there.
    pub new: Option<String>,
}

impl Map {
    pub fn names_lost_since(&self, earlier: &Self) -> Vec<LostName> {
        let kept: BTreeSet<String> = self.every_name().map(str::to_ascii_lowercase).collect();
        let mut lost: Vec<&str> =
            earlier.every_name().filter(|name| !kept.contains(&name.to_ascii_lowercase())).collect();
        lost.sort_unstable();
        lost.dedup();
        lost.into_iter()
            .map(|old| LostName { old: old.to_owned(), new: self.successor(earlier, old) })
            .collect()
    }

    /// A landmark keeps its place in the list, and a road or stream its course.
    fn successor(&self, earlier: &Self, old: &str) -> Option<String> {
        let is_old = |name: &Option<String>| name.as_deref() == Some(old);
        let mut landmarks = earlier.landmarks.iter().zip(&self.landmarks);
        let landmark = landmarks
            .find(|(before, _)| before.name == old && earlier.landmarks.len() == self.landmarks.len())
            .map(|(_, after)| after.name.clone());
        let road =
            earlier.roads.iter().filter(|road| is_old(&road.name)).find_map(|before| {
                self.roads.iter().find(|after| after.through == before.through)?.name.clone()
            });
        let stream = earlier.obstacles.iter().filter(|stream| is_old(&stream.name)).find_map(|before| {
            let side = *before.along.first()?;
            let runs_there = |along: &[_]| along.contains(&side) || along.contains(&side.seen_from_beyond());
            self.obstacles
                .iter()
                .find(|after| after.kind == before.kind && runs_there(&after.along))?
                .name
                .clone()
        });
        landmark.or(road).or(stream)
    }

    pub fn add_alias(&mut self, name: &str, alias: &str) {
        let landmarks = self.landmarks.iter_mut().map(|place| (Some(&place.name), &mut place.aliases));
        let roads = self.roads.iter_mut().map(|road| (road.name.as_ref(), &mut road.aliases));
        let streams = self.obstacles.iter_mut().map(|stream| (stream.name.as_ref(), &mut stream.aliases));
        let mut places = landmarks.chain(roads).chain(streams);
        if let Some((_, aliases)) = places.find(|(own, _)| own.is_some_and(|own| own == name)) {
            aliases.push(alias.to_owned());
        }
    }
}
