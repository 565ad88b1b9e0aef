//! How much each force may still do this turn.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    battlefield::board::Board,
    model::{
        clock::Turn,
        figures::Rules,
        forces::{CommandState, Piece, Roster},
        ids::SideId,
    },
};

/// What a command's order leaves it of a whole move.
#[derive(Clone, Copy)]
pub struct Share {
    pub percent: u32,
    /// Movement points lost to a long talk.
    pub docked: u32,
}

#[derive(Default)]
pub struct Budget {
    /// By where the forces stood as the turn started.
    out_of_range: BTreeSet<Piece>,
    /// Of those that have rolled for them.
    actions: BTreeMap<Piece, u8>,
    /// What morale has done to this move: the per cent that is left of it, and the hexsides that it is off course.
    pace: BTreeMap<Piece, u32>,
    veers: BTreeMap<Piece, i32>,
    /// Movement points.
    spent: BTreeMap<Piece, u32>,
}

impl Budget {
    pub fn new(start: &Roster, rules: &Rules, turn: Turn) -> Self {
        let is_troops = start.which_are_troops();
        let is_out_of_range = |&piece: &Piece| {
            is_troops[piece]
                && start.command_state(&start[piece], &rules.command, turn) == CommandState::Detached
        };
        Self { out_of_range: start.pieces().filter(is_out_of_range).collect(), ..Self::default() }
    }

    /// The movement points that it has left.
    pub fn points(&self, board: &Board<'_>, piece: Piece, share: Share) -> u32 {
        let in_range =
            if self.is_out_of_range(piece) { board.rules.field.out_of_range_percent.into() } else { 100 };
        let percent = share.percent * in_range * self.pace.get(&piece).unwrap_or(&100) / 10_000;
        let whole = board.allowance(piece).saturating_mul(percent * self.actions(piece)) / 200;
        whole.saturating_sub(share.docked).saturating_sub(self.spent.get(&piece).copied().unwrap_or(0))
    }

    pub fn actions(&self, piece: Piece) -> u32 {
        self.actions.get(&piece).map_or(2, |&actions| actions.into())
    }

    /// Those that its move has not used.
    pub fn actions_left(&self, board: &Board<'_>, piece: Piece) -> u32 {
        let moved =
            self.spent.get(&piece).map_or(0, |&spent| spent.div_ceil((board.allowance(piece) / 2).max(1)));
        self.actions(piece).saturating_sub(moved)
    }

    /// Its dice, or its morale, have left it less than a whole move.
    pub fn is_checked(&self, piece: Piece) -> bool {
        self.actions(piece) < 2 || self.is_hampered(piece)
    }

    /// By its own morale, and not by its brigade's dice.
    pub fn is_hampered(&self, piece: Piece) -> bool {
        self.pace.contains_key(&piece) || self.veers.contains_key(&piece)
    }

    pub fn has_begun(&self, piece: Piece) -> bool {
        self.spent.contains_key(&piece)
    }

    pub fn give_actions(&mut self, piece: Piece, actions: u8) {
        self.actions.insert(piece, actions);
    }

    pub fn slow(&mut self, piece: Piece, percent: u32) {
        self.pace.insert(piece, percent);
    }

    pub fn veer(&mut self, piece: Piece, hexsides: i32) {
        self.veers.insert(piece, hexsides);
    }

    /// It has done all that it can this turn.
    pub fn use_up(&mut self, piece: Piece) {
        self.spend(piece, u32::MAX);
    }

    pub(super) fn spend(&mut self, piece: Piece, points: u32) {
        let spent = self.spent.entry(piece).or_default();
        *spent = spent.saturating_add(points);
    }

    pub(super) fn renew(&mut self, board: &Board<'_>, side: &SideId) {
        self.spent.retain(|&piece, _| board[piece].side != *side);
    }

    pub(super) fn is_out_of_range(&self, piece: Piece) -> bool {
        self.out_of_range.contains(&piece)
    }

    pub fn is_halted(&self, piece: Piece) -> bool {
        self.pace.get(&piece) == Some(&0)
    }

    pub(super) fn off_course(&self, piece: Piece) -> Option<i32> {
        self.veers.get(&piece).copied()
    }
}
