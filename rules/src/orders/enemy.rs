//! Pointing at a known enemy without naming his hex. The read-back and the reader must agree on it.

use super::places;
use crate::{
    model::map::{Compass, Hex, Map, YARDS_IN_A_HEX, round_yards},
    state::view::View,
};

/// An enemy is at a place if he is within so many hexes of it.
const AT: u32 = 3;

/// "The enemy's 2nd force, 500 yards west of Round Forest".
pub struct Pointer<'a> {
    /// With none, he is placed from the writer.
    pub landmark: Option<&'a str>,
    /// In yards. With none, he is at the landmark.
    pub offset: Option<(u32, Compass)>,
    /// How many known enemies fit those words better.
    pub nearer: usize,
}

impl<'a> Pointer<'a> {
    pub fn to(enemy: Hex, view: &View, map: &'a Map) -> Self {
        let landmark = map.landmarks.iter().min_by_key(|landmark| landmark.hex.distance(enemy));
        let named = landmark.and_then(|landmark| {
            Some((landmark.name.as_str(), places::named(&landmark.name, view.own.hex, map)?))
        });
        let from = named.map_or(view.own.hex, |(_, hex)| hex);
        let hexes = Some(from.distance(enemy)).filter(|&hexes| hexes > 1 || named.is_none());
        let (direction, yards) = (hexes.map(|_| from.bearing_to(enemy)), hexes.map(round_yards));
        Self {
            landmark: named.map(|(name, _)| name),
            offset: yards.zip(direction),
            nearer: near(view, from, direction, yards).iter().position(|&hex| hex == enemy).unwrap_or(0),
        }
    }
}

/// The hexes of the known enemies at a point, nearest first. Eight directions are coarse, so a far point is wide.
pub(super) fn near(view: &View, anchor: Hex, direction: Option<Compass>, yards: Option<u32>) -> Vec<Hex> {
    let hexes = yards.map_or(direction.map_or(0, |_| AT), |yards| yards / YARDS_IN_A_HEX);
    let point = direction.map_or(anchor, |direction| anchor.stepped(direction.into(), hexes.into(), 0));
    let foes = view.foes.iter();
    let mut near: Vec<Hex> =
        foes.map(|foe| foe.hex).filter(|hex| hex.distance(point) <= AT + hexes * 2 / 3).collect();
    near.sort_by_key(|&hex| (hex.distance(point), hex));
    near.dedup();
    near
}
