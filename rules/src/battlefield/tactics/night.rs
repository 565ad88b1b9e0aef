//! Night ends the attacks that were not ordered for it, and the troops draw apart.

use super::{distress, outlook::Outlook};
use crate::{
    battlefield::{board::Board, command::Command, movement::moves::Moves},
    model::{
        clock::Moment,
        intent::{Condition, Step, Trigger},
    },
    state::{
        news::News,
        plan::{Plan, Source},
    },
};

/// By day any step may be fought for. By night, only one that was written then or timed for then.
pub fn allows(board: &Board<'_>, plan: &Plan, step: &Step) -> bool {
    let is_night = |moment: Moment| board.rules.clock.is_night(moment);
    let is_timed_for_it = |step: &Step| match step.trigger {
        Trigger::At(time) => is_night(Moment { time, ..board.now }),
        Trigger::When(Condition::Dark) => true,
        _ => {
            plan.watch.began.is_some_and(|time| is_night(Moment { time, ..board.now }))
                && step.trigger == Trigger::When(Condition::Ordered)
        }
    };
    let timed = plan.intent.steps().iter().take(plan.step + 1).rfind(|step| !step.trigger.follows_on());
    let was_written_in_it = matches!(plan.source, Source::Order { written, .. } if is_night(written));
    let is_of_the_clock =
        |step: &&Step| step.trigger.condition().is_none_or(|condition| !condition.is_a_chance());
    let timed = timed.filter(is_of_the_clock);
    !board.is_night()
        || step.verb().is_aimed_at_the_enemy() && timed.map_or(was_written_in_it, is_timed_for_it)
}

/// Returns whether it had an attack to give up.
pub fn end_its_attack(board: &Board<'_>, plan: &mut Plan) -> bool {
    let must_end = plan
        .under_way(board.now)
        .is_some_and(|step| step.verb().is_aimed_at_the_enemy() && !allows(board, plan, step));
    if must_end {
        plan.go_on();
        plan.watch.stopped_by = Some(News::Nightfall);
    }
    must_end
}

/// Those who are in touch with the enemy draw off, unless they are attacking or must stay.
pub fn draw_off(board: &mut Board<'_>, moves: &mut Moves, command: &Command, plan: Option<&Plan>) {
    let step = plan.and_then(|plan| plan.under_way(board.now));
    if step.is_some_and(|step| step.verb().is_aimed_at_the_enemy() || step.how.at_all_costs) {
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
