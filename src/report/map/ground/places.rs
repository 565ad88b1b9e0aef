//! The names on the ground: landmarks, roads and streams.

use adjutant_rules::model::{
    map::{Landmark, Map, ObstacleKind, Terrain},
    text,
};
use kurbo::{BezPath, Point, Vec2};

use super::roads::Roads;
use crate::report::map::{
    curves,
    grid::{self, ROW, centre},
    ink::Lettering,
    scene::{Details, Label, Piece, Thing},
    sign::Sign,
};

const BUILDINGS: [&str; 14] = [
    "house", "farm", "church", "mill", "kiln", "tavern", "school", "barn", "depot", "station", "store",
    "seminary", "chapel", "college",
];
const CROSSINGS: [&str; 3] = ["bridge", "ford", "ferry"];
/// A map with more landmarks than this names its buildings only from nearer, or the ground could not be seen.
const UNCROWDED: usize = 50;
/// A road's name may stand at every so many units along it.
const BETWEEN_SPOTS: f64 = 4.0 * ROW;
const MOST_SPOTS: usize = 24;
/// After the names of commands, and before those of regiments.
const RANK: u8 = 50;

pub fn of(map: &Map, roads: &Roads) -> Vec<Thing> {
    let mut lines: Vec<(&String, Lettering, Vec<BezPath>)> = Vec::new();
    let named_roads = map
        .roads
        .iter()
        .zip(&roads.lines)
        .map(|(road, (_, line))| (&road.name, Lettering::Road, vec![line.clone()]));
    let obstacles = map.obstacles.iter().filter(|obstacle| obstacle.name.is_some()).map(|obstacle| {
        let is_water = matches!(obstacle.kind, ObstacleKind::Stream | ObstacleKind::Creek);
        let chains = grid::chains(obstacle.along.iter().copied());
        let lettering = if is_water { Lettering::Water } else { Lettering::Road };
        (&obstacle.name, lettering, chains.iter().map(|chain| curves::along_hexsides(chain)).collect())
    });
    for (name, lettering, paths) in named_roads.chain(obstacles) {
        let Some(name) = name else { continue };
        match lines.iter_mut().find(|(known, ..)| *known == name) {
            Some((.., pieces)) => pieces.extend(paths),
            None => lines.push((name, lettering, paths)),
        }
    }
    let landmarks =
        map.landmarks.iter().map(|one| landmark(one, map, lines.iter().any(|(name, ..)| **name == one.name)));
    landmarks.chain(lines.iter().map(|(name, lettering, paths)| line(name, *lettering, paths))).collect()
}

pub fn is_unnamed_from_afar(name: &str, map: &Map) -> bool {
    map.landmarks.len() > UNCROWDED && BUILDINGS.contains(&text::last_word(name).to_lowercase().as_str())
}

/// One that only labels a road or stream leaves its name to that.
fn landmark(landmark: &Landmark, map: &Map, labels_a_line: bool) -> Thing {
    let (name, at) = (text::one_line(&landmark.name), centre(landmark.hex));
    let last_word = text::last_word(&name).to_lowercase();
    let is_a_river = map.terrain_at(landmark.hex) == Terrain::Water
        && ["river", "creek", "lake", "pond", "run"].contains(&last_word.as_str());
    let (sign, lettering) = match landmark.radius {
        _ if is_a_river => (None, Lettering::Water),
        _ if BUILDINGS.contains(&last_word.as_str()) => (Some(Sign::House), Lettering::Place),
        Some(1..) => (None, Lettering::Area),
        _ => (Some(Sign::Spot), Lettering::Place),
    };
    let details = match sign {
        // A long name is a fine point, and would crowd out several others.
        _ if name.chars().count() > 26 => Details::CLOSE,
        Some(Sign::House) if is_unnamed_from_afar(&name, map) => Details::BRIGADES.and_nearer(),
        _ => Details::ALL,
    };
    let rank = match sign {
        _ if CROSSINGS.contains(&last_word.as_str()) => RANK - 1,
        Some(Sign::Spot) => RANK + 2,
        _ => RANK,
    };
    let mut label = Label { details, ..Label::new(name.clone(), lettering, at, rank) };
    if sign.is_none() {
        label.reach = Vec2::ZERO;
    }
    let also =
        (!landmark.aliases.is_empty()).then(|| format!(", also called {}", text::listed(&landmark.aliases)));
    Thing {
        about: format!("{name}{}.", also.unwrap_or_default()),
        name,
        aliases: landmark.aliases.clone(),
        hex: Some(landmark.hex),
        pieces: sign.filter(|_| !labels_a_line).map(|sign| Piece::new(sign, at)).into_iter().collect(),
        labels: (!labels_a_line).then_some(label).into_iter().collect(),
        ..Thing::default()
    }
}

fn line(name: &str, lettering: Lettering, paths: &[BezPath]) -> Thing {
    let mut spots: Vec<(Point, f64)> = paths.iter().flat_map(spots_along).collect();
    spots = spots.iter().copied().step_by(spots.len().div_ceil(MOST_SPOTS).max(1)).collect();
    let middle = spots.get(spots.len() / 2).map_or(Point::ZERO, |(at, _)| *at);
    spots.sort_by(|one, other| one.0.distance(middle).total_cmp(&other.0.distance(middle)));
    let name = text::one_line(name);
    let label = Label {
        spots,
        reach: Vec2::new(5.0, 5.0),
        away: -90.0,
        ..Label::new(name.clone(), lettering, middle, RANK + 1)
    };
    Thing { about: format!("{name}."), name, labels: vec![label], ..Thing::default() }
}

/// Each with a slant that is never upside down.
fn spots_along(path: &BezPath) -> Vec<(Point, f64)> {
    let mut points: Vec<Point> = Vec::new();
    kurbo::flatten(path, 2.0, |element| {
        let Some(to) = element.end_point() else { return };
        let from = points.last().copied().unwrap_or(to);
        let steps = (from.distance(to) / ROW).ceil().max(1.0);
        points.extend((1..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)));
    });
    let (mut spots, mut from) = (Vec::new(), points.first().copied().unwrap_or_default());
    let spot = |from: Point, to: Point| {
        (from.midpoint(to), ((to.y - from.y) / (to.x - from.x + 0.001)).atan().to_degrees())
    };
    for &to in &points {
        if from.distance(to) >= BETWEEN_SPOTS {
            spots.push(spot(from, to));
            from = to;
        }
    }
    spots.extend(points.last().filter(|_| spots.is_empty()).map(|&to| spot(from, to)));
    spots
}
