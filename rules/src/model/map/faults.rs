//! What a map must be for a game to take it.

use super::{Hex, MOST_HEXES_ACROSS, Map, Terrain};
use crate::model::text;

pub const MOST_ROAD_HEXES: u64 = 1_000_000;

/// A hex that is not on a map of this size.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("hex {hex} is off the map, which runs from 0,0 to {},{}", .width.saturating_sub(1), .height.saturating_sub(1))]
pub struct OffMap {
    pub hex: Hex,
    pub width: u32,
    pub height: u32,
}

/// A size that no map may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BadSize {
    pub width: i64,
    pub height: i64,
}

/// What a map keeps as a letter for each hex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Terrain,
    Elevation,
}

/// Rows are counted from 0, as hexes are. A `number` is a place in a list, counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum MapFault {
    Size(BadSize),
    RowCount { layer: Layer, rows: usize, height: u32 },
    UnknownLetter { layer: Layer, row: usize, letter: char },
    RowLength { layer: Layer, row: usize, hexes: usize, width: u32 },
    ObstacleOff { number: usize, off: OffMap },
    NamelessLandmark { number: usize },
    LandmarkOff { name: String, off: OffMap },
    RoadOff { number: usize, off: OffMap },
    LongName(String),
    LongRoads,
}

impl Layer {
    fn has(self, letter: char) -> bool {
        match self {
            Self::Terrain => u8::try_from(letter).ok().and_then(Terrain::from_letter).is_some(),
            Self::Elevation => letter.is_digit(36),
        }
    }
}

impl Map {
    /// A blank map, if that is a size which one may have.
    pub fn of_size(width: i64, height: i64) -> Result<Self, BadSize> {
        let size = |hexes| u32::try_from(hexes).ok().filter(|hexes| (1..=MOST_HEXES_ACROSS).contains(hexes));
        let sizes = size(width).zip(size(height));
        sizes.map(|(width, height)| Self::blank(width, height)).ok_or(BadSize { width, height })
    }

    pub fn check(&self, hex: Hex) -> Result<(), OffMap> {
        self.contains(hex).then_some(()).ok_or(OffMap { hex, width: self.width, height: self.height })
    }

    pub fn faults(&self) -> Vec<MapFault> {
        if let Err(size) = Self::of_size(self.width.into(), self.height.into()) {
            return vec![MapFault::Size(size)];
        }
        let mut faults = self.row_faults(Layer::Terrain, &self.terrain);
        faults.extend(self.row_faults(Layer::Elevation, &self.elevation));
        for (number, obstacle) in (1..).zip(&self.obstacles) {
            let off = obstacle.along.iter().find_map(|side| self.check(side.hex).err());
            faults.extend(off.map(|off| MapFault::ObstacleOff { number, off }));
        }
        for (number, landmark) in (1..).zip(&self.landmarks) {
            if landmark.name.trim().is_empty() {
                faults.push(MapFault::NamelessLandmark { number });
            }
            if let Err(off) = self.check(landmark.hex) {
                faults.push(MapFault::LandmarkOff { name: landmark.name.clone(), off });
            }
        }
        for (number, road) in (1..).zip(&self.roads) {
            let off = road.through.iter().find_map(|&hex| self.check(hex).err());
            faults.extend(off.map(|off| MapFault::RoadOff { number, off }));
        }
        let too_long = self.every_name().filter(|name| name.chars().count() > text::MOST_NAME_CHARACTERS);
        faults.extend(too_long.map(|name| MapFault::LongName(name.to_owned())));
        let stretches = self.roads.iter().flat_map(|road| road.through.windows(2));
        if stretches.map(|pair| u64::from(pair[0].distance(pair[1]))).sum::<u64>() > MOST_ROAD_HEXES {
            faults.push(MapFault::LongRoads);
        }
        faults
    }

    fn row_faults(&self, layer: Layer, rows: &[String]) -> Vec<MapFault> {
        let (width, height, mut faults) = (self.width, self.height, Vec::new());
        if !rows.is_empty() && rows.len() != height as usize {
            faults.push(MapFault::RowCount { layer, rows: rows.len(), height });
        }
        for (row, letters) in rows.iter().enumerate().take(height as usize) {
            if let Some(letter) = letters.chars().find(|&letter| !layer.has(letter)) {
                faults.push(MapFault::UnknownLetter { layer, row, letter });
            } else if letters.len() != width as usize {
                faults.push(MapFault::RowLength { layer, row, hexes: letters.len(), width });
            }
        }
        faults
    }
}
