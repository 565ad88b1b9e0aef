//! The steps of a plan: which is in hand, and when it is over.

use super::{course, errand::Progress};
use crate::{
    battlefield::{board::Board, command::Command},
    model::{
        forces::{Piece, Roster},
        intent::{Intent, Step, Task, Trigger, Verb},
        map::Hex,
    },
    state::{
        news::News,
        plan::{Plan, Source},
    },
};

/// Also keeps its course up to date. Steps that only change the chain of command take no time.
pub fn in_hand(board: &mut Board<'_>, command: &Command, plan: &mut Plan) -> Option<Step> {
    loop {
        let step = plan.under_way(board.now)?.clone();
        if plan.course.is_none() {
            change_allegiance(&mut board.forces, command.head, &step);
        }
        if step.task == Task::Detach {
            plan.go_on();
            continue;
        }
        let mut followed = plan.course.take().unwrap_or_else(|| course::of(board, command, plan, &step));
        course::keep_up(&mut followed, board, command, plan, &step);
        plan.course = Some(followed);
        return Some(step);
    }
}

/// Rules 4, 5, 7 and 10.
fn change_allegiance(forces: &mut Roster, head: Piece, step: &Step) {
    let is_above_him = |id: &_| {
        forces.get(id).is_some_and(|command| {
            command.level > forces[head].level && !forces.is_under(command, &forces[head].id)
        })
    };
    let command = step.task.friend().cloned().filter(is_above_him);
    let chain = &mut forces[head].chain;
    match step.verb() {
        Verb::Detach => chain.detached = true,
        Verb::Rejoin => (chain.detached, chain.attached_to) = (false, None),
        Verb::Attach if command.is_some() => {
            (chain.detached, chain.attached_to) =
                (false, command.filter(|id| Some(id) != chain.commander.as_ref()))
        }
        _ => {}
    }
}

/// An attack has no time for its guns if it is at all costs or at the quick step, or if the hour is set for what follows it.
pub fn is_hurried(plan: &Plan, step: &Step) -> bool {
    step.how.at_all_costs
        || step.how.is_quick
        || plan.following().is_some_and(|next| matches!(next.trigger, Trigger::At(_)))
}

/// Where the officer who wrote "join me" stood.
pub fn joins(plan: &Plan, step: &Step) -> Option<Hex> {
    match plan.source {
        Source::Order { from_hex, .. } if step.verb() == Verb::Join => from_hex,
        _ => None,
    }
}

/// Moves the plan on if the step is over. Returns what the officer has to report.
pub fn take_stock(plan: &mut Plan, step: &Step, progress: Progress) -> Option<News> {
    let verb = step.verb();
    let is_timed = step.until.is_some() || matches!(verb, Verb::Bombard | Verb::Demonstrate);
    let is_open_ended =
        verb.lasts() && (is_timed || plan.following().is_none_or(|next| next.trigger != Trigger::InTurn));
    let course = plan.course.as_mut()?;
    let news = match progress {
        _ if plan.source == Source::Leading => None,
        Progress::Arrived if is_open_ended => {
            let is_news = !std::mem::replace(&mut course.has_told_of_arrival, true);
            (is_news && (step.has_a_place() || step.task.friend().is_some() || plan.step > 0))
                .then_some(News::InPosition)
        }
        Progress::Stopped
            if verb.is_aimed_at_the_enemy() || matches!(verb, Verb::Support | Verb::Follow | Verb::Delay) =>
        {
            None
        }
        Progress::Stopped if verb != Verb::Scout => {
            (!std::mem::replace(&mut course.has_told_of_enemy, true)).then_some(News::WayBarred)
        }
        Progress::Arrived | Progress::Stopped => {
            plan.go_on();
            plan.in_hand().is_none().then_some(News::Finished)
        }
        Progress::FoughtOut | Progress::NoWay => {
            plan.give_up();
            plan.watch.stopped_by =
                Some(if progress == Progress::NoWay { News::NoWay } else { News::FoughtOut });
            plan.watch.stopped_by.clone()
        }
        Progress::Moving | Progress::Stalled => None,
    };
    if plan.is_done() && matches!(verb, Verb::Rejoin | Verb::Attach) {
        // From now on any order to its commander is the newer.
        (plan.since, plan.intent) = (0, Intent::STAY);
    }
    news
}
