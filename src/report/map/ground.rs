//! The ground as a few long paths: terrain, heights, what lies along hexsides, and roads.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    map::{Hex, Hexside, Map, ObstacleKind, RoadKind, Terrain},
    text,
};
use strum::IntoEnumIterator;

use super::grid::{Path, Point, Window, between, centre, ends, middle};

/// More contours than this would darken the map and tell no more.
const MOST_CONTOURS: usize = 12;

/// A stroke's colour, width and dashes.
pub type Pen = (&'static str, f32, &'static str);

const CROSSING: [Pen; 2] = [("#2e281e", 13.0, "none"), ("#fffdf7", 9.0, "none")];

pub struct Label {
    pub x: i64,
    pub y: i64,
    pub turn: i64,
    pub text: String,
}

pub struct Ground<'a> {
    pub map: &'a Map,
    pub window: Window,
    /// Else corners are cut, and roads run straight from bend to bend.
    pub shows_hexes: bool,
}

impl Ground<'_> {
    /// The name, colour and outline of each terrain.
    pub fn terrain(&self) -> Vec<(String, &'static str, String)> {
        if self.map.terrain.is_empty() {
            return Vec::new();
        }
        let all: Vec<Terrain> = self.window.hexes().map(|hex| self.map.terrain_at(hex)).collect();
        let outlined = |terrain: Terrain| {
            let inside: Vec<bool> = all.iter().map(|&found| found == terrain).collect();
            let point: fn(Hexside) -> Point = if self.shows_hexes { |side| ends(side)[0] } else { middle };
            (terrain.to_string(), colour(terrain), self.window.outline(&inside, point))
        };
        Terrain::iter()
            .filter(|terrain| *terrain != Terrain::Clear && all.contains(terrain))
            .map(outlined)
            .collect()
    }

    /// The outline of all that is at least so high, for each height. Laid on each other, they shade the hills.
    pub fn contours(&self) -> Vec<String> {
        if self.map.elevation.is_empty() {
            return Vec::new();
        }
        let all: Vec<u8> = self.window.hexes().map(|hex| self.map.height_at(hex)).collect();
        let heights: Vec<u8> = (0..36).filter(|height| all.contains(height)).skip(1).collect();
        let outlined = |height: &u8| {
            self.window.outline(&all.iter().map(|found| found >= height).collect::<Vec<_>>(), middle)
        };
        heights.iter().step_by(heights.len().div_ceil(MOST_CONTOURS).max(1)).map(outlined).collect()
    }

    /// One named path for each kind of line, from the lowest to the uppermost.
    pub fn lines(&self) -> Vec<(String, Pen, String)> {
        let mut lines = Vec::new();
        for kind in ObstacleKind::iter() {
            let mut path = Path::default();
            self.sides(kind)
                .filter(|side| self.window.contains(side.hex))
                .for_each(|side| path.line(ends(side)));
            lines.push((kind.to_string(), obstacle_pen(kind), path.data));
        }
        let roads: Vec<_> = self.map.roads.iter().map(|road| (road.kind, road.hexes())).collect();
        let crossings = self.crossings(roads.iter().flat_map(|(_, hexes)| hexes.windows(2)));
        lines.extend(CROSSING.map(|pen| ("crossing".to_owned(), pen, crossings.clone())));
        for kind in RoadKind::iter().rev() {
            let mut path = Path::default();
            for (road, (_, hexes)) in self.map.roads.iter().zip(&roads).filter(|(road, _)| road.kind == kind)
            {
                if !self.shows_hexes {
                    path.line(road.through.iter().map(|&hex| centre(hex)));
                    continue;
                }
                hexes
                    .split(|&hex| !self.is_near(hex))
                    .for_each(|piece| path.line(piece.iter().map(|&hex| centre(hex))));
            }
            lines.push((kind.to_string(), road_pen(kind), path.data));
        }
        lines.retain(|(_, _, data)| !data.is_empty());
        lines
    }

    fn is_near(&self, hex: Hex) -> bool {
        self.window.contains(hex) || !self.map.contains(hex)
    }

    fn sides(&self, kind: ObstacleKind) -> impl Iterator<Item = Hexside> {
        let obstacles = self.map.obstacles.iter().filter(move |obstacle| obstacle.kind == kind);
        obstacles.flat_map(|obstacle| obstacle.along.iter().copied())
    }

    /// The stretches of road that pass over a creek or water.
    fn crossings<'a>(&self, steps: impl Iterator<Item = &'a [Hex]>) -> String {
        let banks = self.sides(ObstacleKind::Creek).map(|side| (side.hex, side.seen_from_beyond().hex));
        let creeks: BTreeSet<(Hex, Hex)> = banks.flat_map(|(near, far)| [(near, far), (far, near)]).collect();
        let mut path = Path::default();
        for step in steps.filter(|step| self.window.contains(step[0])) {
            let [from, to] = [step[0], step[1]].map(|hex| self.map.terrain_at(hex) == Terrain::Water);
            if from || to || creeks.contains(&(step[0], step[1])) {
                let span = [if from { 0 } else { 28 }, if to { 100 } else { 72 }];
                path.line(span.map(|percent| between(centre(step[0]), centre(step[1]), percent)));
            }
        }
        path.data
    }

    pub fn road_names(&self) -> impl Iterator<Item = Label> {
        self.map.roads.iter().filter_map(|road| {
            let name = road.name.as_ref()?;
            // Along the longest straight stretch, or the middle of a road that has none.
            let stretch = road.through.windows(2).max_by_key(|pair| pair[0].distance(pair[1]))?;
            let hexes = if stretch[0].distance(stretch[1]) > 3 { stretch.to_vec() } else { road.hexes() };
            label(name, &hexes.into_iter().map(centre).collect::<Vec<_>>())
        })
    }

    pub fn obstacle_names(&self) -> impl Iterator<Item = Label> {
        self.map.obstacles.iter().filter_map(|obstacle| {
            let name = obstacle.name.as_ref()?;
            let shown: Vec<Hexside> =
                obstacle.along.iter().copied().filter(|side| self.window.contains(side.hex)).collect();
            let pieces = shown.chunk_by(|one, next| one.hex.distance(next.hex) <= 2);
            label(
                name,
                &pieces.max_by_key(|piece| piece.len())?.iter().map(|&side| middle(side)).collect::<Vec<_>>(),
            )
        })
    }
}

/// A name along the middle of a line, and never upside down.
fn label(name: &str, line: &[Point]) -> Option<Label> {
    let half = line.len() / 2;
    let (from, to) = (*line.get(half.saturating_sub(2))?, *line.get(half + 2).or(line.last())?);
    let turn = ((to.1 - from.1) as f64 / ((to.0 - from.0) as f64 + 0.001)).atan().to_degrees() as i64;
    let (x, y) = between(from, to, 50);
    Some(Label { x, y, turn, text: text::one_line(name) })
}

/// What the legend explains: the terrains' colours, and the lines' pens.
pub struct Legend {
    pub terrain: Vec<(Terrain, &'static str)>,
    pub lines: Vec<(String, Vec<Pen>)>,
}

impl Legend {
    pub(super) fn new() -> Self {
        let roads = RoadKind::iter().map(|kind| (kind.to_string(), vec![road_pen(kind)]));
        let obstacles = ObstacleKind::iter().map(|kind| (kind.to_string(), vec![obstacle_pen(kind)]));
        let crossing = ("bridge or ford".to_owned(), [&CROSSING[..], &[road_pen(RoadKind::Road)]].concat());
        Self {
            terrain: Terrain::iter().map(|terrain| (terrain, colour(terrain))).collect(),
            lines: roads.chain(obstacles).chain([crossing]).collect(),
        }
    }
}

fn road_pen(kind: RoadKind) -> Pen {
    match kind {
        RoadKind::Pike => ("#9a6a32", 6.0, "none"),
        RoadKind::Road => ("#a98552", 4.0, "none"),
        RoadKind::Trail => ("#a98552", 3.0, "6 5"),
        RoadKind::Railway => ("#55504a", 3.0, "12 4"),
    }
}

fn obstacle_pen(kind: ObstacleKind) -> Pen {
    match kind {
        ObstacleKind::Stream => ("#6aa5d4", 2.0, "none"),
        ObstacleKind::Creek => ("#4f8fc6", 5.0, "none"),
        ObstacleKind::Fence => ("#7a5c36", 1.2, "4 2"),
        ObstacleKind::Wall => ("#6f6f6f", 3.0, "none"),
        ObstacleKind::Embankment => ("#8a5a2b", 6.0, "1.5 2.5"),
        ObstacleKind::Cut => ("#3d3a36", 4.0, "1.5 3.5"),
    }
}

fn colour(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Clear => "#f7f2e0",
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
