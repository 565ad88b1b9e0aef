//! Flat-topped hexes, counted from the top left, with even columns half a hex lower.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, RefOr, Schema},
};

use crate::model::unreadable::Unreadable;

/// Column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hex(pub i32, pub i32);

impl PartialSchema for Hex {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new()
            .items(i32::schema())
            .min_items(Some(2))
            .max_items(Some(2))
            .description(Some("Column and row."))
            .into()
    }
}

impl ToSchema for Hex {}

impl Hex {
    /// Axial coordinates, in which steps add up.
    fn axial(self) -> (i64, i64) {
        let (column, row) = (i64::from(self.0), i64::from(self.1));
        (column, row - (column + (column & 1)) / 2)
    }

    fn from_axial(q: i64, r: i64) -> Self {
        let held = |n: i64| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Self(held(q), held(r + (q + (q & 1)) / 2))
    }

    pub fn distance(self, other: Self) -> u32 {
        let ((q1, r1), (q2, r2)) = (self.axial(), other.axial());
        let (q, r) = (q1 - q2, r1 - r2);
        u32::try_from((q.abs() + r.abs() + (q + r).abs()) / 2).unwrap_or(u32::MAX)
    }

    pub fn neighbours(self) -> [Self; 6] {
        let (q, r) = self.axial();
        [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)].map(|(dq, dr)| Self::from_axial(q + dq, r + dr))
    }

    /// Where this hex lands in the move that takes `from` to `to`.
    pub fn shifted(self, from: Self, to: Self) -> Self {
        let ((q, r), (q1, r1), (q2, r2)) = (self.axial(), from.axial(), to.axial());
        Self::from_axial(q + q2 - q1, r + r2 - r1)
    }

    /// The centre, in thousandths of the distance between neighbours.
    pub fn centre(self) -> (i64, i64) {
        let lower = if self.0 & 1 == 0 { 500 } else { 0 };
        (i64::from(self.0) * 866, i64::from(self.1) * 1000 + lower)
    }

    /// The straightest chain of neighbours from here to `end`, without this hex.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let ((x1, y1), (x2, y2)) = (self.centre(), end.centre());
        let step = move |&here: &Self| {
            let nearer = here.neighbours().into_iter().filter(|next| next.distance(end) < here.distance(end));
            nearer.min_by_key(|next| {
                let (x, y) = next.centre();
                ((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)).abs()
            })
        };
        std::iter::successors(Some(self), step).skip(1)
    }

    /// The hexes that a ruler laid from here to `end` crosses, without either end.
    pub fn between(self, end: Self) -> impl Iterator<Item = Self> {
        let ((q1, r1), (q2, r2), length) = (self.axial(), end.axial(), i64::from(self.distance(end)));
        let scale = 8 * length;
        // Each coordinate is kept as a whole number and a remainder, since dividing was most of the cost of sight.
        // The nudges keep a line that runs along a hexside to one side of it.
        let mut axes = [(q1, 1, q2 - q1), (r1, 2, r2 - r1), (-q1 - r1, -3, q1 + r1 - q2 - r2)];
        (1..length).map(move |_| {
            for (whole, over, across) in &mut axes {
                *over += 8 * *across;
                let carry = i64::from(*over >= scale / 2) - i64::from(*over < -scale / 2);
                (*whole, *over) = (*whole + carry, *over - carry * scale);
            }
            let [(q, q_off, _), (r, r_off, _), (s, s_off, _)] = axes;
            let (q_off, r_off, s_off) = (q_off.abs(), r_off.abs(), s_off.abs());
            match () {
                () if q_off > r_off && q_off > s_off => Self::from_axial(-r - s, r),
                () if r_off > s_off => Self::from_axial(q, -q - s),
                () => Self::from_axial(q, r),
            }
        })
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl FromStr for Hex {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let inner = text.trim().trim_matches(['(', ')', '[', ']']);
        let mut numbers = inner.split([',', ' ']).filter(|part| !part.is_empty()).map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(column)), Some(Ok(row)), None) => Ok(Self(column, row)),
            _ => Err(Unreadable::Hex(text.trim().to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_columns_sit_lower() {
        let mut around = Hex(40, 44).neighbours();
        around.sort();
        assert_eq!(around, [Hex(39, 44), Hex(39, 45), Hex(40, 43), Hex(40, 45), Hex(41, 44), Hex(41, 45)]);
    }

    #[test]
    fn a_line_is_as_long_as_the_distance() {
        for end in [Hex(0, 0), Hex(9, 2), Hex(5, 30), Hex(4, 4)] {
            let line: Vec<Hex> = Hex(4, 4).line_to(end).collect();
            assert_eq!(line.len() as u32, Hex(4, 4).distance(end));
            assert_eq!(line.last().copied().unwrap_or(Hex(4, 4)), end);
        }
    }

    #[test]
    fn a_shift_keeps_neighbours_together() {
        let (from, to) = (Hex(10, 10), Hex(13, 8));
        assert_eq!(from.neighbours().map(|hex| hex.shifted(from, to)), to.neighbours());
    }

    #[test]
    fn hexes_are_read_as_people_type_them() {
        for text in ["41,44", " (41, 44) ", "41 44"] {
            assert_eq!(text.parse(), Ok(Hex(41, 44)));
        }
        assert!("41.44".parse::<Hex>().is_err());
    }
}
