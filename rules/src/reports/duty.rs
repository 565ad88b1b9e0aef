//! What an officer says that he is doing, and why he has stopped.

use std::collections::BTreeMap;

use super::named::Named;
use crate::{
    model::{
        clock::Moment,
        forces::Force,
        ids::ForceId,
        intent::{Goal, Point, Step, Who},
        map::Map,
    },
    orders::places,
    state::{
        course::Phase,
        news::News,
        plan::{Plan, Source},
        world::World,
    },
};

#[derive(Clone, Debug, Default)]
pub struct Duty {
    pub order: Option<Given>,
    /// The officer above him whose order it is, if he only goes along.
    pub with: Option<String>,
    pub stage: Stage,
    /// In hand, or awaited.
    pub step: Option<Step>,
    /// Of the forces that the step names.
    pub names: BTreeMap<ForceId, String>,
}

#[derive(Clone, Debug)]
pub struct Given {
    /// None, if it is the reader's own.
    pub by: Option<String>,
    pub written: Moment,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Idle,
    /// He is the reader's commander.
    Directing,
    UnderWay,
    Forming,
    Bombarding,
    /// For an hour, or for something to happen.
    Waiting,
    /// By the enemy.
    Barred,
    /// By the ground, or by troops in his way.
    HeldUp,
    Done,
    GivenUp(News),
}

/// The forces that some steps name, each by what `name` calls it.
pub(crate) fn names_in<'a>(
    steps: impl IntoIterator<Item = &'a Step>,
    name: impl Fn(&ForceId) -> String,
) -> BTreeMap<ForceId, String> {
    let named = |step: &'a Step| {
        let parts = if let Some(Who::Parts(parts)) = &step.who { &parts[..] } else { &[] };
        step.friends().chain(parts)
    };
    steps.into_iter().flat_map(named).map(|id| (id.clone(), name(id))).collect()
}

impl Duty {
    pub(crate) fn of(world: &World, officer: &Force, reader: &ForceId, map: &Map) -> Self {
        let forces = &world.forces;
        let is_above_him = forces.get(reader).is_some_and(|reader| forces.is_under(reader, &officer.id));
        let idle =
            || Self { stage: if is_above_him { Stage::Directing } else { Stage::Idle }, ..Self::default() };
        let above = forces.superiors(officer).filter(|_| !officer.chain.detached);
        let his = |head: &Force| {
            let with = (head.id != officer.id).then(|| head.name.clone());
            let planned = world
                .operations
                .plans
                .get(&head.id)
                .map(|plan| Self::by_plan(world, plan, officer, reader, map));
            let booked = || {
                let order = world.orders.get(&head.id)?.standing.as_ref()?;
                let paper = &order.letter.paper;
                let stage = if order.finished { Stage::Done } else { Stage::UnderWay };
                Some(Self {
                    order: Some(given(world, &paper.from, paper.sent, reader)),
                    stage,
                    ..Self::default()
                })
            };
            planned.or_else(booked).map(|duty| Self { with, ..duty })
        };
        [officer].into_iter().chain(above).find_map(his).unwrap_or_else(idle)
    }

    fn by_plan(world: &World, plan: &Plan, officer: &Force, reader: &ForceId, map: &Map) -> Self {
        let (under_way, course) = (plan.under_way(world.now), plan.course.as_ref());
        let mut step =
            under_way.or(plan.in_hand()).or(plan.standing_by().next().map(|(_, step)| step)).cloned();
        let stage = match course.filter(|_| under_way.is_some()) {
            Some(course) if course.stalled > 0 => Stage::HeldUp,
            Some(course) if course.has_told_of_enemy && officer.position.still_turns > 0 => Stage::Barred,
            Some(course) if matches!(course.phase, Phase::Forming(_)) => Stage::Forming,
            Some(course) if matches!(course.phase, Phase::Bombarding(_)) => Stage::Bombarding,
            _ if under_way.is_some() => Stage::UnderWay,
            _ => match plan.watch.stopped_by.clone() {
                Some(why) if plan.in_hand().is_none() => Stage::GivenUp(why),
                _ if step.is_some() => Stage::Waiting,
                _ if plan.intent.steps().is_empty() => Stage::Idle,
                _ => Stage::Done,
            },
        };
        // A letter names no hex.
        if let Some(aim) = step.as_mut().and_then(Step::aim_mut)
            && let Some(
                Goal::Enemy(hex) | Goal::At(Point::Hex(hex)) | Goal::Off { from: Some(Point::Hex(hex)), .. },
            ) = aim.goal
        {
            aim.goal = places::point_out(course.map_or(hex, |course| course.goal), officer.position.hex, map);
        }
        let order = match &plan.source {
            Source::Order { from, written, .. } => Some(given(world, from, *written, reader)),
            Source::Leading | Source::Own => None,
        };
        let is_his = |force: &Force| world.forces.is_under(force, &officer.id);
        let name = |id: &ForceId| match world.forces.get(id) {
            Some(force) if !is_his(force) => as_known_to(reader, force, world).name,
            _ => world.forces.name(id),
        };
        Self { order, with: None, stage, names: names_in(&step, name), step }
    }
}

/// A letter must not tell who has since taken over a command that its writer cannot see.
fn as_known_to(reader: &ForceId, force: &Force, world: &World) -> Named {
    let known = world.forces.get(reader).and_then(|reader| world.knowledge.friend(reader, &force.id));
    known.map_or_else(|| force.into(), Named::from)
}

fn given(world: &World, from: &ForceId, written: Moment, reader: &ForceId) -> Given {
    let by = world.forces.get(from).filter(|_| from != reader).map(|by| as_known_to(reader, by, world));
    Given { by: by.map(|by| by.title.unwrap_or(by.name)), written }
}
