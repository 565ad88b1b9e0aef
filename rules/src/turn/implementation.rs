//! Orders that reached non-player forces are weighed, and rolled on the Order Implementation table.

use super::{Play, precedence};
use crate::{
    log::{
        event::{Happening, Implementation},
        roll::{Modifiers, RollName},
        ruling::Ruling,
    },
    model::{
        figures::ImplementationResult,
        forces::{CommandState, Force},
        letter_kind::LetterKind,
    },
    state::{dispatch::Letter, world::Order},
};

impl Play<'_> {
    /// Returns the orders that are sent back to be verified.
    pub(super) fn roll_implementation(&mut self, arrivals: &[Letter]) -> Vec<Letter> {
        let forces = &self.start.forces;
        let letters =
            arrivals.iter().chain(&self.start.heard).filter(|letter| letter.paper.kind == LetterKind::Order);
        let mut orders: Vec<(&Letter, &Force)> =
            letters.filter_map(|order| Some((order, forces.get(&order.paper.to)?))).collect();
        orders.retain(|(_, receiver)| !self.is_played(&receiver.id) && !receiver.position.off_map);
        precedence::strongest_first(&mut orders, forces);

        let mut queried = Vec::new();
        for (order, receiver) in orders {
            if let Some(stronger) = self.blocker(order, receiver) {
                self.displace(order, &stronger);
            } else if self.is_built_in() && self.intent_of(order).is_none() {
                self.record(order.subject(), Happening::Unclear, None);
                queried.push(order.clone());
            } else if self.implement(order, receiver) == Implementation::Verify {
                queried.push(order.clone());
            }
        }
        queried
    }

    /// An accepted order that keeps this one from being rolled.
    fn blocker(&self, order: &Letter, receiver: &Force) -> Option<Letter> {
        if self.inputs.rulings.has(&Ruling::Precedence { dispatch: order.dispatch.clone() }) {
            return None;
        }
        let book = self.next.orders.get(&receiver.id)?;
        let strength = |order: &Letter| precedence::strength(order, receiver, &self.start.forces);
        let blocks = |accepted: &&Order| {
            let same_sender = accepted.letter.paper.from == order.paper.from;
            (same_sender || accepted.binds(self.now.turn, self.rules))
                && strength(&accepted.letter) > strength(order)
        };
        book.delayed.iter().chain(&book.standing).find(blocks).map(|accepted| accepted.letter.clone())
    }

    fn displace(&mut self, weaker: &Letter, stronger: &Letter) {
        let result = precedence::displaced(weaker, stronger);
        self.record(weaker.subject(), Happening::Displaced { result, by: stronger.paper.from.clone() }, None);
    }

    fn implement(&mut self, order: &Letter, receiver: &Force) -> Implementation {
        let table = &self.rules.implementation.table;
        let modifiers = self.implementation_modifiers(order, receiver);
        let (rolled, roll) =
            self.roller.roll(order.cast(RollName::Implementation), modifiers, |total| *table.read(total));
        let (result, delay) = match rolled {
            ImplementationResult::Ignored => (Implementation::Ignored, None),
            ImplementationResult::Verify => (Implementation::Verify, None),
            ImplementationResult::Delayed(turns) => (Implementation::Delayed, Some(turns.into())),
            ImplementationResult::AsWritten | ImplementationResult::Eager => {
                (Implementation::AsWritten, Some(0))
            }
        };
        let implemented = delay.map(|turns| self.rules.clock.after(self.now, turns));
        self.record(order.subject(), Happening::Implementation { result, implemented }, Some(roll));

        if let Some(implemented) = implemented {
            let accepted = Order {
                letter: order.clone(),
                implemented,
                eager: rolled == ImplementationResult::Eager,
                finished: false,
            };
            if let Some(weaker) =
                self.next.orders.entry(receiver.id.clone()).or_default().delayed.replace(accepted)
            {
                self.displace(&weaker.letter, order);
            }
        }
        result
    }

    fn implementation_modifiers(&self, order: &Letter, receiver: &Force) -> Modifiers {
        let figures = &self.rules.implementation.modifiers;
        let state = self.command_state(receiver);
        Modifiers::default()
            .with(state == CommandState::InCommand, "in command", figures.in_command)
            .with(state == CommandState::Detached, "detached", figures.detached)
            .with(
                !self.start.forces.is_under(receiver, &order.paper.from),
                "sender not above him",
                figures.outside_chain,
            )
            .with(order.in_person, "given in person", figures.in_person)
            .with(order.confirms, "confirms a queried order", figures.confirmed)
            .with_condition(receiver, figures.disrupted, figures.routed, &figures.rating)
    }

    pub(super) fn command_state(&self, force: &Force) -> CommandState {
        self.start.forces.command_state(force, &self.rules.command, self.now.turn)
    }
}
