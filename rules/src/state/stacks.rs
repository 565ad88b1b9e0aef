//! Who stands in each hex.

use std::collections::BTreeMap;

use crate::model::{
    forces::{Piece, Roster},
    map::Hex,
};

#[derive(Default)]
pub struct Stacks(BTreeMap<Hex, Vec<Piece>>);

impl Stacks {
    pub fn of(forces: &Roster, counts: impl Fn(Piece) -> bool) -> Self {
        let mut stacks = Self::default();
        for piece in forces.pieces().filter(|&piece| !forces[piece].position.off_map && counts(piece)) {
            stacks.put(piece, forces[piece].position.hex);
        }
        stacks
    }

    pub fn put(&mut self, piece: Piece, hex: Hex) {
        self.0.entry(hex).or_default().push(piece);
    }

    pub fn lift(&mut self, piece: Piece, hex: Hex) {
        if let Some(stack) = self.0.get_mut(&hex) {
            stack.retain(|&other| other != piece);
            if stack.is_empty() {
                self.0.remove(&hex);
            }
        }
    }

    pub fn at(&self, hex: Hex) -> &[Piece] {
        self.0.get(&hex).map_or(&[], Vec::as_slice)
    }

    pub fn within(&self, of: Hex, reach: u32) -> impl Iterator<Item = (Hex, &[Piece])> {
        let far = reach.min(crate::model::map::MOST_HEXES_ACROSS) as i32;
        let column = move |column: i32| self.0.range(Hex(column, of.1 - far)..=Hex(column, of.1 + far));
        let near =
            (of.0 - far..=of.0 + far).flat_map(column).filter(move |(hex, _)| hex.distance(of) <= reach);
        near.map(|(&hex, stack)| (hex, stack.as_slice()))
    }
}
