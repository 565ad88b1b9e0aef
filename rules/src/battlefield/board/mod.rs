//! The forces on their ground, kept in step as they move.

mod contact;
mod fronts;
mod ways;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    ops::Index,
};

pub use fronts::{OF_THAT_HEXSIDE, ROUGHLY_THE_SAME};
use pathfinding::prelude::bfs_reach;

use crate::{
    model::{
        clock::Moment,
        figures::Rules,
        forces::{Force, Piece, Roster},
        map::{Direction, Hex, Map, Terrain, path::Ground},
    },
    state::{line::Line, sight::Sight, stacks::Stacks},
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
    pub now: Moment,
    pub rules: &'a Rules,
    pub ground: Ground<'a>,
    pub sight: Sight<'a>,
    has_men: Vec<bool>,
    /// As the board was laid out.
    spent: BTreeSet<Piece>,
    /// Troops only: an officer takes no room and bars no way.
    troops: Stacks,
    /// How each body that is in line was last drawn up, by its head.
    lines: BTreeMap<Piece, Line>,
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
            lines: BTreeMap::new(),
            spent: rules.combat.bound.spent(&forces),
            ground: Ground::new(map),
            sight: Sight::at(now, map, rules),
            forces,
            now,
            rules,
            has_men,
        }
    }

    pub fn map(&self) -> &'a Map {
        self.ground.map
    }

    pub fn hex(&self, piece: Piece) -> Hex {
        self[piece].position.hex
    }

    /// With the rules of a bound switched off, troops only move.
    pub fn is_for_fighting(&self) -> bool {
        self.rules.combat.bound.in_use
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

    /// An officer with all who answer to him.
    pub fn command_of(&self, officer: Piece) -> Vec<Piece> {
        let is_his =
            |&piece: &Piece| piece == officer || self.forces.is_under(&self[piece], &self[officer].id);
        self.forces.pieces().filter(|&piece| self[piece].side == self[officer].side).filter(is_his).collect()
    }

    pub fn put(&mut self, piece: Piece, hex: Hex) {
        if self.is_troops(piece) {
            self.troops.lift(piece, self.hex(piece));
            self.troops.put(piece, hex);
        }
        let force = &mut self.forces[piece];
        force.troops.entrenched &= force.position.hex == hex;
        force.position.hex = hex;
    }

    /// Takes it off the board if it has been destroyed.
    pub fn clear_away(&mut self, piece: Piece) {
        if self[piece].position.off_map {
            self.troops.lift(piece, self.hex(piece));
        }
    }

    pub fn troops_at(&self, hex: Hex) -> &[Piece] {
        self.troops.at(hex)
    }

    pub fn troops_within(&self, hex: Hex, reach: u32) -> impl Iterator<Item = Piece> {
        self.troops.within(hex, reach).flat_map(|(_, stack)| stack).copied()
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
}
