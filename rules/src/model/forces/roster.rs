//! All the forces of a game, in the scenario's order, which is also their seniority.

use std::{
    collections::{BTreeSet, HashMap},
    ops::{Index, IndexMut},
    sync::Arc,
};

use serde::{Deserialize, Serialize, Serializer};

use super::{Force, Level};
use crate::model::{
    ids::{ForceId, SideId},
    side::Side,
};

pub const MOST_SUPERIORS: usize = 32;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Vec<Force>")]
pub struct Roster {
    forces: Vec<Force>,
    /// Shared, since a turn copies its roster many times. It is only looked in, so its order cannot matter.
    places: Arc<HashMap<ForceId, Piece>>,
}

impl From<Vec<Force>> for Roster {
    fn from(forces: Vec<Force>) -> Self {
        let places = forces.iter().enumerate().map(|(place, force)| (force.id.clone(), place)).collect();
        Self { forces, places: Arc::new(places) }
    }
}

impl Serialize for Roster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.forces.serialize(serializer)
    }
}

/// A force's place in its roster, which is quicker to handle than its id.
pub type Piece = usize;

impl Index<Piece> for Roster {
    type Output = Force;

    fn index(&self, piece: Piece) -> &Force {
        &self.forces[piece]
    }
}

impl IndexMut<Piece> for Roster {
    fn index_mut(&mut self, piece: Piece) -> &mut Force {
        &mut self.forces[piece]
    }
}

impl Roster {
    pub fn pieces(&self) -> std::ops::Range<Piece> {
        0..self.forces.len()
    }

    pub fn piece(&self, id: &ForceId) -> Option<Piece> {
        self.places.get(id).copied()
    }

    pub fn above(&self, piece: Piece) -> Option<Piece> {
        self.piece(self[piece].superior()?)
    }

    /// For each force, whether it has men of its own: a unit has, and so has a brigade that is not split into any.
    pub fn which_are_troops(&self) -> Vec<bool> {
        // A battery or an escort takes nothing from a strength that its commander is given.
        let mut is_split = vec![false; self.forces.len()];
        for part in self.iter() {
            if let Some(above) = part.chain.commander.as_ref().and_then(|id| self.piece(id)) {
                let commander = &self[above];
                is_split[above] |= commander.troops.strength.is_none()
                    || commander.troops.is_guns()
                    || part.troops.bears_arms() && !part.chain.escort;
            }
        }
        self.iter().zip(is_split).map(|(force, is_split)| force.is_troops(is_split)).collect()
    }

    pub fn troops(&self) -> Vec<&Force> {
        self.iter()
            .zip(self.which_are_troops())
            .filter_map(|(force, is_troops)| is_troops.then_some(force))
            .collect()
    }

    pub fn get(&self, id: &ForceId) -> Option<&Force> {
        self.forces.get(*self.places.get(id)?)
    }

    pub fn get_mut(&mut self, id: &ForceId) -> Option<&mut Force> {
        self.forces.get_mut(*self.places.get(id)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Force> {
        self.forces.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Force> {
        self.forces.iter_mut()
    }

    pub fn on_map(&self) -> impl Iterator<Item = &Force> {
        self.iter().filter(|force| !force.position.off_map)
    }

    pub fn unplaced(&self) -> impl Iterator<Item = &Force> {
        self.iter().filter(|force| force.position.unplaced)
    }

    /// Those of some forces that are on the map, by seniority.
    pub fn among(&self, ids: &BTreeSet<ForceId>) -> impl Iterator<Item = &Force> + use<'_> {
        let mut pieces: Vec<Piece> = ids.iter().filter_map(|id| self.piece(id)).collect();
        pieces.sort_unstable();
        pieces.into_iter().map(|piece| &self[piece]).filter(|force| !force.position.off_map)
    }

    /// The nearest other player on the map that suits; of two as near, the senior.
    pub fn nearest(
        &self,
        to: &Force,
        played: &BTreeSet<ForceId>,
        suits: impl Fn(&Force) -> bool,
    ) -> Option<&Force> {
        self.among(played)
            .filter(|force| force.id != to.id && suits(force))
            .min_by_key(|force| force.position.hex.distance(to.position.hex))
    }

    pub fn name(&self, id: &ForceId) -> String {
        self.get(id).map_or_else(|| id.to_string(), |force| force.name.clone())
    }

    /// Those above a force, from its own commander to the top. Bounded, since a loop must be found.
    pub fn superiors<'a>(&'a self, force: &'a Force) -> impl Iterator<Item = &'a Force> {
        let above = |force: &&Force| self.get(force.superior()?);
        std::iter::successors(Some(force), above).skip(1).take(MOST_SUPERIORS + 1)
    }

    pub fn is_under(&self, force: &Force, officer: &ForceId) -> bool {
        self.superiors(force).any(|above| above.id == *officer)
    }

    pub fn directly_under<'a>(&'a self, officer: &'a ForceId) -> impl Iterator<Item = &'a Force> {
        self.on_map().filter(move |force| force.superior() == Some(officer))
    }

    /// All that is under an officer and goes where he goes: not what is detached, nor what `stays`.
    pub fn moving_with<'a>(&'a self, officer: &'a Force, stays: impl Fn(&Force) -> bool) -> Vec<&'a Force> {
        let follows = |force: &Force| !force.chain.detached && !stays(force);
        let goes_along = |force: &&Force| {
            let mut between = self.superiors(force).take_while(|above| above.id != officer.id);
            self.is_under(force, &officer.id) && follows(force) && between.all(follows)
        };
        self.on_map().filter(goes_along).collect()
    }

    /// Every force with its depth, each followed by all that is under it.
    pub fn in_chain_order(&self) -> Vec<(usize, &Force)> {
        let (mut under, mut waiting) = (vec![Vec::new(); self.forces.len()], Vec::new());
        for piece in self.pieces().rev() {
            match self.above(piece) {
                Some(above) => under[above].push(piece),
                None => waiting.extend(self[piece].superior().is_none().then_some((0, piece))),
            }
        }
        let mut ordered = Vec::with_capacity(self.forces.len());
        while let Some((depth, piece)) = waiting.pop() {
            ordered.push((depth, &self[piece]));
            waiting.extend(under[piece].iter().map(|&part| (depth + 1, part)));
        }
        ordered
    }

    pub fn of_side(&self, side: &SideId) -> Vec<(usize, &Force)> {
        self.in_chain_order().into_iter().filter(|(_, force)| force.side == *side).collect()
    }

    /// A side with no seat would never move, so its senior officers get one.
    pub fn give_every_side_a_seat(&mut self) {
        let seated: BTreeSet<_> =
            self.iter().filter(|force| force.seat).map(|force| force.side.clone()).collect();
        for force in self.iter_mut().filter(|force| !seated.contains(&force.side)) {
            force.seat = force.chain.commander.is_none() && force.level != Level::Unit;
        }
    }

    /// Moves the mark from sides and commands down to their troops, who alone can be roused.
    pub fn spread_unreadiness(&mut self, sides: &mut [Side]) {
        let is_unready = |force: &Force| {
            sides.iter().any(|side| side.unready && side.id == force.side)
                || std::iter::once(force).chain(self.superiors(force)).any(|marked| marked.troops.unready)
        };
        let marks: Vec<bool> = self.iter().map(is_unready).collect();
        let are_troops = self.which_are_troops();
        for (piece, force) in self.iter_mut().enumerate() {
            force.troops.unready = marks[piece] && are_troops[piece];
        }
        sides.iter_mut().for_each(|side| side.unready = false);
    }
}
