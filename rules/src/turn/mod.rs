//! A turn is one pure function. The draft is that function with nothing kept.

mod aids;
mod arrival;
mod battlefield;
pub mod clerk;
mod combat;
mod couriers;
mod execution;
mod generals;
mod implementation;
mod opening;
mod precedence;
mod replies;
mod review;
mod routes;
pub mod sheet;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use self::{clerk::Clerk, sheet::Action};
use crate::{
    battlefield::{bound::Account, tactics::mistakes::Manner},
    combat::{aid::Finding, scene::Scene, umpire::Setting},
    log::{
        event::{Event, Happening},
        roll::Roll,
        rolling::Roller,
        ruling::Rulings,
        subject::Subject,
    },
    model::{
        clock::Moment,
        dice::Dice,
        figures::Rules,
        ids::{DispatchId, ForceId},
        map::Map,
        personal_action::PersonalAction,
        stakes::Stakes,
    },
    state::{
        dispatch::{Delivery, Dispatch, Identity, route::Stop},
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
        Setting { rules, map, dice, played, rulings, now }
    }
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub next: Arc<World>,
    pub log: Vec<Event>,
    /// Dispatches that the turn itself made: words on routes, orders passed on, sightings.
    pub made: Vec<Dispatch>,
    pub deliveries: Vec<Delivery>,
    pub sheet: Vec<Action>,
    /// Why any of the moderator's entries could not be applied.
    pub unapplied: Vec<String>,
    /// What came of each use of an aid, by its number.
    pub findings: BTreeMap<u16, Result<Finding, String>>,
}

pub fn play(start: &World, inputs: &Inputs<'_>) -> Outcome {
    play_with(start, inputs, |play| play.action_sheet())
}

/// For a turn that nobody will review. It comes out the same, but has no action sheet.
pub fn play_unreviewed(start: &World, inputs: &Inputs<'_>) -> Outcome {
    play_with(start, inputs, |_| Vec::new())
}

fn play_with(start: &World, inputs: &Inputs<'_>, sheet: fn(&Play<'_>) -> Vec<Action>) -> Outcome {
    // From here on an automatic general is a player like any other.
    let mut generals = generals::write(start, inputs);
    generals.seats.extend(inputs.played.iter().cloned());
    generals.routes.extend(inputs.routes.clone());
    let dispatches = &[inputs.dispatches, &generals.dispatches].concat();
    let inputs = &Inputs { played: &generals.seats, routes: &generals.routes, dispatches, ..*inputs };
    let mut play = Play::new(start, inputs);
    (play.made, play.next.operations.generals) = (generals.dispatches, generals.memories);
    play.look_around();

    let spoken = play.send_dispatches();
    play.send_field_reports();
    play.react_to_first_sight();
    let arrivals = play.take_arrivals(spoken);
    let queried = play.roll_implementation(&arrivals);
    play.roll_execution();
    play.roll_initiative();
    play.send_replies(&arrivals, &queried);
    play.lead_or_leave();
    play.ride_routes();
    if let Some(stakes) = inputs.built_in {
        play.react_on_the_field();
        play.move_the_troops(stakes);
    } else {
        play.officiate();
    }
    let sheet = sheet(&play);

    play.bring_on_reinforcements();
    play.make_room_for_arrivals();
    let unapplied = play.enter_review();
    if let Some(stakes) = inputs.built_in {
        play.survey_the_field(stakes);
    }
    play.tell_witnesses();
    play.deliver_to_players();
    play.halt_or_go_on();
    let deliveries = play.deliveries_in_reading_order();
    Outcome {
        next: Arc::new(play.next),
        log: play.log,
        made: play.made,
        deliveries,
        sheet,
        unapplied,
        findings: play.findings,
    }
}

/// A turn in the middle of being played.
struct Play<'a> {
    /// Every distance and modifier is read from here, so nothing entered in review alters a roll.
    start: &'a World,
    inputs: &'a Inputs<'a>,
    rules: &'a Rules,
    now: Moment,
    roller: Roller<'a>,
    next: World,
    log: Vec<Event>,
    made: Vec<Dispatch>,
    deliveries: Vec<(Delivery, Option<Identity>)>,
    /// The identities that this turn's dispatches have taken.
    identities: BTreeSet<Identity>,
    /// Words that a player had as they were spoken.
    already_heard: BTreeSet<&'a DispatchId>,
    /// Officers who left their hex on a route, even if they came back to it.
    rode: BTreeSet<ForceId>,
    /// A report of the enemy has reached a player during this turn.
    report_arrived: bool,
    /// How the orders that are new this turn are gone about.
    manners: BTreeMap<ForceId, Manner>,
    /// Once the built-in battlefield has been played.
    account: Option<Account>,
    /// What there was to see of this turn's fighting.
    scenes: Vec<Scene>,
    findings: BTreeMap<u16, Result<Finding, String>>,
}

impl<'a> Play<'a> {
    fn new(start: &'a World, inputs: &'a Inputs<'a>) -> Self {
        let mut next = World { heard: Vec::new(), ..start.clone() };
        next.now = inputs.rules.clock.after(start.now, 1);
        Self {
            start,
            inputs,
            rules: inputs.rules,
            now: start.now,
            report_arrived: std::mem::take(&mut next.opening.report_arrived),
            next,
            log: Vec::new(),
            made: Vec::new(),
            deliveries: Vec::new(),
            identities: BTreeSet::new(),
            already_heard: inputs
                .dispatches
                .iter()
                .filter(|dispatch| dispatch.heard)
                .map(|said| &said.id)
                .collect(),
            rode: BTreeSet::new(),
            roller: Roller::new(inputs.dice, inputs.rulings, start.now),
            manners: BTreeMap::new(),
            account: None,
            scenes: Vec::new(),
            findings: BTreeMap::new(),
        }
    }

    fn is_played(&self, force: &ForceId) -> bool {
        self.inputs.played.contains(force)
    }

    /// Players keep what their officers saw about them as the turn opened.
    fn look_around(&mut self) {
        for force in self.inputs.played.iter().filter_map(|id| self.start.forces.get(id)) {
            for seen in self.start.look_around(force, self.rules) {
                self.next.knowledge.observe(&force.id, seen);
            }
        }
    }
}

impl Play<'_> {
    fn record(&mut self, subject: Subject, what: Happening, roll: Option<Roll>) {
        self.log.push(Event { at: self.now, subject, what, roll });
    }
}
