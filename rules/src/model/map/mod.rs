//! The ground, which every player knows.

mod compass;
pub mod edit;
mod faults;
mod hex;
pub mod path;
mod places;
mod search;
mod side;
pub mod typed;

pub use compass::{Compass, Heading};
pub use faults::{BadSize, Layer, MOST_ROAD_HEXES, MapFault, OffMap};
pub use hex::Hex;
pub use places::Place;
use serde::{Deserialize, Serialize};
pub use side::{Direction, Hexside, Obstacle, ObstacleKind};
use strum::{Display, EnumIter};
use utoipa::ToSchema;

use super::text;

pub const MOST_HEXES_ACROSS: u32 = 1000;

pub const YARDS_IN_A_HEX: u32 = 125;

/// To the nearest hundred, as an officer would give a distance.
pub fn round_yards(hexes: u32) -> u32 {
    (hexes * YARDS_IN_A_HEX + 50) / 100 * 100
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub width: u32,
    pub height: u32,
    #[serde(default)]
    pub landmarks: Vec<Landmark>,
    /// One string for each row and one letter for each hex; left out, all is clear.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terrain: Vec<String>,
    /// Like `terrain`, with heights 0 to 9 and then a to z; left out, all is level.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub elevation: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<Road>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Obstacle>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    #[serde(deserialize_with = "text::read_one_line")]
    pub name: String,
    pub hex: Hex,
    /// For an area, such as a wood: how many hexes it reaches from there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Road {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    pub kind: RoadKind,
    /// The road runs straight from each of these to the next.
    pub through: Vec<Hex>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Hash,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RoadKind {
    Pike,
    Road,
    Trail,
    Railway,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    strum::FromRepr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
pub enum Terrain {
    Clear = b'.',
    Field = b'd',
    Orchard = b'o',
    Forest = b'f',
    Town = b't',
    Marsh = b's',
    Rough = b'r',
    Water = b'w',
    Blocked = b'x',
}

impl Terrain {
    /// It hides what is behind it.
    pub fn is_cover(self) -> bool {
        matches!(self, Self::Forest | Self::Town)
    }

    fn from_letter(letter: u8) -> Option<Self> {
        Self::from_repr(letter)
    }
}

impl Landmark {
    pub fn in_a_sentence(&self) -> String {
        text::in_a_sentence(&self.name)
    }
}

impl Road {
    pub fn hexes(&self) -> Vec<Hex> {
        let stretches = self.through.windows(2).flat_map(|pair| pair[0].line_to(pair[1]));
        self.through.first().copied().into_iter().chain(stretches).collect()
    }
}

impl Map {
    pub fn blank(width: u32, height: u32) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// A blank map that holds these hexes, with so many free beyond the farthest.
    pub fn around(hexes: impl IntoIterator<Item = Hex>, margin: u32) -> Self {
        let farthest = hexes.into_iter().fold([0, 0], |[x, y], hex| [hex.0.max(x), hex.1.max(y)]);
        let [width, height] = farthest.map(|last| (last.unsigned_abs() + 1 + margin).min(MOST_HEXES_ACROSS));
        Self::blank(width, height)
    }

    /// Letters as a map keeps its terrain or heights: no rows at all, if every hex is `blank`.
    pub fn rows_of(letters: &[Vec<u8>], blank: u8) -> Vec<String> {
        if letters.iter().flatten().all(|&letter| letter == blank) {
            return Vec::new();
        }
        letters.iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }

    /// A hex's place among all of the map's, row after row.
    pub fn cell(&self, hex: Hex) -> Option<usize> {
        self.contains(hex).then(|| hex.1 as usize * self.width as usize + hex.0 as usize)
    }

    pub fn has_ground(&self) -> bool {
        !self.terrain.is_empty() || !self.elevation.is_empty()
    }

    pub fn height_at(&self, hex: Hex) -> u8 {
        let letter = self.elevation.get(hex.1 as usize).and_then(|row| row.as_bytes().get(hex.0 as usize));
        letter.and_then(|&letter| char::from(letter).to_digit(36)).unwrap_or(0) as u8
    }

    pub fn contains(&self, hex: Hex) -> bool {
        let within = |n: i32, size: u32| u32::try_from(n).is_ok_and(|n| n < size);
        within(hex.0, self.width) && within(hex.1, self.height)
    }

    pub fn terrain_at(&self, hex: Hex) -> Terrain {
        let row = self.terrain.get(hex.1 as usize);
        let letter = row.and_then(|row| row.as_bytes().get(hex.0 as usize));
        letter.and_then(|&letter| Terrain::from_letter(letter)).unwrap_or(Terrain::Clear)
    }

    /// A place as a dispatch would give it: "500 yards west of Round Forest".
    pub fn describe(&self, hex: Hex) -> Option<String> {
        // A point that is close at hand says more than the area that it lies in.
        let remoteness = |landmark: &&Landmark| match landmark.hex.distance(hex) {
            hexes @ ..2 => hexes,
            hexes => hexes.saturating_sub(landmark.radius.unwrap_or(0).into()).max(2),
        };
        let landmark = self
            .landmarks
            .iter()
            .min_by_key(|landmark| (remoteness(landmark), landmark.hex.distance(hex)))?;
        let name = landmark.in_a_sentence();
        let bearing = landmark.hex.bearing_to(hex);
        Some(match landmark.hex.distance(hex) {
            0 | 1 => format!("at {name}"),
            hexes if landmark.radius.is_some_and(|radius| hexes <= radius.into()) => {
                format!("in the {bearing} of {name}")
            }
            hexes => format!("{} yards {bearing} of {name}", round_yards(hexes)),
        })
    }
}
