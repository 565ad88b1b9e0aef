//! Good moves that lie open to a command with nothing to do.

use crate::{
    battlefield::{board::Board, command::Command},
    model::{
        forces::{Arm, Level, Piece},
        ids::ForceId,
        intent::Intent,
        map::Hex,
        stakes::{Objective, Score},
    },
    state::plan::{Plan, Source},
};

#[derive(Clone, Copy, Debug)]
pub enum Opportunity {
    UnguardedObjective(Hex),
    /// In disorder, or in column.
    ExposedEnemy(Hex),
}

pub struct Chance {
    pub force: ForceId,
    pub opportunity: Opportunity,
    /// What he will do if he takes it.
    pub plan: Plan,
}

pub fn is_idle(plan: Option<&Plan>) -> bool {
    plan.is_none_or(|plan| plan.is_done() && !plan.intent.steps().is_empty() && plan.part_of.is_none())
}

pub fn chance(
    board: &Board<'_>,
    command: &Command,
    objectives: &[Objective],
    score: &Score,
) -> Option<Chance> {
    let officer = &board[command.head];
    let is_fit = |piece: Piece| {
        board.is_troops(piece)
            && board[piece].troops.bears_arms()
            && !board[piece].troops.disrupted
            && !board[piece].troops.unready
    };
    if board.is_night()
        || officer.level == Level::Unit
        || officer.chain.detached
        || !command.troops().any(is_fit)
    {
        return None;
    }
    let figures = &board.rules.tactics.initiative;
    let (ventures, at_hand) = (u32::from(figures.ventures), u32::from(figures.enemy_at_hand));
    let (eyes, here) = (command.eyes(), command.middle(board));
    let seen = board.seen_by(&eyes, 3 * ventures);
    let is_open = |&(place, objective): &(usize, &Objective)| {
        score.holder(place, objective) != Some(&officer.side)
            && objective.hex.distance(here) <= ventures
            && eyes.iter().any(|&eye| board.sight.sees(&board[eye], objective.hex))
            && seen.iter().all(|&enemy| board.hex(enemy).distance(objective.hex) > at_hand)
    };
    let is_exposed = |&&enemy: &&Piece| {
        let troops = &board[enemy].troops;
        eyes.iter().any(|&eye| board.hex(eye).distance(board.hex(enemy)) <= at_hand)
            && (troops.disrupted || troops.is_in_column() && troops.arm() != Arm::Cavalry)
    };
    let opportunity = match objectives.iter().enumerate().find(is_open) {
        Some((_, objective)) => Opportunity::UnguardedObjective(objective.hex),
        None => Opportunity::ExposedEnemy(board.hex(*seen.iter().find(is_exposed)?)),
    };
    let (Opportunity::UnguardedObjective(hex) | Opportunity::ExposedEnemy(hex)) = opportunity;
    let plan = Plan::new(Source::Own, Intent::attack(hex), board.now.turn);
    Some(Chance { force: officer.id.clone(), opportunity, plan })
}
