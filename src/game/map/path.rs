//! The cheapest way across the map for an officer on horseback.

use std::collections::BTreeMap;

use pathfinding::prelude::astar;

use super::{Hex, Map};
use crate::game::rules::RouteRules;

pub struct Ground<'a> {
    map: &'a Map,
    rules: &'a RouteRules,
    road_steps: BTreeMap<(Hex, Hex), u32>,
}

impl<'a> Ground<'a> {
    pub fn new(map: &'a Map, rules: &'a RouteRules) -> Self {
        let mut road_steps = BTreeMap::new();
        for road in &map.roads {
            let Some(cost) = rules.roads.get(&road.kind).map(|&cost| u32::from(cost)) else { continue };
            for pair in road.hexes().windows(2) {
                for step in [(pair[0], pair[1]), (pair[1], pair[0])] {
                    road_steps.entry(step).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
                }
            }
        }
        Self { map, rules, road_steps }
    }

    fn step_cost(&self, from: Hex, to: Hex) -> Option<u32> {
        if !self.map.contains(to) {
            return None;
        }
        let across = self.rules.terrain.get(&self.map.terrain_at(to)).map(|&cost| u32::from(cost));
        across.into_iter().chain(self.road_steps.get(&(from, to)).copied()).min()
    }

    pub fn can_enter(&self, hex: Hex) -> bool {
        hex.neighbours().iter().any(|&from| self.step_cost(from, hex).is_some())
    }

    /// Each hex on the way with its cost, without the first; `None` if there is no way.
    pub fn way(&self, from: Hex, to: Hex) -> Option<Vec<(Hex, u32)>> {
        let hexes: Vec<Hex> = if from == to || self.map.terrain.is_empty() && self.road_steps.is_empty() {
            let straight: Vec<Hex> = std::iter::once(from).chain(from.line_to(to)).collect();
            // Along the top or bottom edge a straight line can dip off the map.
            if straight.iter().all(|&hex| self.map.contains(hex)) { straight } else { self.search(from, to)? }
        } else {
            self.search(from, to)?
        };
        hexes.windows(2).map(|pair| Some((pair[1], self.step_cost(pair[0], pair[1])?))).collect()
    }

    fn search(&self, from: Hex, to: Hex) -> Option<Vec<Hex>> {
        if !self.can_enter(to) {
            return None;
        }
        let costs = self.rules.terrain.values().chain(self.rules.roads.values());
        let least = costs.min().map_or(1, |&cost| u32::from(cost));
        let onward = |&here: &Hex| {
            let around = here.neighbours().into_iter();
            around.filter_map(move |next| Some((next, self.step_cost(here, next)?)))
        };
        astar(&from, onward, |here| here.distance(to) * least, |&here| here == to).map(|(hexes, _)| hexes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{
        map::{Road, RoadKind},
        rules::Rules,
    };

    #[test]
    fn a_river_is_crossed_only_where_a_road_crosses_it() {
        let terrain = ["..w..", "..w..", "..w.."].map(String::from).to_vec();
        let mut map = Map { terrain, ..Map::blank(5, 3) };
        let rules = Rules::standard().route;
        assert_eq!(Ground::new(&map, &rules).way(Hex(1, 0), Hex(3, 0)), None);

        map.roads.push(Road {
            name: None,
            aliases: vec![],
            kind: RoadKind::Road,
            through: vec![Hex(1, 2), Hex(2, 2), Hex(3, 2)],
        });
        let way = Ground::new(&map, &rules).way(Hex(1, 1), Hex(3, 1)).unwrap();
        assert_eq!(way, [(Hex(1, 2), 2), (Hex(2, 2), 1), (Hex(3, 2), 1), (Hex(3, 1), 2)]);
    }

    #[test]
    fn a_ride_along_the_edge_stays_on_the_map() {
        let map = Map::blank(9, 2);
        let rules = Rules::standard().route;
        for (from, to) in [(Hex(1, 0), Hex(7, 0)), (Hex(0, 1), Hex(8, 1))] {
            let way = Ground::new(&map, &rules).way(from, to).unwrap();
            assert_eq!(way.len() as u32, from.distance(to));
        }
    }
}
