//! One officer's picture of the field. Once made, it cannot reach the true world.

mod chain;
mod command;
mod lines;
mod names;
mod person;
mod returns;

use std::collections::BTreeSet;

use chain::Chain;
use person::Person;
pub use returns::Returns;

use super::{
    knowledge::{Foe, Friend, Friends},
    route::Stop,
};
use crate::{
    model::{
        clock::Moment,
        figures::Rules,
        forces::{Force, Level},
        ids::{DispatchId, ForceId, SideId},
        letter_kind::LetterKind,
        stakes::Verdict,
    },
    state::{dispatch::Delivery, world::World},
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub own: Friend,
    pub person: Person,
    pub side: SideId,
    pub now: Moment,
    pub briefing: Option<String>,
    pub is_off_map: bool,
    pub allowance: u8,
    pub may_sketch: bool,
    /// Movement points for this turn's route.
    pub movement: u32,
    pub friends: Friends,
    pub foes: Vec<Foe>,
    /// What is left of last turn's route.
    pub route: Vec<Stop>,
    /// Dispatches whose receipts leave this turn, each with its sender.
    pub receipts_due: Vec<(DispatchId, ForceId)>,
    /// How the battle came out, which everybody learns.
    pub verdict: Option<Verdict>,
    middle_turns: Vec<Moment>,
    beside: BTreeSet<ForceId>,
    chain: Chain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadAddressee {
    Himself,
    Unknown,
}

impl View {
    pub fn is_chief(&self) -> bool {
        self.own.commander.is_none() && self.own.level > Level::Division
    }

    pub fn of(world: &World, force: &Force, rules: &Rules) -> Self {
        let mut friends = world.knowledge.friends(force);
        for seen in world.look_around(force, rules) {
            friends.learn(seen.into());
        }
        Self::with_friends(world, force, rules, friends)
    }

    /// For the moderator, who may have a force write to any other of its side.
    pub fn all_knowing(world: &World, force: &Force, rules: &Rules) -> Self {
        let side = world.forces.iter().filter(|other| other.side == force.side);
        let muster: Vec<Friend> = side.map(|other| Friend::seen(other, world.now)).collect();
        Self::with_friends(world, force, rules, Friends::new(muster.into(), &force.id))
    }

    fn with_friends(world: &World, force: &Force, rules: &Rules, mut friends: Friends) -> Self {
        let own = Friend::seen(force, world.now);
        let receipts = world.receipts_due.iter().filter(|letter| letter.paper.to == force.id);
        let beside = world.friends_within(force, 0);
        Self {
            chain: Chain { own: friends.learn(own.clone().into()), commanders: friends.commanders() },
            own,
            person: Person::of(force, world.now.turn),
            side: force.side.clone(),
            now: world.now,
            briefing: force.briefing.clone(),
            is_off_map: force.position.off_map,
            allowance: rules.allowance.of(force.level),
            may_sketch: rules.courier.sketches,
            movement: force
                .officer
                .movement(rules.route.movement)
                .saturating_sub(world.docked.get(&force.id).copied().unwrap_or(0)),
            friends,
            foes: world.knowledge.foes(&force.id, world.now),
            route: world.routes.get(&force.id).cloned().unwrap_or_default(),
            receipts_due: receipts
                .map(|letter| (letter.dispatch.clone(), letter.paper.from.clone()))
                .collect(),
            verdict: world.operations.score.verdict.clone(),
            middle_turns: world.opening.middle_turns.clone(),
            beside: beside.map(|other| other.id.clone()).collect(),
        }
    }

    /// An unknown, enemy or unheard-of force gets one and the same refusal.
    pub fn addressee(&self, id: &ForceId) -> Result<&Friend, BadAddressee> {
        if *id == self.own.id {
            return Err(BadAddressee::Himself);
        }
        self.friends.get(id).ok_or(BadAddressee::Unknown)
    }

    /// Himself, or a friend that he knows of.
    pub fn known(&self, id: &ForceId) -> Option<&Friend> {
        if *id == self.own.id { Some(&self.own) } else { self.addressee(id).ok() }
    }

    /// The friends in his own hex.
    pub fn beside(&self) -> Vec<&Friend> {
        self.friends.among(&self.beside)
    }

    pub fn is_beside(&self, friend: &Friend) -> bool {
        self.beside.contains(&friend.id)
    }

    /// The middle turn as of which he may answer this, if it reached him in one.
    pub fn may_answer_as_of(&self, delivery: &Delivery) -> Option<Moment> {
        let from_a_friend = !delivery.captured && delivery.paper.kind != LetterKind::Notice;
        (from_a_friend && self.middle_turns.contains(&delivery.arrived)).then_some(delivery.arrived)
    }
}
