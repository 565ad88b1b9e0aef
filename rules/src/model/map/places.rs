//! The names on a map: landmarks, roads and streams.

use super::{Hex, Map};

/// Something that an order can name.
pub struct Place<'a> {
    pub name: &'a str,

    /// One for a landmark, and in their order along a road.
    pub hexes: Vec<Hex>,
    pub is_road: bool,
}

impl Place<'_> {
    pub fn nearest_to(&self, hex: Hex) -> Hex {
        self.hexes.iter().copied().min_by_key(|own| own.distance(hex)).unwrap_or(hex)
    }
}

impl Map {
    /// Each name with its other names. A road or stream that is drawn in pieces comes once for each.
    pub fn names(&self) -> impl Iterator<Item = (&str, &[String])> {
        let landmarks = self.landmarks.iter().map(|landmark| (Some(&landmark.name), &landmark.aliases));
        let roads = self.roads.iter().map(|road| (road.name.as_ref(), &road.aliases));
        let streams = self.obstacles.iter().map(|obstacle| (obstacle.name.as_ref(), &obstacle.aliases));
        landmarks
            .chain(roads)
            .chain(streams)
            .filter_map(|(name, aliases)| Some((name?.as_str(), aliases.as_slice())))
    }

    pub(super) fn every_name(&self) -> impl Iterator<Item = &str> {
        self.names().flat_map(|(name, aliases)| aliases.iter().map(String::as_str).chain([name]))
    }

    /// By its name or another, in any case. A road comes before a landmark that only labels it.
    pub fn place(&self, wanted: &str) -> Option<Place<'_>> {
        let is_it = |name: &str| name.eq_ignore_ascii_case(wanted.trim());
        let by_alias = || self.names().find(|(_, aliases)| aliases.iter().any(|alias| is_it(alias)));
        let (name, _) = self.names().find(|(name, _)| is_it(name)).or_else(by_alias)?;
        let roads = self.roads.iter().filter(|road| road.name.as_deref() == Some(name));
        let mut hexes: Vec<Hex> = roads.flat_map(|road| road.hexes()).collect();
        let is_road = !hexes.is_empty();
        if !is_road {
            let streams = self.obstacles.iter().filter(|obstacle| obstacle.name.as_deref() == Some(name));
            hexes.extend(
                streams
                    .flat_map(|stream| &stream.along)
                    .flat_map(|side| [side.hex, side.seen_from_beyond().hex]),
            );
            hexes.extend(
                self.landmarks.iter().filter(|landmark| landmark.name == name).map(|landmark| landmark.hex),
            );
            hexes.retain(|&hex| self.contains(hex));
        }
        Some(Place { name, hexes, is_road })
    }

    /// The nearest hex of the map.
    pub fn held_within(&self, Hex(column, row): Hex) -> Hex {
        Hex(column.clamp(0, self.width as i32 - 1), row.clamp(0, self.height as i32 - 1))
    }
}
