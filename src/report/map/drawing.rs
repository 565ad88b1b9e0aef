//! A chart as SVG.

use std::{
    hash::{BuildHasher, RandomState},
    ops::Range,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use adjutant_rules::model::{
    map::{Hex, Map},
    text,
};
use askama::{Template, filters::HtmlSafe};
use quick_cache::{Weighter, unsync::Cache};

use super::{
    Chart, Courier, Underlay,
    grid::{COLUMN, ROW, Window, between, centre},
    ground::{Ground, Legend},
    stack::{self, Counter},
};

#[derive(Template)]
#[template(path = "chart.svg")]
pub struct Drawing<'a> {
    map: &'a Map,
    chart: &'a Chart,
    columns: Range<i32>,
    rows: Range<i32>,
    /// The grid would treble the size of a picture for mail.
    has_grid: bool,
    underlay: Option<Underlay>,
    /// The editor swaps in the ground after each stroke.
    is_edited: bool,
}

impl HtmlSafe for Drawing<'_> {}

#[derive(Template)]
#[template(path = "ground.svg")]
struct GroundLayer<'a> {
    drawing: &'a Drawing<'a>,
}

const BYTES_OF_GROUND_KEPT: u64 = 8 << 20;

#[derive(Clone)]
struct ByLength;

impl Weighter<u64, Arc<str>> for ByLength {
    fn weight(&self, _: &u64, svg: &Arc<str>) -> u64 {
        svg.len() as u64
    }
}

fn points(hexes: &[Hex]) -> String {
    hexes.iter().map(|&hex| centre(hex)).map(|(x, y)| format!("{x},{y} ")).collect()
}

impl<'a> Drawing<'a> {
    pub fn whole(map: &'a Map, chart: &'a Chart) -> Self {
        Self {
            map,
            chart,
            columns: 0..map.width as i32,
            rows: 0..map.height as i32,
            has_grid: true,
            underlay: None,
            is_edited: false,
        }
    }

    pub fn over(self, underlay: Option<Underlay>) -> Self {
        Self { underlay, ..self }
    }

    pub fn for_editing(self) -> Self {
        Self { is_edited: true, ..self }
    }

    pub fn legend(&self) -> Legend {
        Legend::new()
    }

    /// The part that holds the reader and as many of his marks as a picture can show legibly.
    pub(super) fn part(map: &'a Map, chart: &'a Chart) -> Self {
        let span = |of: fn(Hex) -> i32, size: u32, reach: i32| {
            let in_lines = || chart.plate.iter().flat_map(|plate| &plate.hexes).copied();
            let marked = || chart.marks.iter().map(|mark| mark.hex).chain(in_lines()).map(of);
            // Bars can be read in a picture that is scaled down, and a frame that stays put shows what has moved.
            let (focus, reach) = (of(chart.focus), if chart.plate.is_some() { 2 * reach } else { reach });
            if chart.plate.is_some() && size as i32 <= 2 * reach {
                return 0..size as i32;
            }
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
            underlay: None,
            is_edited: false,
        }
    }

    /// Left, top, width and height.
    pub(super) fn bounds(&self) -> [i64; 4] {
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

    /// It reaches a little past what is shown, so that no outline runs along the picture's edge.
    fn ground(&self) -> Ground<'a> {
        let wider =
            |range: &Range<i32>, size: u32| (range.start - 2).max(0)..(range.end + 2).min(size as i32);
        let (columns, rows) = (wider(&self.columns, self.map.width), wider(&self.rows, self.map.height));
        Ground { map: self.map, window: Window { columns, rows }, shows_hexes: self.chart.plate.is_none() }
    }

    /// A page's ground is slow to draw and the same for every reader, so it is kept under a hash of all that shapes it.
    fn drawn_ground(&self) -> askama::Result<Arc<str>> {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        static KEPT: LazyLock<Mutex<Cache<u64, Arc<str>, ByLength>>> =
            LazyLock::new(|| Mutex::new(Cache::with_weighter(BYTES_OF_GROUND_KEPT, ByLength)));
        let draw = || GroundLayer { drawing: self }.render().map(Arc::from);
        if !self.has_grid || self.is_edited {
            return draw();
        }
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let key = HASHER.hash_one((self.map, self.underlay.is_some()));
        let found = kept().get(&key).cloned();
        found.map_or_else(|| draw().inspect(|svg| kept().insert(key, Arc::clone(svg))), Ok)
    }

    /// Enough hexes carry their numbers that the rest can be counted from them.
    fn numbered(&self) -> Vec<Hex> {
        let step = if self.columns.len() * self.rows.len() > 30_000 { 20 } else { 5 };
        let counted = |range: &Range<i32>| range.clone().filter(move |number| number % step == 0);
        counted(&self.columns)
            .flat_map(|column| counted(&self.rows).map(move |row| Hex(column, row)))
            .collect()
    }

    fn counters(&self) -> Vec<Counter<'a>> {
        stack::counters(&self.chart.marks, &Window { columns: self.columns.clone(), rows: self.rows.clone() })
    }

    fn ride(&self) -> String {
        points(&self.chart.ride)
    }

    fn courier(&self, courier: &Courier) -> (String, String) {
        let (x, y) = between(centre(courier.from), centre(courier.to), courier.percent);
        (points(&[courier.from, courier.to]), format!("translate({x} {y})"))
    }
}
