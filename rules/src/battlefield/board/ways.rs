//! What it costs to go from hex to hex, and the cheapest way for a force that knows only what it has seen.

use std::collections::BTreeMap;

use pathfinding::prelude::astar;

use super::{Board, Going, Stride};
use crate::model::{
    forces::{Arm, Piece},
    map::{Direction, Hex, Terrain, path::Costs},
};

impl<'a> Board<'a> {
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

    /// What it has for a whole turn, before anything is taken off.
    pub fn allowance(&self, piece: Piece) -> u32 {
        let by_arm = self.rules.movement.allowance.get(&self[piece].troops.arm()).copied().unwrap_or(0);
        if self.is_troops(piece) {
            by_arm.into()
        } else {
            self[piece].officer.movement(self.rules.route.movement)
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

    /// The cheapest way, with its first hex, and its cost. It goes round the `known` enemy, and if it is wary
    /// round the hexes next to him too. Nothing is barred outright, or a held bridge would leave no way at all.
    pub fn way(
        &self,
        piece: Piece,
        goal: Hex,
        going: Going,
        known: &[Hex],
        is_wary: bool,
    ) -> Option<(Vec<Hex>, u32)> {
        self.way_between(piece, [self.hex(piece), goal], going, known, is_wary)
    }

    /// What it costs to go as the crow flies; `None` if that is barred, or is over a bridge or ford.
    pub fn straight(&self, from: Hex, to: Hex, going: Going) -> Option<u32> {
        let step = |here: &mut Hex, next: Hex| {
            let from = std::mem::replace(here, next);
            let stride = self.map().contains(from).then(|| self.stride(from, from.side_toward(next), going));
            Some(stride.flatten().filter(|stride| !stride.is_crossing).map(|stride| stride.cost))
        };
        from.line_to(to).scan(from, step).sum()
    }

    /// The cheapest way for a column, if a hex that any of the watchers can see costs more.
    pub fn covered_way(&self, piece: Piece, [start, goal]: [Hex; 2], watchers: &[Hex]) -> Option<Vec<Hex>> {
        let (going, dread) = (self.going(piece, true), u32::from(self.rules.tactics.avoids.being_seen));
        let goal = self.near_side(goal, start, |hex| self.can_stand(piece, hex))?;
        let onward = |&here: &Hex| {
            Direction::ALL.into_iter().zip(here.neighbours()).filter_map(move |(side, next)| {
                let cost = self.stride(here, side, going)?.cost;
                Some((
                    next,
                    cost + dread * u32::from(watchers.iter().any(|&eye| self.sight.reaches(eye, next))),
                ))
            })
        };
        let least = self.costs(going).least();
        astar(&start, onward, |here| here.distance(goal) * least, |&here| here == goal).map(|(way, _)| way)
    }

    pub fn way_between(
        &self,
        piece: Piece,
        [start, goal]: [Hex; 2],
        going: Going,
        known: &[Hex],
        is_wary: bool,
    ) -> Option<(Vec<Hex>, u32)> {
        let avoids = &self.rules.tactics.avoids;
        let enemies = || known.iter().copied().filter(|&enemy| enemy != goal);
        let mut dread: BTreeMap<Hex, u32> = BTreeMap::new();
        let near = enemies().filter(|_| is_wary).flat_map(|enemy| enemy.neighbours());
        dread.extend(near.map(|hex| (hex, avoids.near_an_enemy.into())));
        dread.extend(enemies().map(|enemy| (enemy, avoids.an_enemy.into())));
        // On a march it would otherwise take a road that runs along a friend's front.
        let is_far = self.is_armed(piece) && start.distance(goal) > self.rules.field.deploys_within.into();
        let own = self[piece].superior();
        let (dread, is_escort) = (&dread, self[piece].chain.escort);
        let onward = |&here: &Hex| {
            Direction::ALL.into_iter().zip(here.neighbours()).filter_map(move |(side, next)| {
                let is_shunned = is_escort && self.map().terrain_at(next) == Terrain::Forest;
                let woods: u32 = if is_shunned { avoids.woods_as_an_escort.into() } else { 0 };
                let is_in_line = |&other: &Piece| {
                    self.is_armed(other)
                        && self[other].is_deployed()
                        && self[other].superior() != own
                        && !self.are_enemies(piece, other)
                };
                let friends: u32 = if is_far && self.troops_at(next).iter().any(is_in_line) {
                    avoids.a_friends_line.into()
                } else {
                    0
                };
                Some((
                    next,
                    self.stride(here, side, going)?.cost + woods + friends + dread.get(&next).unwrap_or(&0),
                ))
            })
        };
        let least = self.costs(going).least();
        astar(&start, onward, |here| here.distance(goal) * least, |&here| here == goal)
    }
}
