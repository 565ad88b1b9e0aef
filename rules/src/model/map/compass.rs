//! Directions as officers give them, and as a line of battle needs them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};
use utoipa::ToSchema;

use super::{Direction, Hex};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display, EnumIter,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Compass {
    pub fn opposite(self) -> Self {
        Self::iter().cycle().nth(self as usize + 4).unwrap_or(self)
    }
}

/// Any direction: so far east and so far south, in thousandths of a hex.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading(i64, i64);

impl From<Compass> for Heading {
    fn from(point: Compass) -> Self {
        let (east, south) =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][point as usize];
        Self::along(east * 1000, south * 1000)
    }
}

impl From<Direction> for Heading {
    fn from(side: Direction) -> Self {
        Self::between(Hex(0, 0), Hex(0, 0).beyond(side))
    }
}

impl Heading {
    fn along(east: i64, south: i64) -> Self {
        match (east * east + south * south).isqrt() {
            0 => Self(0, -1000),
            length => Self(east * 1000 / length, south * 1000 / length),
        }
    }

    pub fn between(from: Hex, to: Hex) -> Self {
        let ((x1, y1), (x2, y2)) = (from.centre(), to.centre());
        Self::along(x2 - x1, y2 - y1)
    }

    /// From the first half of some hexes to the second, which evens out a zigzag.
    pub fn of_a_row(hexes: &[Hex]) -> Self {
        let spans = hexes.iter().zip(hexes.iter().skip(hexes.len().div_ceil(2)));
        let span =
            |(from, to): (&Hex, &Hex)| (to.centre().0 - from.centre().0, to.centre().1 - from.centre().1);
        let (east, south) = spans.map(span).fold((0, 0), |sum, span| (sum.0 + span.0, sum.1 + span.1));
        Self::along(east, south)
    }

    /// None if there are none, or if they cancel out.
    pub fn mean(headings: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (east, south) = headings.into_iter().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        ((east, south) != (0, 0)).then(|| Self::along(east, south))
    }

    pub fn to_the_right(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn about(self) -> Self {
        Self(-self.0, -self.1)
    }

    /// Of two that are nearly opposed, the other.
    pub fn halfway_to(self, other: Self) -> Self {
        if self.agreement(other) < -500 { other } else { Self::along(self.0 + other.0, self.1 + other.1) }
    }

    /// 1000 if they are the same, 0 at right angles, and -1000 if opposed.
    pub fn agreement(self, other: Self) -> i64 {
        (self.0 * other.0 + self.1 * other.1) / 1000
    }

    /// How far along this heading a hex lies, for putting hexes in order.
    pub fn reach(self, hex: Hex) -> i64 {
        let (x, y) = hex.centre();
        (self.0 * x + self.1 * y) / 1000
    }

    /// How many hexes farther along it one hex lies than another, to the nearest.
    pub fn hexes_along(self, from: Hex, to: Hex) -> i64 {
        let thousandths = self.reach(to) - self.reach(from);
        (thousandths + 499 * thousandths.signum()) / 1000
    }

    pub fn side(self) -> Direction {
        Hex(0, 0).side_toward(Hex(0, 0).stepped(self, 50, 0))
    }
}

impl Hex {
    /// The point of the compass on which `other` lies.
    pub fn bearing_to(self, other: Self) -> Compass {
        let ((x1, y1), (x2, y2)) = (self.centre(), other.centre());
        let (east, south) = (x2 - x1, y2 - y1);
        // 5/12 is close to the tangent of half a point.
        let sign =
            |along: i64, across: i64| if along.abs() * 12 > across.abs() * 5 { along.signum() } else { 0 };
        match (sign(south, east), sign(east, south)) {
            (-1, -1) => Compass::NorthWest,
            (-1, 1) => Compass::NorthEast,
            (1, -1) => Compass::SouthWest,
            (1, 1) => Compass::SouthEast,
            (1, _) => Compass::South,
            (0, -1) => Compass::West,
            (0, 1) => Compass::East,
            _ => Compass::North,
        }
    }

    /// The hex that lies so many hexes ahead, and so many to the right. It may be off the map.
    pub fn stepped(self, heading: Heading, ahead: i64, right: i64) -> Self {
        let ((x, y), flank) = (self.centre(), heading.to_the_right());
        Self::at_point(x + heading.0 * ahead + flank.0 * right, y + heading.1 * ahead + flank.1 * right)
    }

    fn at_point(x: i64, y: i64) -> Self {
        let in_column = |column: i64| {
            Self(column as i32, (y + if column & 1 == 0 { 0 } else { 500 }).div_euclid(1000) as i32)
        };
        let apart = |hex: &Self| (hex.centre().0 - x).pow(2) + (hex.centre().1 - y).pow(2);
        std::cmp::min_by_key(in_column(x.div_euclid(866)), in_column(x.div_euclid(866) + 1), apart)
    }

    /// Their middle if one of them is near it, and else the one that is nearest: a scattered command has no centre in the void.
    pub fn heart_of(hexes: &[Self]) -> Option<Self> {
        let middle = Self::middle_of(hexes.iter().copied())?;
        hexes
            .iter()
            .copied()
            .min_by_key(|hex| hex.distance(middle))
            .map(|nearest| if nearest.distance(middle) <= 3 { middle } else { nearest })
    }

    pub fn middle_of(hexes: impl IntoIterator<Item = Self>) -> Option<Self> {
        let add =
            |(count, x, y): (i64, i64, i64), hex: Self| (count + 1, x + hex.centre().0, y + hex.centre().1);
        let (count, x, y) = hexes.into_iter().fold((0, 0, 0), add);
        (count > 0).then(|| Self::at_point(x / count, y / count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_ahead_and_to_the_right_lands_where_the_compass_says() {
        assert_eq!(Hex(10, 10).stepped(Compass::North.into(), 3, 0), Hex(10, 7));
        assert_eq!(Hex(10, 10).stepped(Compass::East.into(), 7, 2), Hex(18, 12));
        assert_eq!(Direction::ALL.map(|side| Heading::from(side).side()), Direction::ALL);
        assert_eq!(Hex::middle_of([Hex(3, 4), Hex(3, 8)]), Some(Hex(3, 6)));
    }
}
