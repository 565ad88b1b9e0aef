//! Places that are found by the map alone, for writers and for the battlefield.

use crate::model::map::{Heading, Hex, Map, Place};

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
