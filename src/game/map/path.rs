//! What it costs to cross the ground, and the cheapest way across it.

use std::collections::BTreeMap;

use pathfinding::prelude::astar;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Direction, Hex, Hexside, Map, ObstacleKind, RoadKind, Terrain};

/// Movement points for one kind of troops. A terrain or obstacle that is not listed is barred, except along a road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    pub terrain: BTreeMap<Terrain, u8>,
    /// Instead of the terrain's cost, and of any obstacle's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub roads: BTreeMap<RoadKind, u8>,
    pub obstacles: BTreeMap<ObstacleKind, u8>,
    /// For each level up.
    pub climb: u8,
}

impl Costs {
    pub fn least(&self) -> u32 {
        self.terrain.values().chain(self.roads.values()).min().map_or(1, |&cost| cost.into())
    }
}

/// A bit for each kind of road and of obstacle on one side of a hex.
#[derive(Clone, Copy, Default)]
struct Features {
    roads: u8,
    obstacles: u8,
}

/// The map with its roads and obstacles laid out by hexside.
pub struct Ground<'a> {
    pub map: &'a Map,
    sides: Vec<[Features; 6]>,
}

impl<'a> Ground<'a> {
    pub fn new(map: &'a Map) -> Self {
        let is_bare = map.roads.is_empty() && map.obstacles.is_empty();
        let cells = if is_bare { 0 } else { map.width as usize * map.height as usize };
        let mut ground = Self { map, sides: vec![Default::default(); cells] };
        for road in &map.roads {
            for pair in road.hexes().windows(2) {
                let side = Hexside { hex: pair[0], side: pair[0].side_toward(pair[1]) };
                ground.mark(side, |features| features.roads |= 1 << road.kind as u8);
            }
        }
        for obstacle in &map.obstacles {
            for &side in &obstacle.along {
                ground.mark(side, |features| features.obstacles |= 1 << obstacle.kind as u8);
            }
        }
        ground
    }

    fn mark(&mut self, side: Hexside, mark: impl Fn(&mut Features)) {
        for Hexside { hex, side } in [side, side.seen_from_beyond()] {
            if let Some(cell) = self.map.cell(hex) {
                mark(&mut self.sides[cell][side as usize]);
            }
        }
    }

    fn features(&self, hex: Hex, side: Direction) -> Features {
        self.map
            .cell(hex)
            .and_then(|cell| self.sides.get(cell))
            .map(|sides| sides[side as usize])
            .unwrap_or_default()
    }

    /// What it costs to leave a hex by one side; `None` if that is barred.
    pub fn cost(&self, from: Hex, side: Direction, costs: &Costs) -> Option<u32> {
        let (to, features) = (from.beyond(side), self.features(from, side));
        if !self.map.contains(to) {
            return None;
        }
        let mut across = costs.terrain.get(&self.map.terrain_at(to)).map(|&cost| u32::from(cost));
        for kind in ObstacleKind::iter().filter(|&kind| features.obstacles & (1 << kind as u8) != 0) {
            across = across.zip(costs.obstacles.get(&kind)).map(|(cost, &more)| cost + u32::from(more));
        }
        let roads = costs.roads.iter().filter(|&(&kind, _)| features.roads & (1 << kind as u8) != 0);
        let levels = self.map.height_at(to).saturating_sub(self.map.height_at(from));
        Some(
            roads.map(|(_, &cost)| cost.into()).chain(across).min()?
                + u32::from(levels) * u32::from(costs.climb),
        )
    }

    pub fn roads_from(&self, hex: Hex) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&side| self.features(hex, side).roads != 0)
    }

    /// Whether a road leaves by that side over a creek, or onto or off water.
    pub fn is_crossing(&self, from: Hex, side: Direction) -> bool {
        let features = self.features(from, side);
        let is_wet =
            || [from, from.beyond(side)].iter().any(|&hex| self.map.terrain_at(hex) == Terrain::Water);
        features.roads != 0 && (features.obstacles & (1 << ObstacleKind::Creek as u8) != 0 || is_wet())
    }

    pub fn can_enter(&self, hex: Hex, costs: &Costs) -> bool {
        Direction::ALL.iter().any(|&side| self.cost(hex.beyond(side), side.opposite(), costs).is_some())
    }

    /// Each hex on the way with its cost, without the first; `None` if there is no way.
    pub fn way(&self, from: Hex, to: Hex, costs: &Costs) -> Option<Vec<(Hex, u32)>> {
        let is_featureless = !self.map.has_ground() && self.sides.is_empty();
        let straight =
            (from == to || is_featureless).then(|| std::iter::once(from).chain(from.line_to(to)).collect());
        // Along the top or bottom edge a straight line can dip off the map.
        let straight = straight.filter(|hexes: &Vec<Hex>| hexes.iter().all(|&hex| self.map.contains(hex)));
        let step = |pair: &[Hex]| Some((pair[1], self.cost(pair[0], pair[0].side_toward(pair[1]), costs)?));
        straight.or_else(|| self.search(from, to, costs))?.windows(2).map(step).collect()
    }

    fn search(&self, from: Hex, to: Hex, costs: &Costs) -> Option<Vec<Hex>> {
        if !self.can_enter(to, costs) {
            return None;
        }
        let least = costs.least();
        let onward = |&here: &Hex| {
            Direction::ALL
                .into_iter()
                .filter_map(move |side| Some((here.beyond(side), self.cost(here, side, costs)?)))
        };
        astar(&from, onward, |here| here.distance(to) * least, |&here| here == to).map(|(hexes, _)| hexes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{
        map::{Obstacle, Road},
        rules::Rules,
    };

    fn ride(map: &Map, from: Hex, to: Hex) -> Option<Vec<(Hex, u32)>> {
        Ground::new(map).way(from, to, &Rules::standard().movement.cavalry)
    }

    fn road(through: Vec<Hex>) -> Road {
        Road { name: None, aliases: vec![], kind: RoadKind::Road, through }
    }

    #[test]
    fn a_river_is_crossed_only_where_a_road_crosses_it() {
        let mut map =
            Map { terrain: ["..w..", "..w..", "..w.."].map(String::from).to_vec(), ..Map::blank(5, 3) };
        assert_eq!(ride(&map, Hex(1, 0), Hex(3, 0)), None);

        map.roads.push(road(vec![Hex(1, 2), Hex(2, 2), Hex(3, 2)]));
        let way = ride(&map, Hex(1, 1), Hex(3, 1)).unwrap();
        assert_eq!(way, [(Hex(1, 2), 2), (Hex(2, 2), 1), (Hex(3, 2), 1), (Hex(3, 1), 2)]);
    }

    #[test]
    fn obstacles_and_climbs_add_their_cost_and_a_creek_needs_a_bridge() {
        let across = |kind, side: &str| Obstacle {
            name: None,
            aliases: vec![],
            kind,
            along: vec![side.parse().unwrap()],
        };
        let mut map = Map { elevation: ["0", "0", "2", "0"].map(String::from).to_vec(), ..Map::blank(1, 4) };
        map.obstacles = vec![across(ObstacleKind::Embankment, "0,1 N"), across(ObstacleKind::Creek, "0,2 S")];
        assert_eq!(ride(&map, Hex(0, 0), Hex(0, 2)).unwrap(), [(Hex(0, 1), 5), (Hex(0, 2), 6)]);
        assert_eq!(ride(&map, Hex(0, 3), Hex(0, 2)), None);

        map.roads.push(road(vec![Hex(0, 2), Hex(0, 3)]));
        assert_eq!(ride(&map, Hex(0, 2), Hex(0, 3)).unwrap(), [(Hex(0, 3), 1)]);
    }

    #[test]
    fn a_ride_along_the_edge_stays_on_the_map() {
        for row in [0, 1] {
            let way = ride(&Map::blank(9, 2), Hex(row, row), Hex(8 - row, row)).unwrap();
            assert!(way.len() == 8 - 2 * row as usize && way.iter().all(|(hex, _)| (0..2).contains(&hex.1)));
        }
    }
}
