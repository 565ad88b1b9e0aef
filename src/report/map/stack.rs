//! Where each counter stands in its hex: units small and side by side, officers named and above them.

use std::collections::BTreeMap;

use adjutant_rules::model::map::Hex;

use super::{
    Mark,
    grid::{Window, centre},
};

/// More officers or units than this in one hex could not be seen or picked up.
const MOST_IN_A_STACK: i64 = 12;
const SIDE_COLOURS: [&str; 4] = ["#1f3f77", "#8a2419", "#22562c", "#4d2d7a"];

pub fn side_colour(side: usize) -> &'static str {
    SIDE_COLOURS[side % SIDE_COLOURS.len()]
}

pub struct Counter<'a> {
    pub mark: &'a Mark,
    /// Its transform.
    pub place: String,
    /// How many of its own sort, officers or units, came before it in the hex.
    pub below: i64,
    pub is_alone: bool,
    pub has_units: bool,
}

/// In the order in which they are drawn.
pub fn counters<'a>(marks: &'a [Mark], window: &Window) -> Vec<Counter<'a>> {
    let mut shown: Vec<&Mark> = marks.iter().filter(|mark| window.contains(mark.hex)).collect();
    shown.sort_by_key(|mark| !mark.is_unit);
    let mut sizes: BTreeMap<(Hex, bool), i64> = BTreeMap::new();
    let mut count =
        |mark: &Mark| *sizes.entry((mark.hex, mark.is_unit)).and_modify(|size| *size += 1).or_insert(1);
    let numbered: Vec<(&Mark, i64)> = shown.into_iter().map(|mark| (mark, count(mark) - 1)).collect();
    let counter = |(mark, below): (&'a Mark, i64)| {
        let [units, officers] = [true, false].map(|sort| sizes.get(&(mark.hex, sort)).copied().unwrap_or(0));
        // Units stand in rows, each centred in the hex.
        let in_rows = |across: i64, width: i64| {
            let in_this_row = (units.min(MOST_IN_A_STACK) - below / across * across).min(across);
            ((2 * (below % across) + 1 - in_this_row) * width / 2, below / across)
        };
        let (east, south, scale) = match (mark.is_unit, units, officers) {
            (false, ..) => (6 * below.min(4), -9 * below.min(4), ""),
            (true, 1, 0) => (0, 0, " scale(.75)"),
            (true, ..=6, 0) => (in_rows(2, 14).0, in_rows(2, 14).1 * 10 - 5, " scale(.5)"),
            (true, _, 0) => (in_rows(3, 10).0, in_rows(3, 10).1 * 7 - 8, " scale(.35)"),
            (true, ..) => (in_rows(4, 9).0, in_rows(4, 9).1 * 5 + 16, " scale(.33)"),
        };
        let (x, y) = centre(mark.hex);
        let place = format!("translate({} {}){scale}", x + east, y + south);
        Counter { mark, place, below, is_alone: units + officers == 1, has_units: units > 0 }
    };
    numbered
        .into_iter()
        .filter(|(mark, below)| *below < MOST_IN_A_STACK || mark.is_reader)
        .map(counter)
        .collect()
}

impl Counter<'_> {
    pub fn colour(&self) -> &'static str {
        side_colour(self.mark.side)
    }

    pub fn is_named_beneath(&self) -> bool {
        if self.mark.is_unit { self.is_alone } else { self.below == 0 }
    }

    /// An arrowhead on the edge or corner that it faces.
    pub fn arrow(&self) -> Option<&'static str> {
        const ARROWS: [&str; 6] = [
            "M-6-16l6-7 6 7z",
            "M8-19l11-1-4 10z",
            "M8 2l11 1-4-10z",
            "M-6-1l6 6 6-6z",
            "M-8 2l-11 1 4-10z",
            "M-8-19l-11-1 4 10z",
        ];
        self.mark.facing.map(|facing| ARROWS[facing as usize])
    }
}
