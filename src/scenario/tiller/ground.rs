//! A map as the game keeps it, with a mask of sides for each hex, made into roads and obstacles.

use std::collections::BTreeSet;

use adjutant_rules::model::map::{
    Direction, Hex, Hexside, Landmark, Map, Obstacle, ObstacleKind, Road, RoadKind, Terrain,
};

use super::scn::Bridge;
use crate::scenario::{File, notes::Notes};

/// The layers, in the file's order.
const ROADS: [RoadKind; 4] = [RoadKind::Trail, RoadKind::Road, RoadKind::Pike, RoadKind::Railway];
const OBSTACLES: [ObstacleKind; 6] = [
    ObstacleKind::Stream,
    ObstacleKind::Creek,
    ObstacleKind::Fence,
    ObstacleKind::Wall,
    ObstacleKind::Embankment,
    ObstacleKind::Cut,
];
const TRAILS: usize = 0;
const CREEKS: usize = 5;
/// Each hexside is marked twice.
const MOST_MARKS: u32 = 2_000_000;

pub struct Ground {
    /// The size, terrain and elevation.
    pub map: Map,
    /// Row after row; empty where the map has no such layer.
    pub layers: [Vec<u8>; ROADS.len() + OBSTACLES.len()],
    pub labels: Vec<Label>,
}

pub struct Label {
    pub hex: Hex,
    pub name: String,
}

impl Label {
    pub fn counted_from(&self, corner: Hex) -> Hex {
        Hex(self.hex.0.saturating_sub(corner.0), self.hex.1.saturating_sub(corner.1))
    }
}

impl Ground {
    pub fn on(map: Map) -> Self {
        Self { map, layers: Default::default(), labels: Vec::new() }
    }

    /// Takes the part of `all` that starts at `corner`. A column beyond its edge is open, level ground.
    pub fn copy(&mut self, all: Self, corner: Hex) {
        let (top, height) = (corner.1 as usize, self.map.height as usize);
        let (left, width) = (corner.0 as usize, self.map.width as usize);
        let cut = |row: &[u8], plain: u8| -> Vec<u8> {
            row.iter().copied().chain(std::iter::repeat(plain)).skip(left).take(width).collect()
        };
        let part = |rows: &[String], plain| {
            let letters =
                |row: &String| cut(row.as_bytes(), plain).into_iter().map(char::from).collect::<String>();
            rows.iter().skip(top).take(height).map(letters).collect()
        };
        (self.map.terrain, self.map.elevation) =
            (part(&all.map.terrain, b'.'), part(&all.map.elevation, b'0'));
        self.layers = all.layers.map(|masks| {
            masks.chunks(all.map.width as usize).skip(top).take(height).flat_map(|row| cut(row, 0)).collect()
        });
        let moved = all.labels.into_iter().map(|label| Label { hex: label.counted_from(corner), ..label });
        self.labels = moved.filter(|label| self.map.contains(label.hex)).collect();
    }

    /// A mark in either hex will do.
    fn has(&self, layer: usize, side: Hexside) -> bool {
        let is_marked = |Hexside { hex, side }| {
            let mask = self.map.cell(hex).and_then(|place| self.layers[layer].get(place));
            mask.is_some_and(|mask| mask & 1 << side as u8 != 0)
        };
        is_marked(side) || is_marked(side.seen_from_beyond())
    }

    fn mark(&mut self, layer: usize, side: Hexside, is_there: bool) {
        self.layers[layer].resize((self.map.width * self.map.height) as usize, 0);
        for Hexside { hex, side } in [side, side.seen_from_beyond()] {
            if let Some(place) = self.map.cell(hex) {
                let mask = &mut self.layers[layer][place];
                *mask = *mask & !(1 << side as u8) | u8::from(is_there) << side as u8;
            }
        }
    }

    fn is_wet(&self, side: Hexside) -> bool {
        let banks = [side.hex, side.seen_from_beyond().hex];
        banks.iter().all(|&hex| self.map.contains(hex))
            && (self.has(CREEKS, side) || banks.iter().any(|&hex| self.map.terrain_at(hex) == Terrain::Water))
    }

    /// A road across water is our bridge, so one that carries no road is given a trail.
    pub fn bridge(&mut self, bridges: &[Bridge], file: &File, notes: &mut Notes) {
        // A side may be written as a mask or counted from 0; the way that finds more water is right.
        let ways: [fn(i32, Direction) -> bool; 2] =
            [|n, side| n == side as i32, |n, side| n == 1 << side as i32];
        let sides = |way: fn(i32, Direction) -> bool| -> Vec<(&Bridge, Hexside)> {
            let side = |bridge: &Bridge| Direction::ALL.into_iter().find(|&side| way(bridge.side, side));
            let all = bridges
                .iter()
                .filter_map(|bridge| Some((bridge, Hexside { hex: bridge.hex, side: side(bridge)? })));
            all.filter(|(_, side)| self.is_wet(*side)).collect()
        };
        for (bridge, side) in ways.map(sides).into_iter().max_by_key(Vec::len).unwrap_or_default() {
            let has_road = |layer: usize| ROADS[layer] != RoadKind::Railway && self.has(layer, side);
            let has_road = (0..ROADS.len()).any(has_road);
            if bridge.strength > 0 && !has_road {
                self.mark(TRAILS, side, true);
            } else if bridge.strength <= 0 && has_road {
                let why =
                    format!("the bridge at {side} has no strength left, but its road still crosses there");
                notes.warn(file.at(bridge.line, why));
            }
        }
    }

    pub fn into_map(mut self, file: &File, notes: &mut Notes) -> Option<Map> {
        if self.layers.iter().flatten().map(|mask| mask.count_ones()).sum::<u32>() > MOST_MARKS {
            return notes.stop(
                file.says(format!("it has roads and obstacles on more than {} hexsides", MOST_MARKS / 2)),
            );
        }
        for (layer, kind) in ROADS.into_iter().enumerate() {
            let road = |through| Road { name: None, aliases: Vec::new(), kind, through };
            let chains = self.chains(layer);
            self.map.roads.extend(chains.into_iter().map(road));
        }
        for (layer, kind) in (ROADS.len()..).zip(OBSTACLES) {
            let mut along = self.marked(layer);
            along.retain(|&side| self.take(layer, side));
            if !along.is_empty() {
                self.map.obstacles.push(Obstacle { name: None, aliases: Vec::new(), kind, along });
            }
        }
        let mut seen = BTreeSet::new();
        for Label { hex: written, name } in self.labels {
            // A label may hang over the edge.
            let hex = self.map.held_within(written);
            if hex.distance(written) > 2 {
                notes.warn(file.says(format!("the place name \"{name}\" lies off the map, and is left out")));
            } else if !name.is_empty() && seen.insert((hex, name.clone())) {
                self.map.landmarks.push(Landmark { radius: None, name, hex, aliases: Vec::new() });
            }
        }
        self.map.faults().into_iter().for_each(|why| notes.fault(file.says(why)));
        Some(self.map)
    }

    fn marked(&self, layer: usize) -> Vec<Hexside> {
        let width = self.map.width as i32;
        let sides = |(place, &mask): (i32, &u8)| {
            let marked = Direction::ALL.into_iter().filter(move |&side| mask & 1 << side as u8 != 0);
            marked.map(move |side| Hexside { hex: Hex(place % width, place / width), side })
        };
        (0..).zip(&self.layers[layer]).flat_map(sides).collect()
    }

    /// Rubs out a hexside, and says whether it was there.
    fn take(&mut self, layer: usize, side: Hexside) -> bool {
        let was_there = self.has(layer, side);
        self.mark(layer, side, false);
        was_there
    }

    /// Every step of a layer, once, in chains that run straight on at a crossroads.
    fn chains(&mut self, layer: usize) -> Vec<Vec<Hex>> {
        let mut chains = Vec::new();
        for side in self.marked(layer) {
            if self.map.contains(side.seen_from_beyond().hex) && self.take(layer, side) {
                let mut chain = self.follow(layer, side.seen_from_beyond());
                chain.reverse();
                chain.extend(self.follow(layer, side));
                chains.push(chain);
            }
        }
        chains
    }

    /// The hexes that the road reaches after it crosses `first`.
    fn follow(&mut self, layer: usize, first: Hexside) -> Vec<Hex> {
        let onward = |crossed: &Hexside| {
            let hex = crossed.seen_from_beyond().hex;
            let ways = [0, 1, -1, 2, -2].map(|turn| Hexside { hex, side: crossed.side.turned(turn) });
            ways.into_iter()
                .find(|&way| self.map.contains(way.seen_from_beyond().hex) && self.take(layer, way))
        };
        std::iter::successors(Some(first), onward).map(|crossed| crossed.seen_from_beyond().hex).collect()
    }
}
