//! On a moderator's battlefield: how the built-in rules would move the troops under this turn's orders, with no fighting.

use std::collections::BTreeMap;

use super::{Inputs, Outcome, sheet::Duty};
use crate::{
    battlefield::{
        bound::Bound,
        tactics::drill::{Handling, Manner},
    },
    combat::umpire::Setting,
    model::{
        figures::Execution,
        forces::{Changes, Force, ForceChange},
        ids::ForceId,
        intent::{Goal, Intent, Point, Step, Verb},
        map::Hex,
    },
    orders::{reader::Reader, trace::Tracer},
    state::{
        line::Line,
        plan::Plan,
        view::View,
        world::{Order, World},
    },
};

/// An officer rides behind his line, so he has reached a place when he is this near.
const REACHED_WITHIN: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum ProposedMove {
    /// With what the order was taken to mean. There are no changes if it is where it should be.
    Read {
        intent: Intent,
        changes: Changes,
    },
    /// The moderator has moved some of it in this review.
    Entered,
    Unreadable,
    /// Its officer has panicked, or made a mistake that only the moderator can judge.
    Miscarried,
}

impl ProposedMove {
    /// None unless it would change something.
    pub fn changes(&self) -> Option<&Changes> {
        match self {
            Self::Read { changes, .. } if !changes.is_empty() => Some(changes),
            _ => None,
        }
    }
}

/// For each force that has an order of its own in force. `draft` is the turn as it stands in review.
pub fn of(start: &World, draft: &Outcome, inputs: &Inputs<'_>) -> BTreeMap<ForceId, ProposedMove> {
    let (mut proposed, mut handling) = (BTreeMap::new(), Handling::default());
    let mut field = World::clone(&draft.next);
    field.operations.plans.clear();
    for action in &draft.sheet {
        let Some(duty) = action.duty.as_ref().filter(|duty| duty.order.to == action.force) else { continue };
        let order = draft.next.orders.get(&action.force).and_then(|book| book.standing.as_ref());
        let Some((order, force)) = order.zip(start.forces.get(&action.force)) else { continue };
        let read = match has_been_moved(start, draft, duty) {
            true => Err(ProposedMove::Entered),
            false => read(start, order, inputs).ok_or(ProposedMove::Unreadable),
        };
        let read = read
            .and_then(|intent| Ok((manner(duty, &intent, inputs).ok_or(ProposedMove::Miscarried)?, intent)));
        let (plan, proposal) = match read {
            Ok((manner, intent)) => {
                handling.manners.insert(force.id.clone(), manner);
                handling.docked.insert(force.id.clone(), action.docked);
                (
                    resumed(start, force, order, &intent, inputs),
                    ProposedMove::Read { intent, changes: Changes::new() },
                )
            }
            // With a plan of its own it stays, and does not go along with its commander.
            Err(why) => (Plan::new((&order.letter).into(), Intent::STAY, order.implemented.turn), why),
        };
        field.operations.plans.insert(force.id.clone(), plan);
        // His commander's order is shared out afresh in every turn, and would always be the newer.
        handling.spoken_for.insert(force.id.clone());
        proposed.insert(force.id.clone(), proposal);
    }
    if !handling.manners.is_empty() {
        march(start, field, &handling, inputs, &mut proposed);
    }
    proposed
}

fn march(
    start: &World,
    mut field: World,
    handling: &Handling,
    inputs: &Inputs<'_>,
    proposed: &mut BTreeMap<ForceId, ProposedMove>,
) {
    let (mut rules, before) = (inputs.rules.clone(), field.forces.clone());
    rules.combat.bound.in_use = false;
    let bound = Bound::new(Setting { rules: &rules, ..inputs.setting(start.now) }, &before, &field);
    for (piece, head) in bound.play(handling, &mut field).movements.heads {
        let (old, new) = (&before[piece], &field.forces[piece]);
        let chain = [&before[head]].into_iter().chain(before.superiors(&before[head]));
        let owner = chain.map(|force| &force.id).find(|id| proposed.contains_key(*id));
        let Some(ProposedMove::Read { changes, .. }) = owner.and_then(|id| proposed.get_mut(id)) else {
            continue;
        };
        let change = ForceChange {
            hex: (old.position.hex != new.position.hex).then_some(new.position.hex),
            facing: (old.position.facing != new.position.facing).then_some(new.position.facing),
            formation: (old.troops.formation != new.troops.formation).then_some(new.troops.formation),
            ..ForceChange::default()
        };
        changes.extend(
            (!change.is_empty() && !inputs.played.contains(&old.id)).then(|| (old.id.clone(), change)),
        );
    }
}

fn has_been_moved(start: &World, draft: &Outcome, duty: &Duty) -> bool {
    let is_under_it = |other: &Duty| other.order.id == duty.order.id;
    let stance = |world: &World, id: &ForceId| {
        world.forces.get(id).map(|force| (force.position.hex, force.position.facing, force.troops.formation))
    };
    let mut parts = draft.sheet.iter().filter(|action| action.duty.as_ref().is_some_and(is_under_it));
    parts.any(|part| stance(start, &part.force) != stance(&draft.next, &part.force))
}

/// The moderator's steps, or the writer's, or else those that are read from its words by what the writer knows.
fn read(start: &World, Order { letter, .. }: &Order, inputs: &Inputs<'_>) -> Option<Intent> {
    let from_its_words = || {
        let view = View::of(start, start.forces.get(&letter.paper.from)?, inputs.rules);
        let to = view.addressee(&letter.paper.to).ok()?;
        Reader::new(&view, to, letter.in_person, inputs.map).read(&letter.paper.text).intent
    };
    let intent =
        inputs.rulings.intent(&letter.dispatch).or_else(|| letter.intent.clone()).or_else(from_its_words);
    intent.filter(|intent| !intent.steps().is_empty())
}

fn manner(duty: &Duty, intent: &Intent, inputs: &Inputs<'_>) -> Option<Manner> {
    let standard =
        inputs.rules.blunders.of(inputs.rules.blunders.errand_of(&duty.order.text, Some(intent.errand())));
    let lapse = match duty.execution {
        Some(Execution::Panic) => return None,
        Some(Execution::Blunder) => Some(standard.list.effect(duty.instead.first()?, &standard.effects)?),
        _ => None,
    };
    Some(Manner { percent: duty.percent, lapse })
}

/// The plan as it would stand if the server had been carrying it out, judged by where its officer has been.
fn resumed(start: &World, force: &Force, order: &Order, intent: &Intent, inputs: &Inputs<'_>) -> Plan {
    let (source, since) = ((&order.letter).into(), order.implemented.turn);
    let [first, _, ..] = order.trail[..] else { return Plan::new(source, intent.clone(), since) };
    let view = View::all_knowing(start, force, inputs.rules);
    let Some(line) = view.line_of(&force.id) else { return Plan::new(source, intent.clone(), since) };
    let began = Line { centre: line.centre.shifted(force.position.hex, first), ..line };
    let traces = Tracer { view: &view, map: inputs.map, rules: inputs.rules }.from(began, intent);
    let goals: Vec<Hex> = traces.iter().map(|trace| trace.line.centre).collect();

    let steps = intent.steps().iter().zip(&goals).map(|(step, &goal)| pinned(step, goal)).collect();
    let mut plan = Plan::new(source, intent.with_steps(steps), since);
    while let Some(&[goal, next]) = goals.get(plan.step..plan.step + 2) {
        let is_past = |hex: &Hex| {
            hex.distance(goal) <= REACHED_WITHIN
                || hex.distance(next) + REACHED_WITHIN < goal.distance(next).min(first.distance(next))
        };
        if plan.following().is_none() || !order.trail.iter().any(is_past) {
            break;
        }
        plan.go_on();
    }
    plan
}

/// "Advance 500 yards" must not be counted afresh in every turn.
fn pinned(step: &Step, goal: Hex) -> Step {
    let is_relative = match step.goal() {
        Some(Goal::Off { from, .. }) => from.is_none(),
        Some(goal) => matches!(goal, Goal::Straight { .. } | Goal::Own { .. }),
        None => step.verb() == Verb::Withdraw,
    };
    let mut step = step.clone();
    if let Some(aim) = step.aim_mut().filter(|_| is_relative) {
        aim.goal = Some(Goal::At(Point::Hex(goal)));
    }
    step
}
