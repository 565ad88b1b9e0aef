//! Who has just crossed a bridge or ford, and who has been stopped at one.

use std::collections::BTreeMap;

use super::march::{Halt, Moved};
use crate::{
    battlefield::board::Board,
    model::{
        forces::{Force, Formation, Piece},
        ids::{ForceId, SideId},
        map::{Direction, Hex},
    },
    state::operations::Crossing,
};

pub struct Crossings {
    /// Each lasts until the enemy has fired.
    made: BTreeMap<ForceId, Crossing>,
    /// The bank and landing of each that the enemy holds, and that can only be charged.
    held: BTreeMap<Piece, (Hex, Hex)>,
}

impl Crossings {
    pub fn new(made: BTreeMap<ForceId, Crossing>) -> Self {
        Self { made, held: BTreeMap::new() }
    }

    pub fn has_just_crossed(&self, unit: &Force) -> bool {
        self.made.contains_key(&unit.id)
    }

    pub fn held_against(&self, piece: Piece) -> Option<(Hex, Hex)> {
        self.held.get(&piece).copied()
    }

    /// `formation` and `facing` are those in which it set out.
    pub(super) fn note(
        &mut self,
        board: &Board<'_>,
        piece: Piece,
        moved: &Moved,
        formation: Option<Formation>,
        facing: Option<Direction>,
    ) {
        if let Halt::HeldCrossing { bank, landing } = moved.halt {
            self.held.insert(piece, (bank, landing));
        }
        if let Some(bank) = moved.bank.filter(|_| board.is_troops(piece) && board.is_for_fighting()) {
            self.made.insert(board[piece].id.clone(), Crossing { bank, formation, facing });
        }
    }

    pub(super) fn take(&mut self, unit: &Force) -> Option<Crossing> {
        self.made.remove(&unit.id)
    }

    pub(super) fn forget(&mut self, board: &Board<'_>, side: &SideId) {
        self.made.retain(|id, _| board.forces.get(id).is_some_and(|unit| unit.side != *side));
    }

    pub(super) fn into_made(self) -> BTreeMap<ForceId, Crossing> {
        self.made
    }
}
