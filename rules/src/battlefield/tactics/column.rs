//! A body that moves in file. Its hindmost regiment finds the way and sets the pace, so that none is left behind.

use super::{approach, drill::Drill};
use crate::{
    battlefield::{
        board::Board,
        movement::{
            budget::Share,
            march::Halt,
            moves::{Journey, Moves, Travelled},
        },
        ranks::Ranks,
    },
    model::{forces::Piece, map::Hex},
};

pub struct Column<'a> {
    tail: Piece,
    /// The rest, the foremost first.
    others: Vec<Piece>,
    travelled: Travelled,
    journey: Journey<'a>,
    drill: Drill,
}

impl<'a> Column<'a> {
    /// Moves the hindmost.
    pub fn lead_off(
        board: &mut Board<'_>,
        moves: &mut Moves,
        ranks: &Ranks,
        journey: Journey<'a>,
        drill: Drill,
        held_back: &[Piece],
    ) -> Self {
        let mut others: Vec<Piece> =
            ranks.core.iter().copied().filter(|piece| !held_back.contains(piece)).collect();
        put_in_order(board, &mut others, journey);
        let Some(tail) = others.pop() else {
            return Self {
                tail: ranks.guide(),
                others,
                travelled: Travelled::nowhere(Halt::Short),
                journey,
                drill,
            };
        };
        let points = |piece: Piece| moves.budget.points(board, piece, drill.share);
        let slowest = others.iter().map(|&piece| points(piece)).filter(|&points| points > 0).min();
        let docked = drill.share.docked + slowest.map_or(0, |slowest| points(tail).saturating_sub(slowest));
        let paced = Drill { share: Share { docked, ..drill.share }, ..drill };
        let travelled = approach::go(board, moves, tail, journey, paced);
        Self { tail, others, travelled, journey, drill }
    }

    pub fn halt(&self) -> Halt {
        self.travelled.halt
    }

    pub fn passed(&self) -> usize {
        self.travelled.passed
    }

    pub fn tail(&self, board: &Board<'_>) -> Hex {
        board.hex(self.tail)
    }

    /// The rest go a little beyond it on its way, unless they are already farther on.
    pub fn follow(&self, board: &mut Board<'_>, moves: &mut Moves) {
        let onward = &self.travelled.onward;
        let (near, far) =
            onward.split_at(onward.len().min(self.others.len().div_ceil(2) + 1).min(self.others.len()));
        let head = near.last().copied().unwrap_or(self.tail(board));
        let journey = Journey { stages: &[head], ..self.journey };
        for &piece in &self.others {
            let here = board.hex(piece);
            let is_farther_on =
                far.iter().any(|hex| hex.distance(here) <= 1 && hex.distance(here) < head.distance(here));
            if !is_farther_on {
                approach::go(board, moves, piece, journey, self.drill);
            }
        }
        // They may have made room for it.
        if !moves.has_marched(self.tail) && !self.others.is_empty() {
            approach::go(board, moves, self.tail, journey, self.drill);
        }
    }
}

/// The foremost first. Where a long column may be winding, its two ends are told apart by the way that each has to go.
fn put_in_order(board: &Board<'_>, troops: &mut [Piece], journey: Journey<'_>) {
    let stage = journey.stages[0];
    troops.sort_by_key(|&piece| board.hex(piece).distance(stage));
    let pairs = troops.iter().flat_map(|&one| troops.iter().map(move |&other| (one, other)));
    let length = |&(one, other): &(Piece, Piece)| board.hex(one).distance(board.hex(other));
    let Some((one, other)) = pairs.max_by_key(length).filter(|ends| length(ends) >= 2) else { return };
    let going = board.going(one, journey.in_column);
    let is_direct = |piece: Piece| board.straight(board.hex(piece), stage, going).is_some();
    if length(&(one, other)) as usize >= troops.len() || !is_direct(one) || !is_direct(other) {
        let to_go = |piece: Piece| board.way(piece, stage, going, &[], false).map(|(_, cost)| cost);
        let rear = board.hex(if to_go(one) > to_go(other) { one } else { other });
        troops.sort_by_key(|&piece| std::cmp::Reverse(board.hex(piece).distance(rear)));
    }
}
