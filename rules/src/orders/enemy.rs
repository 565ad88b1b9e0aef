//! Pointing at a known enemy without naming his hex. The read-back and the reader must agree on it.

use crate::{
    model::{
        forces::Arm,
        map::{Compass, Hex, Map, YARDS_IN_A_HEX, round_yards},
    },
    state::knowledge::View,
};

/// An enemy is at a place if he is within so many hexes of it.
const AT: u32 = 3;

pub fn anchor(place: &str, view: &View, map: &Map) -> Option<Hex> {
    map.place(place).map(|place| place.nearest_to(view.own.hex))
}

/// The hexes of the known enemies at a point, nearest first. Eight directions are coarse, so a far point is wide.
pub fn near(
    view: &View,
    anchor: Hex,
    direction: Option<Compass>,
    yards: Option<u32>,
    arm: Option<Arm>,
) -> Vec<Hex> {
    let hexes = yards.map_or(direction.map_or(0, |_| AT), |yards| yards / YARDS_IN_A_HEX);
    let point = direction.map_or(anchor, |direction| anchor.stepped(direction.into(), hexes.into(), 0));
    let foes = view.foes.iter().filter(|foe| arm.is_none() || foe.arm == arm);
    let mut near: Vec<Hex> =
        foes.map(|foe| foe.hex).filter(|hex| hex.distance(point) <= AT + hexes * 2 / 3).collect();
    near.sort_by_key(|&hex| (hex.distance(point), hex));
    near.dedup();
    near
}

/// "The enemy at Round Forest", or "the enemy's 2nd force 500 yards west of Round Forest".
pub fn in_words(enemy: Hex, view: &View, map: &Map) -> String {
    let landmark = map.landmarks.iter().min_by_key(|landmark| landmark.hex.distance(enemy));
    let named =
        landmark.and_then(|landmark| Some((landmark.name.as_str(), anchor(&landmark.name, view, map)?)));
    let (name, from) = named.unwrap_or(("me", view.own.hex));
    let hexes = Some(from.distance(enemy)).filter(|&hexes| hexes > 1 || named.is_none());
    let (direction, yards) = (hexes.map(|_| from.bearing_to(enemy)), hexes.map(round_yards));
    let which = match near(view, from, direction, yards, None).iter().position(|&hex| hex == enemy) {
        None | Some(0) => String::new(),
        Some(1) => "'s 2nd force".to_owned(),
        Some(2) => "'s 3rd force".to_owned(),
        Some(place) => format!("'s {}th force", place + 1),
    };
    let offset = yards
        .zip(direction)
        .map_or("at".to_owned(), |(yards, direction)| format!("{yards} yards {direction} of"));
    format!("the enemy{which} {offset} {name}")
}
