//! The modifiers of the two tables on which an order is rolled.

use std::collections::BTreeMap;

use super::inputs::Context;
use crate::{
    log::modifier::{Cause, Modifiers},
    model::forces::{CommandState, Force, Rating},
    state::dispatch::Letter,
};

pub fn implementation(cx: &Context<'_>, order: &Letter, receiver: &Force) -> Modifiers {
    let (figures, state) = (&cx.rules.implementation.modifiers, cx.command_state(receiver));
    let modifiers = Modifiers::default()
        .with(state == CommandState::InCommand, Cause::InCommand, figures.in_command)
        .with(state == CommandState::Detached, Cause::Detached, figures.detached)
        .with(
            !cx.start.forces.is_under(receiver, &order.paper.from),
            Cause::OutsideChain,
            figures.outside_chain,
        )
        .with(order.in_person, Cause::InPerson, figures.in_person)
        .with(order.confirms, Cause::Confirmed, figures.confirmed);
    with_condition(modifiers, receiver, figures.disrupted, figures.routed, &figures.rating)
}

pub fn execution(cx: &Context<'_>, force: &Force) -> Modifiers {
    let (rules, figures) = (&cx.rules.execution, &cx.rules.execution.modifiers);
    let modifiers = Modifiers::default()
        .with(cx.command_state(force) == CommandState::Detached, Cause::Detached, figures.detached)
        .with(force.troops.fatigue >= rules.high_fatigue, Cause::Fatigued, figures.fatigued);
    with_condition(modifiers, force, figures.disrupted, figures.routed, &figures.rating)
}

fn with_condition(
    modifiers: Modifiers,
    force: &Force,
    disrupted: i8,
    routed: i8,
    ratings: &BTreeMap<Rating, i8>,
) -> Modifiers {
    let (troops, rating) = (&force.troops, force.officer.rating);
    modifiers
        .with(troops.disrupted && !troops.routed, Cause::Disrupted, disrupted)
        .with(troops.routed, Cause::Routed, routed)
        .with(true, Cause::Rating(rating), ratings.get(&rating).copied().unwrap_or(0))
}
