//! The ground, which is the same for every reader of a map.

mod key;
pub(super) mod places;
mod roads;
#[cfg(test)]
mod tests;

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use adjutant_rules::model::map::{Hex, Map, ObstacleKind, Terrain};
use kurbo::{BezPath, Point, Rect, Shape, Size};
use quick_cache::{Weighter, unsync::Cache};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use self::roads::Roads;
use super::{
    curves,
    grid::{self, Grid, centre},
    ink::{self, Ink, Lettering},
    scene::{DETAIL_FROM, Thing},
    sign::{self, Sign},
};

/// More contours than this would darken the map and tell no more.
const MOST_CONTOURS: usize = 8;
const BYTES_KEPT: u64 = 12 << 20;

pub struct Ground {
    /// Changes whenever anything that is drawn does.
    pub stamp: u64,
    pub(super) size: Size,
    grid: Grid,
    /// From the lowest to the uppermost.
    pub(super) layers: Vec<Layer>,
    /// Landmarks, bridges and the names of roads and streams.
    pub(super) things: Vec<Thing>,
    pub(super) roads: Roads,
}

/// Shapes in one ink, each with its bounds.
pub(super) struct Layer {
    pub ink: Ink,
    pub shapes: Vec<(Rect, BezPath)>,
}

impl Layer {
    fn of(ink: Ink, shapes: impl IntoIterator<Item = BezPath>) -> Self {
        Self { ink, shapes: shapes.into_iter().map(|shape| (shape.bounding_box(), shape)).collect() }
    }
}

impl Serialize for Layer {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        (self.ink, curves::in_brief(&self.shapes.iter().flat_map(|(_, shape)| shape).collect()))
            .serialize(sink)
    }
}

#[derive(Clone)]
struct BySize;

impl Weighter<u64, Arc<Ground>> for BySize {
    fn weight(&self, _: &u64, ground: &Arc<Ground>) -> u64 {
        let shapes = ground.layers.iter().flat_map(|layer| &layer.shapes);
        (shapes.map(|(_, shape)| size_of_val(shape.elements())).sum::<usize>()
            + 500 * (ground.things.len() + 1)) as u64
    }
}

fn ink_of(terrain: Terrain) -> Option<Ink> {
    Some(match terrain {
        Terrain::Clear => return None,
        Terrain::Field => Ink::Field,
        Terrain::Orchard => Ink::Orchard,
        Terrain::Forest => Ink::Forest,
        Terrain::Town => Ink::Town,
        Terrain::Marsh => Ink::Marsh,
        Terrain::Rough => Ink::Rough,
        Terrain::Water => Ink::Water,
        Terrain::Blocked => Ink::Blocked,
    })
}

impl Ground {
    /// It is drawn once for each map, and kept.
    pub fn of(map: &Map) -> Arc<Self> {
        static KEPT: LazyLock<Mutex<Cache<u64, Arc<Ground>, BySize>>> =
            LazyLock::new(|| Mutex::new(Cache::with_weighter(BYTES_KEPT, BySize)));
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = BuildHasherDefault::<DefaultHasher>::new().hash_one(map);
        let found = kept().get(&stamp).cloned();
        found.unwrap_or_else(|| {
            let ground = Arc::new(Self::draw(map, stamp));
            kept().insert(stamp, ground.clone());
            ground
        })
    }

    fn draw(map: &Map, stamp: u64) -> Self {
        let (mut dry, roads) = (terrain(map), Roads::of(map));
        let water: Vec<Layer> = dry.extract_if(.., |layer| layer.ink == Ink::Water).collect();
        let layers = [dry, contours(map), obstacles(map), water, roads.layers()].into_iter().flatten();
        Self {
            stamp,
            size: grid::size(map),
            grid: Grid::of(map),
            layers: layers.filter(|layer| !layer.shapes.is_empty()).collect(),
            things: roads.bridges(map).into_iter().chain(places::of(map, &roads)).collect(),
            roads,
        }
    }

    /// For `static/map/`, with all that a painter must know of inks, signs and lettering.
    pub fn described(&self) -> Value {
        json!({
            "size": [self.size.width, self.size.height],
            "grid": self.grid,
            "layers": self.layers,
            "things": self.things,
            "key": key::of(self),
            "paper": ink::PAPER,
            "sides": ink::SIDES,
            "detail_from": DETAIL_FROM,
            "sign_width": sign::WIDTH,
            "inks": Ink::iter().map(|ink| (ink, ink.look())).collect::<Vec<_>>(),
            "signs": Sign::iter().map(|sign| (sign, sign.parts())).collect::<Vec<_>>(),
            "letterings": Lettering::iter().map(|lettering| (lettering, lettering.look())).collect::<Vec<_>>(),
        })
    }
}

fn terrain(map: &Map) -> Vec<Layer> {
    if map.terrain.is_empty() {
        return Vec::new();
    }
    let all = grid::Layer::of(map, |hex| map.terrain_at(hex));
    let outlined = |terrain: Terrain| {
        let ink = ink_of(terrain)?;
        Some(Layer::of(ink, all.borders(|&found| found == terrain).iter().map(|ring| curves::border(ring))))
    };
    Terrain::iter().filter_map(outlined).collect()
}

/// All that is at least so high, for each height. Laid on each other, they shade the hills.
fn contours(map: &Map) -> Vec<Layer> {
    if map.elevation.is_empty() {
        return Vec::new();
    }
    let all = grid::Layer::of(map, |hex| map.height_at(hex));
    let heights: Vec<u8> = (0..36).filter(|height| all.values.contains(height)).skip(1).collect();
    let outlined = |height: &u8| {
        Layer::of(Ink::Height, all.borders(|found| found >= height).iter().map(|ring| curves::border(ring)))
    };
    heights.iter().step_by(heights.len().div_ceil(MOST_CONTOURS).max(1)).map(outlined).collect()
}

fn obstacles(map: &Map) -> Vec<Layer> {
    let drawn = |kind: ObstacleKind| {
        let inks: &[Ink] = match kind {
            ObstacleKind::Stream => &[Ink::Stream],
            ObstacleKind::Creek => &[Ink::CreekBank, Ink::Creek],
            ObstacleKind::Fence => &[Ink::Fence],
            ObstacleKind::Wall => &[Ink::Wall],
            ObstacleKind::Embankment => &[Ink::Embankment],
            ObstacleKind::Cut => &[Ink::Cut],
        };
        let sides = || {
            map.obstacles.iter().filter(move |one| one.kind == kind).flat_map(|one| one.along.iter().copied())
        };
        let mut chains = grid::chains(sides());
        if matches!(kind, ObstacleKind::Stream | ObstacleKind::Creek) {
            let is_wet = |hex: &Hex| map.contains(*hex) && map.terrain_at(*hex) == Terrain::Water;
            let water: Vec<Point> =
                sides().flat_map(|side| side.hex.neighbours()).filter(is_wet).map(centre).collect();
            chains.iter_mut().for_each(|chain| run_into(&water, chain));
        }
        let lines: Vec<BezPath> = chains.iter().map(|chain| curves::along_hexsides(chain)).collect();
        inks.iter().map(move |&ink| Layer::of(ink, lines.clone()))
    };
    ObstacleKind::iter().flat_map(drawn).collect()
}

/// A gap between a creek and the smoothed bank of its river would look like a way across.
fn run_into(water: &[Point], chain: &mut Vec<Point>) {
    for _ in 0..2 {
        let mouth = chain.last().and_then(|end| water.iter().find(|hex| hex.distance(*end) < 21.0));
        chain.extend(mouth);
        chain.reverse();
    }
}
