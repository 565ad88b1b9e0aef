//! Good moves that lie open to a command with nothing to do.

use crate::{
    battlefield::{bound::Bound, command::Command},
    model::{
        forces::{Arm, Level, Piece},
        ids::ForceId,
        intent::Intent,
        stakes::Objective,
    },
    state::plan::{Plan, Source},
};

/// How far a command will go unbidden, and how near an enemy must be to guard a place or to be struck.
const VENTURES: u32 = 6;
const AT_HAND: u32 = 3;

pub struct Chance {
    pub force: ForceId,
    pub words: String,
    intent: Intent,
}

impl Bound<'_> {
    pub fn chances(&mut self) -> Vec<Chance> {
        self.commands().iter().filter_map(|command| self.chance(command)).collect()
    }

    pub fn seize(&mut self, chance: Chance) {
        self.operations.plans.insert(chance.force, Plan::new(Source::Own, chance.intent, self.now.turn));
    }

    fn chance(&self, command: &Command) -> Option<Chance> {
        let (board, officer) = (&self.board, &self.board[command.head]);
        let is_idle = self
            .operations
            .plans
            .get(&officer.id)
            .is_none_or(|plan| plan.is_done() && !plan.intent.steps().is_empty());
        let is_fit = command.troops().any(|piece| {
            board.is_troops(piece) && board[piece].troops.bears_arms() && !board[piece].troops.disrupted
        });
        if !is_idle
            || !is_fit
            || officer.level == Level::Unit
            || officer.chain.detached
            || self.played.contains(&officer.id)
        {
            return None;
        }
        let (eyes, here) = (command.eyes(), command.middle(board));
        let seen = board.seen_by(&eyes, 3 * VENTURES);
        let is_open = |&(place, objective): &(usize, &Objective)| {
            let is_guarded =
                seen.iter().any(|&enemy| board[enemy].position.hex.distance(objective.hex) <= AT_HAND);
            let is_in_view = eyes.iter().any(|&eye| board.sight.sees(&board[eye], objective.hex));
            self.operations.score.holder(place, objective) != Some(&officer.side)
                && objective.hex.distance(here) <= VENTURES
                && is_in_view
                && !is_guarded
        };
        let open = self
            .objectives
            .iter()
            .enumerate()
            .find(is_open)
            .map(|(_, objective)| (objective.hex, "Nobody guards the objective"));
        let is_exposed = |&&enemy: &&Piece| {
            let force = &board[enemy];
            let is_at_hand =
                eyes.iter().any(|&eye| board[eye].position.hex.distance(force.position.hex) <= AT_HAND);
            is_at_hand
                && (force.troops.disrupted
                    || force.troops.is_in_column() && force.troops.arm() != Arm::Cavalry)
        };
        let (hex, why) = open.or_else(|| {
            seen.iter()
                .find(is_exposed)
                .map(|&enemy| (board[enemy].position.hex, "The enemy is in disorder or in column"))
        })?;
        let intent = Intent::attack(hex);
        Some(Chance { force: officer.id.clone(), words: format!("{why} in hex {hex}."), intent })
    }
}
