//! What a map must be for a game to take it.

use super::{MOST_HEXES_ACROSS, Map, Terrain};
use crate::model::text;

const MOST_ROAD_HEXES: u64 = 1_000_000;

impl Map {
    /// A blank map, if that is a size which one may have.
    pub fn of_size(width: i64, height: i64) -> Result<Self, String> {
        let size = |hexes| u32::try_from(hexes).ok().filter(|hexes| (1..=MOST_HEXES_ACROSS).contains(hexes));
        size(width).zip(size(height)).map(|(width, height)| Self::blank(width, height)).ok_or_else(|| {
            format!("it is {width} by {height} hexes, and each must be from 1 to {MOST_HEXES_ACROSS}")
        })
    }

    pub fn faults(&self) -> Vec<String> {
        if let Err(why) = Self::of_size(self.width.into(), self.height.into()) {
            return vec![format!("map: {why}")];
        }
        let is_terrain = |letter: char| u8::try_from(letter).ok().and_then(Terrain::from_letter).is_some();
        let mut faults = self.row_faults("terrain", &self.terrain, is_terrain, ". d o f t s r w x");
        faults.extend(self.row_faults(
            "elevation",
            &self.elevation,
            |letter| letter.is_digit(36),
            "0 to 9 or a to z",
        ));
        for (place, obstacle) in (1..).zip(&self.obstacles) {
            let off = obstacle.along.iter().find_map(|side| self.check(side.hex).err());
            faults.extend(off.map(|why| format!("obstacle {place}: {why}")));
        }
        for (place, landmark) in (1..).zip(&self.landmarks) {
            if landmark.name.trim().is_empty() {
                faults.push(format!("landmark {place}: it needs a name"));
            }
            faults.extend(
                self.check(landmark.hex)
                    .err()
                    .map(|why| format!("landmark \"{}\": {why}", text::beginning(&landmark.name))),
            );
        }
        for (place, road) in (1..).zip(&self.roads) {
            let off = road.through.iter().find_map(|&hex| self.check(hex).err());
            faults.extend(off.map(|why| format!("road {place}: {why}")));
        }
        let names = self.names().flat_map(|(name, aliases)| aliases.iter().map(String::as_str).chain([name]));
        let too_long = names.filter(|name| name.chars().count() > text::MOST_NAME_CHARACTERS);
        faults.extend(
            too_long.map(|name| {
                format!("map: the name \"{}\" has more than 200 characters", text::beginning(name))
            }),
        );
        let stretches = self.roads.iter().flat_map(|road| road.through.windows(2));
        if stretches.map(|pair| u64::from(pair[0].distance(pair[1]))).sum::<u64>() > MOST_ROAD_HEXES {
            faults.push(format!("map: its roads are more than {MOST_ROAD_HEXES} hexes long"));
        }
        faults
    }

    fn row_faults(
        &self,
        what: &str,
        rows: &[String],
        is_known: fn(char) -> bool,
        letters: &str,
    ) -> Vec<String> {
        let mut faults = Vec::new();
        if !rows.is_empty() && rows.len() != self.height as usize {
            faults.push(format!(
                "map: the {what} has {} rows, but the height is {}",
                rows.len(),
                self.height
            ));
        }
        for (number, row) in rows.iter().enumerate().take(self.height as usize) {
            if let Some(letter) = row.chars().find(|&letter| !is_known(letter)) {
                faults.push(format!("{what} row {number}: \"{letter}\" is not one of {letters}"));
            } else if row.len() != self.width as usize {
                faults.push(format!(
                    "{what} row {number}: it has {} hexes, but the width is {}",
                    row.len(),
                    self.width
                ));
            }
        }
        faults
    }
}
