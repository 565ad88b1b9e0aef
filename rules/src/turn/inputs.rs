//! What a turn is given.

use std::collections::{BTreeMap, BTreeSet};

use super::clerk::Clerk;
use crate::{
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
    reports::{facts::Facts, staff::Staff},
    state::{
        dispatch::{Dispatch, Letter},
        memory::Memory,
        route::Stop,
        view::{Returns, View},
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
    /// The seats that automatic generals hold.
    pub generals: &'a BTreeMap<ForceId, Memory>,
    staff: Staff<'a>,
}

impl<'a> Context<'a> {
    pub fn new(start: &'a World, inputs: Inputs<'a>, generals: &'a BTreeMap<ForceId, Memory>) -> Self {
        Self {
            start,
            inputs,
            rules: inputs.rules,
            now: start.now,
            roller: inputs.setting(start.now).roller(),
            generals,
            staff: Staff::new(start, inputs.map, inputs.rules, inputs.built_in.is_some()),
        }
    }

    pub fn setting(&self) -> Setting<'a> {
        self.inputs.setting(self.now)
    }

    /// The world from which the phases make the next.
    pub fn next_world(&self) -> World {
        let mut next =
            World { now: self.rules.clock.after(self.now, 1), heard: Vec::new(), ..self.start.clone() };
        (next.opening.report_arrived, next.operations.generals) = (false, self.generals.clone());
        next.operations.engaged.clear();
        if self.start.opening.batch_from.is_none() {
            next.knowledge.let_losses_age();
        }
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

    /// What an officer who is no person has to go on as the turn opens.
    pub fn facts(&self, officer: &Force) -> Option<Facts> {
        let facts = if self.generals.contains_key(&officer.id) {
            self.facts_in_view(self.start, officer)
        } else {
            self.staff.facts(self.start.forces.piece(&officer.id)?)
        };
        Some(facts.in_his_telling(self.rules))
    }

    pub fn facts_in_view(&self, world: &World, general: &Force) -> Facts {
        let view = View::of(world, general, self.rules);
        Facts::in_view(&view, &Returns::of(world, &view, self.rules), general.officer.personality, self.rules)
    }
}
