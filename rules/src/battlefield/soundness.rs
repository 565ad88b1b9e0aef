//! What must never be true of the built-in battlefield. Simulated battles are held to it after every turn.

use super::board::Board;
use crate::{
    model::{
        figures::Rules,
        ids::ForceId,
        map::{Hex, Map},
    },
    state::world::World,
};

/// Turns without gaining ground, and with no enemy near, after which a command counts as stuck.
const STUCK_AFTER: u8 = 4;

#[derive(Debug, PartialEq)]
pub enum Unsoundness {
    OnBarredGround(ForceId, Hex),
    /// Over the stacking limit, or with an enemy.
    Crowded(ForceId, Hex),
    Stuck {
        command: ForceId,
        goal: Hex,
    },
    GainedMen(ForceId),
}

impl World {
    pub fn unsoundness(&self, map: &Map, rules: &Rules) -> Vec<Unsoundness> {
        let board = Board::new(self.forces.clone(), self.now, map, rules);
        let mut faults = Vec::new();
        for piece in board.on_map().into_iter().filter(|&piece| board.is_troops(piece)) {
            let (id, hex) = (&board[piece].id, board[piece].position.hex);
            faults
                .extend((!board.can_stand(piece, hex)).then(|| Unsoundness::OnBarredGround(id.clone(), hex)));
            faults.extend((!board.has_room(piece, hex)).then(|| Unsoundness::Crowded(id.clone(), hex)));
        }
        for (id, plan) in &self.operations.plans {
            let stuck = plan.course.as_ref().filter(|course| course.stalled >= STUCK_AFTER);
            faults.extend(stuck.map(|course| Unsoundness::Stuck { command: id.clone(), goal: course.goal }));
        }
        faults
    }
}
