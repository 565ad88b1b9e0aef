//! What it costs to cross the ground, and the cheapest way across it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Direction, Hex, Hexside, Map, ObstacleKind, RoadKind, Terrain, search};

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

    fn to_enter(&self, terrain: Terrain, features: Features) -> Option<u32> {
        let mut across = self.terrain.get(&terrain).map(|&cost| u32::from(cost));
        for kind in ObstacleKind::iter().filter(|&kind| features.obstacles & (1 << kind as u8) != 0) {
            across = across.zip(self.obstacles.get(&kind)).map(|(cost, &more)| cost + u32::from(more));
        }
        let roads = self.roads.iter().filter(|&(&kind, _)| features.roads & (1 << kind as u8) != 0);
        roads.map(|(_, &cost)| cost.into()).chain(across).min()
    }
}

/// A bit for each kind of road and of obstacle on one side of a hex.
#[derive(Clone, Copy, Default, PartialEq)]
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
        let to = Some(from.beyond(side)).filter(|&to| self.map.contains(to))?;
        Some(
            costs.to_enter(self.map.terrain_at(to), self.features(from, side))? + self.climb(from, to, costs),
        )
    }

    fn climb(&self, from: Hex, to: Hex, costs: &Costs) -> u32 {
        u32::from(self.map.height_at(to).saturating_sub(self.map.height_at(from))) * u32::from(costs.climb)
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

    /// Whether that side has something to fight behind.
    pub fn is_walled(&self, hex: Hex, side: Direction) -> bool {
        let kinds = [ObstacleKind::Wall, ObstacleKind::Embankment, ObstacleKind::Cut];
        kinds.into_iter().any(|kind| self.features(hex, side).obstacles & (1 << kind as u8) != 0)
    }

    pub fn can_enter(&self, hex: Hex, costs: &Costs) -> bool {
        Direction::ALL.iter().any(|&side| self.cost(hex.beyond(side), side.opposite(), costs).is_some())
    }

    /// Each hex on the way with its cost, without the first; `None` if there is no way.
    pub fn way(&self, from: Hex, to: Hex, costs: &Costs) -> Option<Vec<(Hex, u32)>> {
        self.way_counted(from, to, costs, &mut 0)
    }

    /// The same, and adds to `effort` the hexes that were searched.
    pub fn way_counted(
        &self,
        from: Hex,
        to: Hex,
        costs: &Costs,
        effort: &mut usize,
    ) -> Option<Vec<(Hex, u32)>> {
        let is_featureless = !self.map.has_ground() && self.sides.is_empty();
        let straight =
            (from == to || is_featureless).then(|| std::iter::once(from).chain(from.line_to(to)).collect());
        // Along the top or bottom edge a straight line can dip off the map.
        let straight = straight.filter(|hexes: &Vec<Hex>| hexes.iter().all(|&hex| self.map.contains(hex)));
        let step = |pair: &[Hex]| Some((pair[1], self.cost(pair[0], pair[0].side_toward(pair[1]), costs)?));
        straight.or_else(|| self.search(from, to, costs, effort))?.windows(2).map(step).collect()
    }

    fn search(&self, from: Hex, to: Hex, costs: &Costs, effort: &mut usize) -> Option<Vec<Hex>> {
        if !self.can_enter(to, costs) {
            return None;
        }
        // Most hexsides are bare, and these are looked up by the terrain's letter.
        let mut over_a_bare_side = [None; 128];
        for terrain in Terrain::iter() {
            over_a_bare_side[terrain as usize] = costs.to_enter(terrain, Features::default());
        }
        let cost = |here: Hex, side: Direction, next: Hex| {
            let (terrain, features) = (self.map.terrain_at(next), self.features(here, side));
            let is_bare = features == Features::default();
            let entering =
                if is_bare { over_a_bare_side[terrain as usize] } else { costs.to_enter(terrain, features) };
            Some(entering? + self.climb(here, next, costs))
        };
        search::cheapest(self.map, [from, to], costs.least(), cost, effort)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{
        figures::Rules,
        map::{Obstacle, Road},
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
    fn on_rough_country_the_way_is_the_one_that_a_general_search_finds() {
        let rows = |letters: &str, grain: usize| {
            let letter = |n: usize| char::from(letters.as_bytes()[n * n / grain % letters.len()]);
            (0..20).map(|row| (0..30).map(|column| letter(row * 30 + column)).collect()).collect()
        };
        let roads = vec![road(vec![Hex(0, 3), Hex(29, 15)])];
        let map =
            Map { terrain: rows("..fw.dos.wr", 7), elevation: rows("0012", 13), roads, ..Map::blank(30, 20) };
        let (ground, costs) = (Ground::new(&map), &Rules::standard().movement.cavalry);
        let mut found = 0;
        for (from, to) in (0..200).map(|n| (Hex(n * 7 % 30, n % 20), Hex(n * 11 % 29, n * 3 % 19))) {
            let onward = |&here: &Hex| {
                let step = |side| Some((here.beyond(side), ground.cost(here, side, costs)?));
                Direction::ALL.into_iter().filter_map(step).collect::<Vec<_>>()
            };
            let general =
                pathfinding::prelude::astar(&from, onward, |here| here.distance(to), |&here| here == to);
            let mut effort = 0;
            assert_eq!(
                ground.search(from, to, costs, &mut effort),
                general.as_ref().map(|way| way.0.clone())
            );
            assert!(effort <= 600);
            found += usize::from(general.is_some());
        }
        assert!((100..200).contains(&found), "{found}");
    }

    #[test]
    fn a_ride_along_the_edge_stays_on_the_map() {
        for row in [0, 1] {
            let way = ride(&Map::blank(9, 2), Hex(row, row), Hex(8 - row, row)).unwrap();
            assert!(way.len() == 8 - 2 * row as usize && way.iter().all(|(hex, _)| (0..2).contains(&hex.1)));
        }
    }
}
