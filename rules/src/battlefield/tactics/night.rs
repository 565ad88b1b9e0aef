//! Night ends the attacks that were not ordered for it, and the troops draw apart.

use super::{distress, outlook::Outlook};
use crate::{
    battlefield::{board::Board, command::Command, movement::moves::Moves},
    model::{
        clock::Moment,
        intent::{Step, Trigger, Verb},
    },
    state::plan::{Plan, Source},
};

/// By day any step may be fought for. By night, only one that was written then or timed for then.
pub fn allows(board: &Board<'_>, plan: &Plan, step: &Step) -> bool {
    let is_night = |moment: Moment| board.rules.clock.is_night(moment);
    let is_timed_for_it =
        |step: &Step| matches!(step.trigger, Trigger::At(time) if is_night(Moment { time, ..board.now }));
    let timed = plan.intent.steps().iter().take(plan.step + 1).rfind(|step| step.trigger != Trigger::InTurn);
    let was_written_in_it = matches!(plan.source, Source::Order { written, .. } if is_night(written));
    !board.is_night() || step.verb() == Verb::Attack && timed.map_or(was_written_in_it, is_timed_for_it)
}

fn step_in_hand<'p>(board: &Board<'_>, plan: &'p Plan) -> Option<&'p Step> {
    plan.in_hand().filter(|step| step.trigger.allows(board.now.time))
}

/// Returns whether it had an attack to give up.
pub fn end_its_attack(board: &Board<'_>, plan: &mut Plan) -> bool {
    plan.keep_time(board.now);
    let must_end = step_in_hand(board, plan)
        .is_some_and(|step| step.verb() == Verb::Attack && !allows(board, plan, step));
    if must_end {
        plan.go_to_step(plan.step + 1);
    }
    must_end
}

/// Those who are in touch with the enemy draw off, unless they are attacking or must stay.
pub fn draw_off(board: &mut Board<'_>, moves: &mut Moves, command: &Command, plan: Option<&Plan>) {
    let step = plan.and_then(|plan| step_in_hand(board, plan));
    if step.is_some_and(|step| step.verb() == Verb::Attack || step.at_all_costs) {
        return;
    }
    for body in &command.bodies {
        let outlook = Outlook::of(board, body);
        if outlook.gap < board.musket_range()
            && !outlook.ranks.is_entrenched(board)
            && !outlook.ranks.is_unready(board)
        {
            distress::give_ground(board, moves, &outlook);
        }
    }
}
