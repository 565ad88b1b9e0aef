//! A chart as SVG. `static/map.js` reckons with the same hex size.

use std::{collections::BTreeMap, fmt::Write, ops::Range};

use askama::{Template, filters::HtmlSafe};

use super::{Chart, Courier, Mark};
use crate::game::{
    map::{Hex, Map, Road, RoadKind, Terrain},
    text,
};

const COLUMN: i64 = 30;
const ROW: i64 = 34;
/// More than this in one hex could not be seen or picked up.
const MOST_IN_A_STACK: i64 = 12;
const SIDE_COLOURS: [&str; 4] = ["#1f3f77", "#8a2419", "#22562c", "#4d2d7a"];

#[derive(Template)]
#[template(path = "chart.svg")]
pub struct Drawing<'a> {
    map: &'a Map,
    chart: &'a Chart,
    columns: Range<i32>,
    rows: Range<i32>,
    /// The grid would treble the size of a picture for mail.
    has_grid: bool,
}

impl HtmlSafe for Drawing<'_> {}

struct Label {
    x: i64,
    y: i64,
    turn: i64,
    text: String,
}

fn centre(hex: Hex) -> (i64, i64) {
    (20 + COLUMN * i64::from(hex.0), ROW * i64::from(hex.1) + if hex.0 % 2 == 0 { ROW } else { ROW / 2 })
}

fn points(hexes: &[Hex]) -> String {
    hexes.iter().map(|&hex| centre(hex)).map(|(x, y)| format!("{x},{y} ")).collect()
}

impl<'a> Drawing<'a> {
    pub fn whole(map: &'a Map, chart: &'a Chart) -> Self {
        Self { map, chart, columns: 0..map.width as i32, rows: 0..map.height as i32, has_grid: true }
    }

    /// The part that holds the reader and as many of his marks as a picture can show legibly.
    pub(super) fn part(map: &'a Map, chart: &'a Chart) -> Self {
        let span = |of: fn(Hex) -> i32, size: u32, reach: i32| {
            let (focus, marked) = (of(chart.focus), || chart.marks.iter().map(|mark| of(mark.hex)));
            let first = (marked().min().unwrap_or(focus) - 3).clamp(focus - reach, focus - 10);
            let last = (marked().max().unwrap_or(focus) + 3).clamp(focus + 10, focus + reach);
            first.max(0)..(last + 1).min(size as i32)
        };
        Self {
            map,
            chart,
            columns: span(|hex| hex.0, map.width, 28),
            rows: span(|hex| hex.1, map.height, 24),
            has_grid: false,
        }
    }

    /// Left, top, width and height.
    fn bounds(&self) -> [i64; 4] {
        let (columns, rows) = (self.columns.len() as i64, self.rows.len() as i64);
        [
            COLUMN * i64::from(self.columns.start),
            ROW * i64::from(self.rows.start),
            COLUMN * columns + 10,
            ROW * rows + ROW / 2,
        ]
    }

    /// A page starts enlarged, so that the names under the counters can be read.
    fn pixels(&self, &length: &i64) -> i64 {
        if self.has_grid { length * 4 / 3 } else { length }
    }

    fn at(&self, hex: &Hex) -> String {
        let (x, y) = centre(*hex);
        format!("translate({x} {y})")
    }

    /// One outline for each terrain, drawn in upright runs of hexes to keep it short.
    fn ground(&self) -> Vec<(&'static str, String)> {
        let mut outlines: BTreeMap<Terrain, String> = BTreeMap::new();
        for column in self.columns.clone().filter(|_| !self.map.terrain.is_empty()) {
            let hexes: Vec<(Hex, Terrain)> = self
                .rows
                .clone()
                .map(|row| Hex(column, row))
                .map(|hex| (hex, self.map.terrain_at(hex)))
                .collect();
            for run in hexes.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1 != Terrain::Clear) {
                let (x, y) = centre(run[0].0);
                let (down, up) = ("l10 17-10 17".repeat(run.len()), "l-10-17 10-17".repeat(run.len()));
                let _ = write!(
                    outlines.entry(run[0].1).or_default(),
                    "M{} {}h20{down}h-20{up}z",
                    x - 10,
                    y - ROW / 2
                );
            }
        }
        outlines.into_iter().map(|(terrain, outline)| (colour(terrain), outline)).collect()
    }

    /// Each road's points, colour, width and dashes.
    fn roads(&self) -> impl Iterator<Item = (String, &'static str, u8, &'static str)> {
        self.map.roads.iter().map(|road| {
            let (colour, width, dashes) = match road.kind {
                RoadKind::Pike => ("#9a6a32", 6, "none"),
                RoadKind::Road => ("#a98552", 4, "none"),
                RoadKind::Trail => ("#a98552", 3, "6 5"),
                RoadKind::Railway => ("#55504a", 3, "12 4"),
            };
            (points(&road.hexes()), colour, width, dashes)
        })
    }

    fn road_names(&self) -> impl Iterator<Item = Label> {
        // Along the longest straight stretch, and never upside down.
        let label = |road: &Road| {
            let stretch = road.through.windows(2).max_by_key(|pair| pair[0].distance(pair[1]))?;
            let ((x1, y1), (x2, y2)) = (centre(stretch[0]), centre(stretch[1]));
            let turn = ((y2 - y1) as f64 / ((x2 - x1) as f64 + 0.001)).atan().to_degrees() as i64;
            Some(Label {
                x: (x1 + x2) / 2,
                y: (y1 + y2) / 2,
                turn,
                text: text::one_line(road.name.as_ref()?),
            })
        };
        self.map.roads.iter().filter_map(label)
    }

    /// Enough hexes carry their numbers that the rest can be counted from them.
    fn numbered(&self) -> Vec<Hex> {
        let step = if self.columns.len() * self.rows.len() > 30_000 { 20 } else { 5 };
        let counted = |range: &Range<i32>| range.clone().filter(move |number| number % step == 0);
        counted(&self.columns)
            .flat_map(|column| counted(&self.rows).map(move |row| Hex(column, row)))
            .collect()
    }

    /// Each mark with its place and its height in its hex's stack.
    fn marks(&self) -> impl Iterator<Item = (&'a Mark, String, i64)> {
        let mut stacks: BTreeMap<Hex, i64> = BTreeMap::new();
        let (columns, rows) = (self.columns.clone(), self.rows.clone());
        let shown = self
            .chart
            .marks
            .iter()
            .filter(move |mark| columns.contains(&mark.hex.0) && rows.contains(&mark.hex.1));
        let stacked = shown.map(move |mark| {
            let below = *stacks.entry(mark.hex).and_modify(|count| *count += 1).or_default();
            let ((x, y), shift) = (centre(mark.hex), below.min(4));
            (mark, format!("translate({} {})", x + 6 * shift, y - 9 * shift), below)
        });
        stacked.filter(|(mark, _, below)| *below < MOST_IN_A_STACK || mark.is_reader)
    }

    fn ride(&self) -> String {
        points(&self.chart.ride)
    }

    fn courier(&self, courier: &Courier) -> (String, String) {
        let ((x1, y1), (x2, y2)) = (centre(courier.from), centre(courier.to));
        let part = |from: i64, to: i64| from + (to - from) * courier.percent / 100;
        (points(&[courier.from, courier.to]), format!("translate({} {})", part(x1, x2), part(y1, y2)))
    }
}

impl Mark {
    fn colour(&self) -> &'static str {
        SIDE_COLOURS[self.side % SIDE_COLOURS.len()]
    }
}

fn colour(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Clear => "none",
        Terrain::Field => "#ede0a8",
        Terrain::Orchard => "#d5e2a6",
        Terrain::Forest => "#b2cb98",
        Terrain::Town => "#d9bfae",
        Terrain::Marsh => "#bfd9cf",
        Terrain::Rough => "#d6cbb4",
        Terrain::Water => "#9fc5e3",
        Terrain::Blocked => "#9a958b",
    }
}
