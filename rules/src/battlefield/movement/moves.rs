//! The moves that troops can make, each paid for and remembered.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    budget::{Budget, Share},
    crossings::Crossings,
    march,
    march::{Gait, Halt},
    retreat,
};
use crate::{
    battlefield::{board::Board, conduct::Cue},
    model::{
        forces::Piece,
        ids::{ForceId, SideId},
        map::Hex,
    },
    state::operations::Crossing,
};

/// A move by way of each stage in turn.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    pub stages: &'a [Hex],
    pub in_column: bool,
    /// Where it has seen the enemy.
    pub known: &'a [Hex],
}

/// How a journey has ended.
pub struct Travelled {
    pub halt: Halt,
    /// How many of the stages before the last it passed.
    pub passed: usize,
    /// The rest of its way to the next.
    pub onward: Vec<Hex>,
}

impl Travelled {
    pub fn nowhere(halt: Halt) -> Self {
        Self { halt, passed: 0, onward: Vec::new() }
    }
}

pub struct Moves {
    pub budget: Budget,
    pub crossings: Crossings,
    /// What batteries have been told to fire on.
    pub marks: BTreeMap<Piece, Hex>,
    marched: BTreeSet<Piece>,
    /// Batteries that have had to leave their places.
    limbered: BTreeSet<Piece>,
    /// The rules of conduct that have shaped the moves.
    cues: BTreeMap<Piece, Vec<Cue>>,
}

impl Moves {
    pub fn new(budget: Budget, crossings: Crossings) -> Self {
        Self {
            budget,
            crossings,
            marks: BTreeMap::new(),
            marched: BTreeSet::new(),
            limbered: BTreeSet::new(),
            cues: BTreeMap::new(),
        }
    }

    /// What the enemy's last bound has cost a side in movement and fire is over.
    pub fn begin_bound(&mut self, board: &Board<'_>, side: &SideId) {
        self.budget.renew(board, side);
        self.crossings.forget(board, side);
    }

    pub fn end(self) -> (BTreeMap<ForceId, Crossing>, BTreeMap<Piece, Vec<Cue>>) {
        (self.crossings.into_made(), self.cues)
    }

    pub fn has_marched(&self, piece: Piece) -> bool {
        self.marched.contains(&piece)
    }

    pub fn is_kept_limbered(&self, piece: Piece) -> bool {
        self.limbered.contains(&piece)
    }

    pub fn keep_limbered(&mut self, piece: Piece) {
        self.limbered.insert(piece);
        self.budget.use_up(piece);
    }

    pub fn cue(&mut self, piece: Piece, cue: Cue) {
        let cues = self.cues.entry(piece).or_default();
        cues.extend((!cues.contains(&cue)).then_some(cue));
    }

    pub fn travel(
        &mut self,
        board: &mut Board<'_>,
        piece: Piece,
        Journey { stages, in_column, known }: Journey<'_>,
        share: Share,
        keeps_off: u32,
    ) -> Travelled {
        let (start, formation, facing) =
            (board.hex(piece), board[piece].troops.formation, board[piece].position.facing);
        let off_course = self.budget.off_course(piece).zip(stages.first().filter(|&&stage| stage != start));
        let off_course = off_course.map(|(turn, &stage)| {
            let side = start.side_toward(stage).turned(turn);
            [start.stepped(side.into(), start.distance(stage).min(3).into(), 0)]
        });
        let stages = off_course.as_ref().map_or(stages, |stage| stage);
        let (mut halt, mut passed, mut onward) = (Halt::Short, 0, Vec::new());
        for (place, &stage) in stages.iter().enumerate() {
            let is_passed =
                |hex: Hex| place + 1 < stages.len() && hex.distance(stage) <= if in_column { 1 } else { 2 };
            if !is_passed(board.hex(piece)) {
                let points = self.budget.points(board, piece, share);
                let gait = Gait { points, is_fresh: board.hex(piece) == start, in_column, keeps_off, known };
                let moved = march::toward(board, piece, stage, gait);
                self.budget.spend(piece, points - moved.points_left);
                halt = moved.halt;
                self.crossings.note(board, piece, &moved, formation, facing);
                onward = moved.onward;
            }
            // A waypoint that is taken up by other troops, or that cannot be reached, must not hold it back.
            let is_out_of_reach = halt == Halt::NoWay
                || halt == Halt::Arrived
                || board.hex(piece) == start && halt == Halt::Short && start.distance(stage) <= 3;
            if place + 1 == stages.len() || !is_passed(board.hex(piece)) && !is_out_of_reach {
                break;
            }
            (halt, passed) = (Halt::Short, passed + 1);
        }
        if board.hex(piece) != start {
            self.marched.insert(piece);
            if self.budget.is_out_of_range(piece) {
                self.cue(piece, Cue::OutOfRange);
            }
        }
        Travelled { halt: if off_course.is_some() { Halt::Short } else { halt }, passed, onward }
    }

    /// Forms line if it can pay for that. One that may not move at all can still do so where it stands.
    pub fn deploy(&mut self, board: &mut Board<'_>, piece: Piece, share: Share) {
        let points = if share.percent == 0 || self.budget.is_halted(piece) {
            board.allowance(piece)
        } else {
            self.budget.points(board, piece, share)
        };
        self.budget.spend(piece, points - march::form(board, piece, false, points));
    }

    /// Returns whether it got anywhere.
    pub fn give_ground(&mut self, board: &mut Board<'_>, piece: Piece, threat: Hex, hexes: u32) -> bool {
        let has_moved = retreat::fall_back(board, piece, threat, hexes);
        self.marched.extend(has_moved.then_some(piece));
        self.budget.use_up(piece);
        has_moved
    }

    /// Steps to its place as its brigade closes up or falls back, at no cost. Returns whether it got anywhere.
    pub fn fall_in(&mut self, board: &mut Board<'_>, piece: Piece, place: Hex, most_hexes: usize) -> bool {
        let has_moved = retreat::fall_in(board, piece, place, most_hexes);
        self.marched.extend(has_moved.then_some(piece));
        has_moved
    }

    /// Goes into a hex that it has won, if there is room.
    pub fn take_ground(&mut self, board: &mut Board<'_>, piece: Piece, hex: Hex) {
        if board.can_halt(piece, hex) {
            board.put(piece, hex);
            self.marched.insert(piece);
        }
    }

    /// If it has just crossed, it re-forms on its own bank as it was. Returns whether it does.
    pub fn recross(&mut self, board: &mut Board<'_>, piece: Piece) -> bool {
        let crossing =
            self.crossings.take(&board[piece]).filter(|crossing| board.can_halt(piece, crossing.bank));
        let Some(Crossing { bank, formation, facing }) = crossing else { return false };
        board.put(piece, bank);
        let unit = &mut board.forces[piece];
        (unit.troops.formation, unit.position.facing) = (formation, facing);
        self.budget.use_up(piece);
        true
    }

    /// The two pass through each other, if each has room where the other stood.
    pub fn relieve(&mut self, board: &mut Board<'_>, worn: Piece, fresh: Piece) {
        let (front, rear) = (board.hex(worn), board.hex(fresh));
        let works = [worn, fresh].map(|piece| board[piece].troops.entrenched);
        board.put(worn, rear);
        board.put(fresh, front);
        let is_one_bank = board.same_bank(front, rear.distance(front)).contains(&rear);
        if is_one_bank && board.can_halt(worn, rear) && board.can_halt(fresh, front) {
            board.forces[fresh].position.facing = board[worn].position.facing;
            board.forces[fresh].troops.formation = board[worn].troops.formation;
            self.cue(worn, Cue::RelievedBy(board[fresh].id.clone()));
            self.marched.extend([worn, fresh]);
            [worn, fresh].into_iter().for_each(|piece| self.budget.use_up(piece));
        } else {
            board.put(worn, front);
            board.put(fresh, rear);
        }
        for piece in [worn, fresh] {
            board.forces[piece].troops.entrenched = works[usize::from(board.hex(piece) != front)];
        }
    }
}
