//! Places that are found by the map alone, for writers and for the battlefield.

use crate::model::{
    intent::{Goal, MOST_YARDS, Point},
    map::{Heading, Hex, Map, Place, round_yards},
};

/// How much of a road or stream shows which way it runs.
const STRETCH: u32 = 4;

/// Of a road or stream, the hex that is nearest. None, if the map has lost the name.
pub(crate) fn named(name: &str, here: Hex, map: &Map) -> Option<Hex> {
    map.place(name).map(|place| place.nearest_to(here))
}

/// The hex of each that is nearest to the other. Of several such pairs, the one that is nearest to `here`.
pub(crate) fn closest(one: &str, other: &str, here: Hex, map: &Map) -> Option<[Hex; 2]> {
    let (one, other) = (map.place(one)?, map.place(other)?);
    let pairs = one.hexes.iter().map(|&hex| [hex, other.nearest_to(hex)]);
    pairs.min_by_key(|[own, its]| (own.distance(*its), own.distance(here)))
}

/// One of the two ways in which a road or stream runs near a hex. None for a mere point.
pub(crate) fn run(place: &Place<'_>, near: Hex) -> Option<Heading> {
    let at = place.nearest_to(near);
    let stretch = || place.hexes.iter().copied().filter(move |hex| hex.distance(at) <= STRETCH);
    let pairs = stretch().flat_map(|one| stretch().map(move |other| (one, other)));
    let length = |&(one, other): &(Hex, Hex)| {
        let ((x1, y1), (x2, y2)) = (one.centre(), other.centre());
        (x2 - x1).pow(2) + (y2 - y1).pow(2)
    };
    let (one, other) = pairs.max_by_key(length).filter(|(one, other)| one != other)?;
    Some(Heading::between(one, other))
}

/// A hex as a written order must give it: by a landmark, or with none, from where its reader stands.
pub(crate) fn point_out(hex: Hex, reader: Hex, map: &Map) -> Option<Goal> {
    let off = |from: Hex| (from.bearing_to(hex), from.distance(hex));
    let miss = |from: Hex| from.stepped(off(from).0.into(), off(from).1.into(), 0).distance(hex);
    // A stream's name would lead to whichever stretch of it is nearest.
    let is_a_stream = |name: &String| map.obstacles.iter().any(|stream| stream.name.as_ref() == Some(name));
    let points = map.landmarks.iter().filter(|landmark| !is_a_stream(&landmark.name));
    let landmark = points.min_by_key(|landmark| landmark.hex.distance(hex) + 4 * miss(landmark.hex));
    let from = landmark.map(|landmark| Point::Named(landmark.name.clone()));
    match off(landmark.map_or(reader, |landmark| landmark.hex)) {
        (_, 0 | 1) => from.map(Goal::At),
        (direction, hexes) => {
            Some(Goal::Off { from, direction, yards: Some(round_yards(hexes).min(MOST_YARDS)) })
        }
    }
}
