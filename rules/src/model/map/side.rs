//! The six sides of a hex, and what may lie along one.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumIter, EnumString};
use utoipa::ToSchema;

use super::Hex;
use crate::model::unreadable::Unreadable;

/// Clockwise from the top, in the order of [`Hex::neighbours`].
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
    EnumString,
)]
#[strum(ascii_case_insensitive)]
pub enum Direction {
    N,
    NE,
    SE,
    S,
    SW,
    NW,
}

impl Direction {
    pub const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];

    /// So many sides clockwise.
    pub fn turned(self, sides: i32) -> Self {
        Self::ALL[(self as i32 + sides).rem_euclid(6) as usize]
    }

    pub fn opposite(self) -> Self {
        self.turned(3)
    }
}

impl Hex {
    pub fn beyond(self, side: Direction) -> Self {
        self.neighbours()[side as usize]
    }

    /// The side that faces most nearly toward `other`.
    pub fn side_toward(self, other: Self) -> Direction {
        const OUTWARD: [(i64, i64); 6] =
            [(0, -1000), (866, -500), (866, 500), (0, 1000), (-866, 500), (-866, -500)];
        let ((x1, y1), (x2, y2)) = (self.centre(), other.centre());
        let along = |side: &Direction| {
            let (east, south) = OUTWARD[*side as usize];
            east * (x2 - x1) + south * (y2 - y1)
        };
        Direction::ALL.into_iter().max_by_key(along).unwrap_or(Direction::N)
    }
}

/// One side of a hex, written `41,44 NE`. The neighbour's facing side is the same line on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub struct Hexside {
    pub hex: Hex,
    pub side: Direction,
}

impl Hexside {
    pub fn seen_from_beyond(self) -> Self {
        Self { hex: self.hex.beyond(self.side), side: self.side.opposite() }
    }
}

impl fmt::Display for Hexside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.hex, self.side)
    }
}

impl FromStr for Hexside {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let read = || {
            let (hex, side) = text.trim().rsplit_once(' ')?;
            Some(Self { hex: hex.parse().ok()?, side: side.parse().ok()? })
        };
        read().ok_or_else(|| Unreadable::Hexside(text.to_owned()))
    }
}

/// Something that runs between hexes.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    pub kind: ObstacleKind,
    #[schema(value_type = Vec<String>, examples(json!(["41,44 NE"])))]
    pub along: Vec<Hexside>,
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
pub enum ObstacleKind {
    Stream,
    /// Crossed only where a road does: that is a bridge or ford.
    Creek,
    Fence,
    Wall,
    Embankment,
    Cut,
}
