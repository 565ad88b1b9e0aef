//! Tiled's four ways to stagger hexes, turned into our one.

use adjutant_rules::model::map::{Hex, MOST_HEXES_ACROSS, Map};
use roxmltree::Node;

use super::{cells::Patch, xml::number};
use crate::report::wording::Worded;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// Hexes with a point at the top lie in rows. A quarter turn, unlike a swap of x and y, keeps left and right.
    in_rows: bool,
    /// Which columns or rows Tiled shifts: 0 for the even ones, 1 for the odd.
    shifted: i32,
    first: Hex,
    last: Hex,
    /// In pixels.
    tile: [f64; 2],
    side: f64,
}

impl Layout {
    pub(super) fn new(map: Node, patches: &[Patch]) -> Result<Self, String> {
        let most = MOST_HEXES_ACROSS as i32;
        let [(left, right), (top, bottom)] = if map.attribute("infinite") == Some("1") {
            let span = |part: fn(Hex) -> i32| {
                let all = patches.iter().flat_map(Patch::tiles).map(|(hex, _)| part(hex));
                let (low, high) = all.fold(None, |span, n| {
                    span.map_or(Some((n, n)), |(low, high): (i32, i32)| Some((low.min(n), high.max(n))))
                })?;
                // Where they can, hexes keep their numbers.
                Some((if high < most - 1 { low.min(0) } else { low }, high))
            };
            let spans = span(|hex| hex.0).zip(span(|hex| hex.1));
            spans.ok_or("it is an infinite map with no tiles, and so has no size")?.into()
        } else {
            ["width", "height"].map(|name| (0, (number(map, name) as i32).max(0) - 1))
        };
        Map::of_size((right - left + 1).into(), (bottom - top + 1).into()).map_err(|size| size.words())?;
        let (in_rows, side) =
            (map.attribute("staggeraxis") != Some("x"), number(map, "hexsidelength").max(0.0));
        // Tiled draws a hex as its straight side, with the same whole number of pixels before and after it.
        let drawn = |name, side: f64| (side + ((number(map, name) - side) / 2.0).trunc() * 2.0).max(2.0);
        let sides = if in_rows { [0.0, side] } else { [side, 0.0] };
        let layout = Self {
            in_rows,
            shifted: i32::from(map.attribute("staggerindex") != Some("even")),
            first: Hex(left, top),
            last: Hex(right, bottom),
            tile: [drawn("tilewidth", sides[0]), drawn("tileheight", sides[1])],
            side,
        };
        if layout.size().0 > MOST_HEXES_ACROSS {
            return Err(format!(
                "its layout needs a column added, which makes it more than {most} hexes wide"
            ));
        }
        Ok(layout)
    }

    /// Our hex for one of Tiled's.
    pub fn convert(&self, hex: Hex) -> Hex {
        let (column, row) = if self.in_rows {
            (hex.1.saturating_sub(self.first.1), self.last.0.saturating_sub(hex.0))
        } else {
            (hex.0.saturating_sub(self.first.0), hex.1.saturating_sub(self.first.1))
        };
        Hex(column.saturating_add(self.added_columns()), row)
    }

    /// Our even columns are the low ones; where Tiled's would be odd, one is added on the left.
    pub(super) fn added_columns(&self) -> i32 {
        let first_low = if self.in_rows { self.first.1 + 1 } else { self.first.0 };
        (first_low + self.shifted).rem_euclid(2)
    }

    pub(super) fn size(&self) -> (u32, u32) {
        let (a, b) = (self.convert(self.first), self.convert(self.last));
        (a.0.max(b.0).unsigned_abs() + 1, a.1.max(b.1).unsigned_abs() + 1)
    }

    pub(super) fn holds(&self, hex: Hex) -> bool {
        self.nearest(hex) == hex
    }

    pub(super) fn nearest(&self, hex: Hex) -> Hex {
        Hex(hex.0.clamp(self.first.0, self.last.0), hex.1.clamp(self.first.1, self.last.1))
    }

    /// How the coordinates changed, if they did.
    pub(super) fn change(&self) -> Option<String> {
        let plus = |letter: &str, n: i32| match n {
            0 => letter.to_owned(),
            1.. => format!("{letter} + {n}"),
            _ => format!("{letter} - {}", -n),
        };
        let Hex(column, row) = self.convert(Hex(0, 0));
        let (why, column, row) = match (self.in_rows, column, row) {
            (false, 0, 0) => return None,
            (false, ..) => (
                "it is moved to fit our grid, whose even columns are the low ones",
                plus("x", column),
                plus("y", row),
            ),
            (true, ..) => (
                "its hexes have a point at the top and ours have a side, so it is given a quarter turn, and its top is now the west",
                plus("y", column),
                format!("{row} - x"),
            ),
        };
        Some(format!(
            "{why}. Tiled's hex x,y is column {column}, row {row} here, so {} is {}.",
            self.first,
            self.convert(self.first)
        ))
    }

    /// Tiled's hex at a point in pixels.
    pub(super) fn hex_at(&self, point: [f64; 2]) -> Hex {
        // Lines of hexes, whether columns or rows, lie side by side `across`, and run `along`.
        let (across, along) = if self.in_rows { (1, 0) } else { (0, 1) };
        let step = ((self.tile[across] - self.side) / 2.0).trunc() + self.side;
        let near = ((point[across] / step).floor() as i32).clamp(-2_000_000, 2_000_000);
        let in_line = |line: i32| {
            let shift = if line.rem_euclid(2) == self.shifted { 0.5 } else { 0.0 };
            let place = (point[along] / self.tile[along] - shift).floor();
            let off_along = (point[along] / self.tile[along] - shift - place - 0.5).abs();
            let off_across = (point[across] - f64::from(line) * step - self.tile[across] / 2.0) / step;
            // Measured as if the hexes were regular, however they are drawn.
            (off_along.powi(2) + 0.75 * off_across.powi(2), line, place as i32)
        };
        let (_, line, place) = std::cmp::min_by(in_line(near), in_line(near - 1), |a, b| a.0.total_cmp(&b.0));
        if self.in_rows { Hex(place, line) } else { Hex(line, place) }
    }
}
