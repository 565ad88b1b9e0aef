//! Hexes in the drawing's units, and short SVG paths through them. `static/map.js` reckons with the same sizes.

use std::{fmt::Write, ops::Range};

use adjutant_rules::model::map::{Direction, Hex, Hexside};

pub const COLUMN: i64 = 30;
pub const ROW: i64 = 34;
/// Clockwise, so that each side runs from the corner of its own number to the next.
const CORNERS: [Point; 6] = [(-10, -17), (10, -17), (20, 0), (10, 17), (-10, 17), (-20, 0)];

pub type Point = (i64, i64);

pub fn centre(hex: Hex) -> Point {
    (20 + COLUMN * i64::from(hex.0), ROW * i64::from(hex.1) + if hex.0 % 2 == 0 { ROW } else { ROW / 2 })
}

pub fn ends(side: Hexside) -> [Point; 2] {
    let (x, y) = centre(side.hex);
    [side.side, side.side.turned(1)]
        .map(|corner| CORNERS[corner as usize])
        .map(|(east, south)| (x + east, y + south))
}

pub fn middle(side: Hexside) -> Point {
    let [from, to] = ends(side);
    between(from, to, 50)
}

pub fn between((x1, y1): Point, (x2, y2): Point, percent: i64) -> Point {
    (x1 + (x2 - x1) * percent / 100, y1 + (y2 - y1) * percent / 100)
}

/// A path's data, in relative steps, which are short and compress well.
#[derive(Default)]
pub struct Path {
    pub data: String,
    pen: Point,
}

impl Path {
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) {
        for (place, (x, y)) in points.into_iter().enumerate() {
            let (east, south) = (x - self.pen.0, y - self.pen.1);
            let gap = |number: i64| if number < 0 { "" } else { " " };
            // After a move, further pairs are lines.
            if place > 0 || self.data.is_empty() || (east, south) != (0, 0) {
                let _ = write!(
                    self.data,
                    "{}{east}{}{south}",
                    if place == 0 { "m" } else { gap(east) },
                    gap(south)
                );
            }
            self.pen = (x, y);
        }
    }

    pub fn ring(&mut self, points: &[Point]) {
        self.line(points.iter().chain(points.first()).copied());
    }
}

/// The columns and rows that are drawn.
#[derive(Clone)]
pub struct Window {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Window {
    pub fn contains(&self, hex: Hex) -> bool {
        self.columns.contains(&hex.0) && self.rows.contains(&hex.1)
    }

    /// Column by column.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.columns.clone().flat_map(|column| self.rows.clone().map(move |row| Hex(column, row)))
    }

    /// The border of a region, through one point of each hexside on it. Its size grows with the
    /// border and not with the area. `inside` is in the order of [`Self::hexes`].
    pub fn outline(&self, inside: &[bool], point: fn(Hexside) -> Point) -> String {
        let height = self.rows.len();
        let place =
            |hex: Hex| (hex.0 - self.columns.start) as usize * height + (hex.1 - self.rows.start) as usize;
        let (mut path, mut walked) = (Path::default(), vec![false; inside.len()]);
        // Every border, even a hole's, runs along the top of some hex.
        for (start, hex) in self.hexes().enumerate() {
            if !inside[start] || walked[start] || start % height > 0 && inside[start - 1] {
                continue;
            }
            let (mut here, mut ring) = (Hexside { hex, side: Direction::N }, Vec::new());
            while here.side != Direction::N || !std::mem::replace(&mut walked[place(here.hex)], true) {
                ring.push(point(here));
                let ahead = here.hex.beyond(here.side.turned(1));
                here = if self.contains(ahead) && inside[place(ahead)] {
                    Hexside { hex: ahead, side: here.side.turned(-1) }
                } else {
                    Hexside { hex: here.hex, side: here.side.turned(1) }
                };
            }
            path.ring(&ring);
        }
        path.data
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(is_inside: impl Fn(Hex) -> bool) -> String {
        let window = Window { columns: 0..5, rows: 0..5 };
        window.outline(&window.hexes().map(is_inside).collect::<Vec<_>>(), |side| ends(side)[0])
    }

    #[test]
    fn one_hex_is_outlined_by_its_six_sides() {
        assert_eq!(outline(|hex| hex == Hex(0, 0)), "m10 17 20 0 10 17-10 17-20 0-10-17 10-17");
    }

    #[test]
    fn a_hole_has_a_border_of_its_own() {
        assert_eq!(outline(|_| true).matches('m').count(), 1);
        assert_eq!(outline(|hex| hex != Hex(2, 2)).matches('m').count(), 2);
    }
}
