//! A part of a command is chosen for a task of its own. That needs no courier and no roll.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use super::course;
use crate::{
    battlefield::{board::Board, command::Command},
    model::{
        forces::Piece,
        ids::ForceId,
        intent::{Goal, Point, Step, Trigger, Verb, Who},
        map::Hex,
    },
    orders::places,
    state::{
        course::Course,
        line::Rest,
        plan::{Plan, Source},
    },
};

/// `share` is the places of the steps in the command's plan.
pub fn hand_over(
    board: &Board<'_>,
    command: &Command,
    plan: &Plan,
    share: Range<usize>,
    plans: &mut BTreeMap<ForceId, Plan>,
    is_spoken_for: impl Fn(&ForceId) -> bool,
) {
    let steps = &plan.intent.steps()[share];
    let own = |step: &Step| Step { who: None, trigger: Trigger::InTurn, ..step.clone() };
    let (intent, head) = (plan.intent.with_steps(steps.iter().map(own).collect()), &board[command.head].id);
    let is_taken = |part: Piece| plans.get(&board[part].id).is_some_and(|his| !his.is_done());
    let mut parts = choose(board, command, &steps[0], is_taken);
    parts.retain(|&part| !is_spoken_for(&board[part].id));
    let joint = joint_course(board, command, plan, &parts, &intent.steps()[0]);
    for (place, part) in parts.into_iter().enumerate() {
        // One report will do for all.
        let is_heard_from = place == 0 || steps.iter().any(|step| step.verb() == Verb::Join);
        let source = if is_heard_from { plan.source.clone() } else { Source::Own };
        let mut his = Plan::new(source, intent.clone(), board.now.turn);
        (his.watch.is_under_way, his.watch.began, his.part_of) =
            (true, Some(board.now.time), Some(head.clone()));
        his.course = joint.as_ref().map(|joint| share_of(board, joint, part, &steps[0]));
        plans.insert(board[part].id.clone(), his);
    }
}

/// Parts that are sent to one place are drawn up there as one command, or each would make for the same ground.
fn joint_course(
    board: &Board<'_>,
    command: &Command,
    plan: &Plan,
    parts: &[Piece],
    step: &Step,
) -> Option<Course> {
    (parts.len() > 1 && step.goal().is_some() && step.verb() != Verb::Bombard).then_some(())?;
    let joint = Command::of_parts(board, command.head, parts);
    (!joint.bodies.is_empty()).then(|| course::of(board, &joint, plan, step))
}

fn share_of(board: &Board<'_>, joint: &Course, part: Piece, step: &Step) -> Course {
    let (mut own, his) = (joint.clone(), board.command_of(part));
    own.posts.retain(|id, _| board.forces.piece(id).is_some_and(|head| his.contains(&head)));
    // A part that is all in the second line has no first line of its own to wait on.
    let is_all_in_reserve = own.posts.values().all(|post| post.is_reserve);
    for post in own.posts.values_mut() {
        post.is_reserve &= !is_all_in_reserve;
        for flank in [&mut post.left, &mut post.right] {
            flank.rests_on.take_if(|rest| matches!(rest, Rest::Friend(_)));
        }
    }
    if step.verb().is_an_attack() {
        let ends = own.posts.values().flat_map(|post| [post.left.hex, post.right.hex]);
        own.goal = board.map().held_within(Hex::middle_of(ends).unwrap_or(own.goal));
    }
    own
}

fn choose(board: &Board<'_>, command: &Command, step: &Step, is_taken: impl Fn(Piece) -> bool) -> Vec<Piece> {
    let mut his = board.command_of(command.head);
    his.retain(|&part| part != command.head && !board[part].position.off_map && !board[part].chain.escort);
    match &step.who {
        None => Vec::new(),
        Some(Who::Parts(named)) => his.into_iter().filter(|&part| named.contains(&board[part].id)).collect(),
        &Some(Who::SoMany { count, level }) => {
            let place = match step.goal().and_then(Goal::point) {
                Some(Point::Named(name)) => places::named(name, command.middle(board), board.map()),
                Some(&Point::Hex(hex)) => Some(hex),
                None => None,
            };
            his.retain(|&part| {
                let is_free = command.members.contains(&part) && !is_taken(part);
                board[part].level == level && board[part].troops.bears_arms() && is_free
            });
            // Those that can best be spared from the line, and then the nearest.
            his.sort_by_cached_key(|&part| {
                let (here, engages) = (board.hex(part), board.rules.field.engages_within.into());
                let gap = board
                    .seen_by(&[part], engages)
                    .first()
                    .map_or(u32::MAX, |&foe| board.hex(foe).distance(here));
                let is_fit = !board.is_troops(part) || board.has_fight_left(part);
                let depth = command.front(board).reach(here);
                (!is_fit, Reverse(gap), place.map_or(depth, |place| place.distance(here).into()))
            });
            his.into_iter().take(count.into()).collect()
        }
        Some(who) => {
            // A brigade of cavalry goes as one, with its officer and its battery.
            let is_of_the_arm = |part: Piece| {
                let mut troops = board.command_of(part);
                troops.retain(|&piece| board.is_troops(piece) && !board[piece].chain.escort);
                if troops.iter().any(|&piece| board.is_armed(piece)) {
                    troops.retain(|&piece| board.is_armed(piece));
                }
                !troops.is_empty() && troops.iter().all(|&piece| who.is_of(board[piece].troops.arm()))
            };
            let is_topmost = |&part: &Piece| {
                board.forces.above(part).is_none_or(|above| above == command.head || !is_of_the_arm(above))
            };
            his.into_iter()
                .filter(|&part| is_of_the_arm(part) && !board[part].chain.detached)
                .filter(is_topmost)
                .collect()
        }
    }
}
