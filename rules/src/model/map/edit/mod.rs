//! The changes that a moderator makes to a map, one stroke at a time.

mod fault;
mod landmarks;
mod names;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, sync::Arc};

pub use self::{fault::EditFault, landmarks::LandmarkEdit, names::LostName};
use super::{Hex, Hexside, Map, Obstacle, Road, Terrain};

/// Enough to paint the largest map twice over.
const MOST_HEXES_IN_A_STROKE: u64 = 2_000_000;
pub const HIGHEST: u8 = 35;

/// All the hexes between two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block(pub Hex, pub Hex);

#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub blocks: Vec<Block>,
    /// A wide brush also covers the six hexes around each.
    pub is_wide: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Terrain(Stroke, Terrain),
    Height(Stroke, u8),
    Road(Road),
    EraseRoads(Stroke),
    Obstacle(Obstacle),
    EraseObstacles(Vec<Hexside>),
    Landmark(LandmarkEdit),
    RemoveLandmark(String),
    /// What is left out stays as it is.
    Resize {
        width: Option<u32>,
        height: Option<u32>,
    },
}

/// What an edit did.
pub struct Edited {
    pub before: Arc<Map>,
    pub after: Arc<Map>,
    /// The names that it took off the map, each with whether an order goes by it.
    pub lost: Vec<(LostName, bool)>,
}

impl Map {
    pub fn edited(&self, edit: Edit) -> Result<Self, EditFault> {
        let mut map = self.clone();
        match edit {
            Edit::Terrain(stroke, terrain) => {
                map.terrain = self.painted(&self.terrain, b'.', &stroke, terrain as u8)?
            }
            Edit::Height(stroke, height) => {
                let letter = char::from_digit(height.into(), 36).ok_or(EditFault::TooHigh(height))?;
                map.elevation = self.painted(&self.elevation, b'0', &stroke, letter as u8)?;
            }
            Edit::Road(road) => map.add_road(road)?,
            Edit::EraseRoads(stroke) => map.erase_roads(&self.covered(&stroke)?.into_iter().collect()),
            Edit::Obstacle(obstacle) => map.add_obstacle(obstacle)?,
            Edit::EraseObstacles(sides) => map.erase_obstacles(&sides, |_| true),
            Edit::Landmark(edit) => map.change_landmark(edit)?,
            Edit::RemoveLandmark(name) => {
                let place = self.landmark_named(&name);
                map.landmarks.remove(place.ok_or(EditFault::NoLandmarkToRemove(name))?);
            }
            Edit::Resize { width, height } => {
                return self.resized(width.unwrap_or(self.width), height.unwrap_or(self.height));
            }
        }
        map.faults().into_iter().next().map(EditFault::Unsound).map_or(Ok(map), Err)
    }

    /// Players write by the landmarks, so a map that names none keeps those of the one that it replaces.
    pub fn in_place_of(mut self, old: &Self) -> Self {
        if self.landmarks.is_empty() {
            self.landmarks =
                old.landmarks.iter().filter(|landmark| self.contains(landmark.hex)).cloned().collect();
        }
        self
    }

    fn covered(&self, stroke: &Stroke) -> Result<Vec<Hex>, EditFault> {
        let mut hexes = Vec::new();
        for &Block(one, other) in &stroke.blocks {
            self.check(one).and(self.check(other))?;
            for column in one.0.min(other.0)..=one.0.max(other.0) {
                hexes.extend((one.1.min(other.1)..=one.1.max(other.1)).map(|row| Hex(column, row)));
            }
            if hexes.len() as u64 > MOST_HEXES_IN_A_STROKE {
                return Err(EditFault::TooManyHexes);
            }
        }
        if stroke.is_wide {
            let around = hexes.iter().flat_map(|hex| hex.neighbours()).filter(|&hex| self.contains(hex));
            hexes.extend(around.collect::<Vec<_>>());
        }
        Ok(hexes)
    }

    fn painted(
        &self,
        rows: &[String],
        blank: u8,
        stroke: &Stroke,
        letter: u8,
    ) -> Result<Vec<String>, EditFault> {
        let mut letters = self.letters(rows, blank);
        for hex in self.covered(stroke)? {
            letters[hex.1 as usize][hex.0 as usize] = letter;
        }
        Ok(Self::rows_of(&letters, blank))
    }

    /// The rows, cut or filled out to this map's size.
    fn letters(&self, rows: &[String], blank: u8) -> Vec<Vec<u8>> {
        let mut letters: Vec<Vec<u8>> = rows.iter().map(|row| row.clone().into_bytes()).collect();
        letters.resize(self.height as usize, Vec::new());
        letters.iter_mut().for_each(|row| row.resize(self.width as usize, blank));
        letters
    }

    fn add_road(&mut self, mut road: Road) -> Result<(), EditFault> {
        road.through.dedup();
        road.through.iter().try_for_each(|&hex| self.check(hex))?;
        if road.through.len() < 2 {
            return Err(EditFault::ShortRoad);
        }
        let hexes: BTreeSet<Hex> = road.hexes().into_iter().collect();
        let is_the_same = |old: &Road| old.kind == road.kind && BTreeSet::from_iter(old.hexes()) == hexes;
        match self.roads.iter_mut().find(|old| is_the_same(old)) {
            // Drawing over a road is the way to rename it.
            Some(old) => old.name = road.name.or(old.name.take()),
            None => self.roads.push(road),
        }
        Ok(())
    }

    /// A road that is cut in the middle becomes two of the same name.
    fn erase_roads(&mut self, erased: &BTreeSet<Hex>) {
        for road in std::mem::take(&mut self.roads) {
            let hexes = road.hexes();
            if !hexes.iter().any(|hex| erased.contains(hex)) {
                self.roads.push(road);
                continue;
            }
            for piece in hexes.split(|hex| erased.contains(hex)) {
                // Along the top or bottom edge a straight stretch can dip off the map.
                let through: Vec<Hex> = piece.iter().copied().filter(|&hex| self.contains(hex)).collect();
                if through.len() > 1 {
                    let (name, aliases) = (road.name.clone(), road.aliases.clone());
                    self.roads.push(Road { name, aliases, kind: road.kind, through });
                }
            }
        }
    }

    /// Strokes of one kind and name make one obstacle. A hexside holds each kind once.
    fn add_obstacle(&mut self, mut new: Obstacle) -> Result<(), EditFault> {
        new.along.iter().try_for_each(|side| self.check(side.hex))?;
        let mut seen = BTreeSet::new();
        new.along.retain(|&side| seen.insert(side.min(side.seen_from_beyond())));
        let is_same = |old: &Obstacle| old.kind == new.kind && old.name == new.name;
        self.erase_obstacles(&new.along, |old| old.kind == new.kind && !is_same(old));
        match self.obstacles.iter_mut().find(|old| is_same(old)) {
            Some(old) => {
                let held = both_faces(&old.along);
                old.along.extend(new.along.iter().filter(|side| !held.contains(side)));
            }
            None => self.obstacles.push(new),
        }
        Ok(())
    }

    fn erase_obstacles(&mut self, sides: &[Hexside], is_meant: impl Fn(&Obstacle) -> bool) {
        let erased = both_faces(sides);
        for obstacle in self.obstacles.iter_mut().filter(|obstacle| is_meant(obstacle)) {
            obstacle.along.retain(|side| !erased.contains(side));
        }
        self.obstacles.retain(|obstacle| !obstacle.along.is_empty());
    }

    /// Columns come and go on the right and rows at the bottom, so that no hex changes its number.
    fn resized(&self, width: u32, height: u32) -> Result<Self, EditFault> {
        Self::of_size(width.into(), height.into()).map_err(|_| EditFault::Size)?;
        let mut map = Self { width, height, ..self.clone() };
        map.terrain = Self::rows_of(&map.letters(&self.terrain, b'.'), b'.');
        map.elevation = Self::rows_of(&map.letters(&self.elevation, b'0'), b'0');
        map.faults().into_iter().next().map(EditFault::CutOff).map_or(Ok(map), Err)
    }
}

fn both_faces(sides: &[Hexside]) -> BTreeSet<Hexside> {
    sides.iter().flat_map(|&side| [side, side.seen_from_beyond()]).collect()
}
