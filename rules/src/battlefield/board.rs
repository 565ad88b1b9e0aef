//! The forces on their ground, kept in step as they move.

use std::{cell::RefCell, collections::BTreeSet, ops::Index};

use pathfinding::prelude::bfs_reach;

use super::stacks::Stacks;
use crate::{
    model::{
        clock::Moment,
        figures::Rules,
        forces::{Arm, Force, Piece, Roster},
        map::{
            Direction, Hex, Map, Terrain,
            path::{Costs, Ground},
        },
    },
    state::sight::Sight,
};

/// A column of the table of costs.
#[derive(Clone, Copy, PartialEq)]
pub enum Going {
    Line,
    Column,
    Mounted,
    Wheeled,
}

#[derive(Clone, Copy)]
pub struct Stride {
    pub cost: u32,
    /// It is onto or over a bridge or ford.
    pub is_crossing: bool,
}

pub struct Board<'a> {
    pub forces: Roster,
    pub rules: &'a Rules,
    pub ground: Ground<'a>,
    pub sight: Sight<'a>,
    has_men: Vec<bool>,
    /// As the board was laid out.
    spent: BTreeSet<Piece>,
    /// Troops only: an officer takes no room and bars no way.
    troops: Stacks,
    /// For each hexside and going, once it is worked out: 1 if barred, else 2 and twice the cost, and 1 for a crossing.
    strides: RefCell<Vec<u16>>,
}

impl Index<Piece> for Board<'_> {
    type Output = Force;

    fn index(&self, piece: Piece) -> &Force {
        &self.forces[piece]
    }
}

impl<'a> Board<'a> {
    pub fn new(forces: Roster, now: Moment, map: &'a Map, rules: &'a Rules) -> Self {
        let has_men = forces.which_are_troops();
        Self {
            troops: Stacks::of(&forces, |piece| has_men[piece]),
            strides: RefCell::new(vec![0; map.width as usize * map.height as usize * 24]),
            spent: rules.combat.bound.spent(&forces),
            ground: Ground::new(map),
            sight: Sight::at(now, map, rules),
            forces,
            rules,
            has_men,
        }
    }

    pub fn map(&self) -> &'a Map {
        self.ground.map
    }

    pub fn is_troops(&self, piece: Piece) -> bool {
        self.has_men[piece]
    }

    pub fn is_spent(&self, piece: Piece) -> bool {
        self.spent.contains(&piece)
    }

    pub fn on_map(&self) -> Vec<Piece> {
        self.forces.pieces().filter(|&piece| !self[piece].position.off_map).collect()
    }

    pub fn put(&mut self, piece: Piece, hex: Hex) {
        if self.is_troops(piece) {
            self.troops.lift(piece, self.forces[piece].position.hex);
            self.troops.put(piece, hex);
        }
        self.forces[piece].position.hex = hex;
    }

    /// Takes it off the board if it has been destroyed.
    pub fn clear_away(&mut self, piece: Piece) {
        if self[piece].position.off_map {
            self.troops.lift(piece, self.forces[piece].position.hex);
        }
    }

    pub fn troops_at(&self, hex: Hex) -> &[Piece] {
        self.troops.at(hex)
    }

    pub fn troops_within(&self, hex: Hex, reach: u32) -> impl Iterator<Item = Piece> {
        self.troops.within(hex, reach).flat_map(|(_, stack)| stack).copied()
    }

    pub fn are_enemies(&self, one: Piece, other: Piece) -> bool {
        self[one].side != self[other].side
    }

    pub fn enemies_within(&self, of: Piece, hex: Hex, reach: u32) -> impl Iterator<Item = Piece> {
        self.troops_within(hex, reach).filter(move |&other| self.are_enemies(of, other))
    }

    /// The enemy troops that any of some friends can see, nearest to the first of them first.
    pub fn seen_by(&self, eyes: &[Piece], reach: u32) -> Vec<Piece> {
        let Some(&first) = eyes.first() else { return Vec::new() };
        let is_seen =
            |&enemy: &Piece| eyes.iter().any(|&eye| self.sight.sees(&self[eye], self[enemy].position.hex));
        let mut seen: Vec<Piece> =
            self.enemies_within(first, self[first].position.hex, reach).filter(is_seen).collect();
        seen.sort_by_key(|&enemy| self[enemy].position.hex.distance(self[first].position.hex));
        seen
    }

    pub fn nearest_seen(&self, piece: Piece) -> Option<Piece> {
        self.sight.nearest_enemy(&self[piece], &self.forces, &self.troops)
    }

    /// The three hexes in front of a formed unit.
    pub fn controls(&self, piece: Piece, hex: Hex) -> bool {
        let force = &self[piece];
        let is_formed = !force.troops.routed && (force.troops.bears_arms() || !force.troops.is_in_column());
        is_formed
            && (-1..=1).any(|turn| force.position.hex.beyond(force.position.front().turned(turn)) == hex)
    }

    pub fn is_in_enemy_zone(&self, of: Piece, hex: Hex) -> bool {
        self.enemies_within(of, hex, 1).any(|enemy| self.controls(enemy, hex))
    }

    /// How it goes when it moves in column, or else deployed.
    pub fn going(&self, piece: Piece, in_column: bool) -> Going {
        match self[piece].troops.arm() {
            _ if !self.is_troops(piece) => Going::Mounted,
            Arm::Infantry if in_column => Going::Column,
            Arm::Infantry => Going::Line,
            Arm::Cavalry => Going::Mounted,
            Arm::Artillery | Arm::HorseArtillery | Arm::Wagons => Going::Wheeled,
        }
    }

    pub fn costs(&self, going: Going) -> &'a Costs {
        let movement = &self.rules.movement;
        [&movement.line, &movement.column, &movement.cavalry, &movement.guns][going as usize]
    }

    /// A step out of a hex of the map; `None` if it is barred.
    pub fn stride(&self, from: Hex, side: Direction, going: Going) -> Option<Stride> {
        let place = ((from.1 as usize * self.map().width as usize + from.0 as usize) * 6 + side as usize) * 4
            + going as usize;
        let mut strides = self.strides.borrow_mut();
        let known = strides.get_mut(place)?;
        if *known == 0 {
            let is_crossing = self.ground.is_crossing(from, side);
            // A line folds into column to cross.
            let costs = self.costs(if is_crossing && going == Going::Line { Going::Column } else { going });
            *known = self
                .ground
                .cost(from, side, costs)
                .map_or(1, |cost| 2 + 2 * cost as u16 + u16::from(is_crossing));
        }
        known.checked_sub(2).map(|packed| Stride { cost: (packed / 2).into(), is_crossing: packed % 2 == 1 })
    }

    /// Nobody halts in a river, but guns may stand on a road through a marsh.
    pub fn can_stand(&self, piece: Piece, hex: Hex) -> bool {
        let terrain = self.map().terrain_at(hex);
        let is_open = self.costs(self.going(piece, true)).terrain.contains_key(&terrain);
        let is_on_a_road = || {
            !matches!(terrain, Terrain::Water | Terrain::Blocked)
                && self.ground.roads_from(hex).next().is_some()
        };
        self.map().contains(hex) && (is_open || is_on_a_road())
    }

    /// A force that is over the limit by itself fits in an empty hex.
    pub fn has_room(&self, piece: Piece, hex: Hex) -> bool {
        let others = || self.troops_at(hex).iter().copied().filter(|&other| other != piece);
        let limits = &self.rules.movement.stacking;
        let men = others()
            .chain([piece])
            .map(|troops| u64::from(self[troops].troops.men(limits.men_to_a_gun)))
            .sum::<u64>();
        let fits =
            others().next().is_none() || men <= limits.men.into() && others().count() < limits.units.into();
        (fits || !self.is_troops(piece)) && !others().any(|other| self.are_enemies(piece, other))
    }

    pub fn can_halt(&self, piece: Piece, hex: Hex) -> bool {
        self.can_stand(piece, hex) && self.has_room(piece, hex)
    }

    /// The nearest hex that suits, as the crow flies.
    pub fn nearest(&self, to: Hex, suits: impl Fn(Hex) -> bool) -> Option<Hex> {
        let around = |hex: &Hex| hex.neighbours().into_iter().filter(|&next| self.map().contains(next));
        bfs_reach(self.map().held_within(to), around).find(|&hex| suits(hex))
    }

    /// Of the hexes that suit and are about as near as any, the one on the side of `from`.
    pub fn near_side(&self, of: Hex, from: Hex, suits: impl Fn(Hex) -> bool) -> Option<Hex> {
        let reach = self.nearest(of, &suits)?.distance(of);
        let around = |hex: &Hex| {
            hex.neighbours().into_iter().filter(|&next| {
                self.map().contains(next) && next.distance(of) <= reach + u32::from(reach > 1)
            })
        };
        bfs_reach(self.map().held_within(of), around)
            .filter(|&hex| suits(hex))
            .min_by_key(|hex| hex.distance(from))
    }

    /// The hexes within reach that lie on the same bank, nearest first.
    pub fn same_bank(&self, centre: Hex, reach: u32) -> Vec<Hex> {
        let around = |&hex: &Hex| {
            let is_dry = move |&side: &Direction| {
                self.stride(hex, side, Going::Column).is_some_and(|stride| !stride.is_crossing)
            };
            Direction::ALL
                .into_iter()
                .filter(is_dry)
                .map(move |side| hex.beyond(side))
                .filter(|next| next.distance(centre) <= reach)
        };
        bfs_reach(centre, around).collect()
    }

    /// Moves aside any troops that stand where they may not, as reinforcements that enter together do.
    /// Newcomers give way first, so that they never push out those who hold the place.
    pub fn make_room(&mut self, is_new: impl Fn(Piece) -> bool) {
        let mut pieces = self.on_map();
        pieces.sort_by_key(|&piece| is_new(piece));
        for piece in pieces.into_iter().rev() {
            let here = self[piece].position.hex;
            if self.is_troops(piece) && !self.can_halt(piece, here) {
                let close_by = self.same_bank(here, 3).into_iter().find(|&hex| self.can_halt(piece, hex));
                self.put(
                    piece,
                    close_by.or_else(|| self.nearest(here, |hex| self.can_halt(piece, hex))).unwrap_or(here),
                );
            }
        }
    }
}
