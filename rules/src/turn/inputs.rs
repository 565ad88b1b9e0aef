//! What a turn is given.

use std::collections::{BTreeMap, BTreeSet};

use super::clerk::Clerk;
use crate::{
    battlefield::field_reports::Unwritten,
    combat::umpire::Setting,
    log::{rolling::Roller, ruling::Rulings},
    model::{
        clock::Moment,
        dice::Dice,
        figures::Rules,
        forces::{CommandState, Force},
        ids::ForceId,
        intent::Intent,
        map::Map,
        personal_action::PersonalAction,
        stakes::Stakes,
    },
    state::{
        dispatch::{Dispatch, Letter},
        field_report::FieldReport,
        memory::Memory,
        route::Stop,
        world::World,
    },
};

/// All that goes into a turn besides the world.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    /// What is fought for, if the server moves the troops.
    pub built_in: Option<Stakes<'a>>,
    pub rules: &'a Rules,
    pub map: &'a Map,
    pub dice: &'a Dice,
    /// The forces that players hold.
    pub played: &'a BTreeSet<ForceId>,
    /// In the order in which they were written.
    pub dispatches: &'a [Dispatch],
    pub routes: &'a BTreeMap<ForceId, Vec<Stop>>,
    pub resolves: &'a BTreeMap<ForceId, PersonalAction>,
    pub rulings: &'a Rulings,
    pub clerk: &'a dyn Clerk,
}

impl<'a> Inputs<'a> {
    pub(crate) fn setting(&self, now: Moment) -> Setting<'a> {
        let Self { rules, map, dice, played, rulings, .. } = *self;
        Setting { rules, map, dice, played, rulings, now, titles: self.clerk }
    }
}

/// What every phase may read, and none can change.
pub(super) struct Context<'a> {
    /// Every distance and modifier is read from here, so nothing entered in review alters a roll.
    pub start: &'a World,
    pub inputs: Inputs<'a>,
    pub rules: &'a Rules,
    pub now: Moment,
    pub roller: Roller<'a>,
}

impl<'a> Context<'a> {
    pub fn new(start: &'a World, inputs: Inputs<'a>) -> Self {
        Self {
            start,
            inputs,
            rules: inputs.rules,
            now: start.now,
            roller: inputs.setting(start.now).roller(),
        }
    }

    pub fn setting(&self) -> Setting<'a> {
        self.inputs.setting(self.now)
    }

    /// The world from which the phases make the next.
    pub fn next_world(&self, generals: BTreeMap<ForceId, Memory>) -> World {
        let mut next =
            World { now: self.rules.clock.after(self.now, 1), heard: Vec::new(), ..self.start.clone() };
        (next.opening.report_arrived, next.operations.generals) = (false, generals);
        next
    }

    pub fn is_built_in(&self) -> bool {
        self.inputs.built_in.is_some()
    }

    pub fn is_played(&self, force: &ForceId) -> bool {
        self.inputs.played.contains(force)
    }

    /// The force, if it is on the map and no player holds it.
    pub fn non_player(&self, id: &ForceId) -> Option<&'a Force> {
        self.start.forces.get(id).filter(|force| !force.position.off_map && !self.is_played(id))
    }

    pub fn command_state(&self, force: &Force) -> CommandState {
        self.start.forces.command_state(force, &self.rules.command, self.now.turn)
    }

    /// Movement points lost to a long talk.
    pub fn docked(&self, force: &ForceId) -> u32 {
        self.start.docked.get(force).copied().unwrap_or(0) + self.inputs.rulings.docked(force, false)
    }

    /// The steps of an order: the moderator's, if he has given any, and else its writer's.
    pub fn intent_of(&self, order: &Letter) -> Option<Intent> {
        self.inputs.rulings.intent(&order.dispatch).or_else(|| order.intent.clone())
    }

    /// They leave with the next turn's couriers.
    pub fn write_reports(&self, reports: Vec<Unwritten>) -> impl Iterator<Item = FieldReport> {
        reports.into_iter().map(|report| {
            let text = self.inputs.clerk.write(&report.situation);
            report.with_text(text)
        })
    }
}
