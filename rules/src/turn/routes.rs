//! Officers ride their routes, and say what they came to say.

use std::collections::{BTreeSet, VecDeque};

use super::{inputs::Context, replies};
use crate::{
    battlefield::{
        board::Board,
        movement::rider::{Hindrance, Pace, Rider},
    },
    log::{event::Happening, subject::Subject, turn_log::TurnLog},
    model::{forces::Force, ids::ForceId},
    post::{deliveries::Deliveries, register::Register},
    state::{
        dispatch::{Kind, Letter, Origin},
        knowledge::Friend,
        notice::{Notice, Setback, Unsaid},
        route::Stop,
        world::World,
    },
};

/// Returns those who have left their hex, even if they came back to it.
pub fn ride<'a>(
    cx: &Context<'a>,
    next: &mut World,
    register: &mut Register<'a>,
    deliveries: &mut Deliveries<'a>,
    log: &mut TurnLog,
) -> BTreeSet<ForceId> {
    let (mut routes, mut rode) = (std::mem::take(&mut next.routes), BTreeSet::new());
    routes.extend(cx.inputs.routes.clone());
    routes.retain(|_, stops| !stops.is_empty());
    if routes.is_empty() {
        return rode;
    }
    let board = Board::new(cx.start.forces.clone(), cx.now, cx.inputs.map, cx.rules);
    for (id, stops) in routes {
        let Some(piece) = board.forces.piece(&id) else { continue };
        let is_leading = next.operations.plans.contains_key(&id);
        let pace = if cx.is_built_in() { Pace::Field { is_leading } } else { Pace::Alone };
        let rider = Rider::new(&board, piece, pace, cx.docked(&id));
        let mut route = Route { cx, force: &board[piece], rider, next, register, deliveries, log };
        route.follow(stops.into());
        rode.extend(route.rider.has_ridden().then_some(id));
    }
    rode
}

/// One officer on his route.
struct Route<'r, 'a> {
    cx: &'r Context<'a>,
    force: &'r Force,
    rider: Rider<'r>,
    next: &'r mut World,
    register: &'r mut Register<'a>,
    deliveries: &'r mut Deliveries<'a>,
    log: &'r mut TurnLog,
}

impl Route<'_, '_> {
    fn follow(&mut self, mut stops: VecDeque<Stop>) {
        let (id, from) = (&self.force.id, self.force.position.hex);
        if self.force.position.off_map {
            return self.give_up(Setback::OffTheField, stops.make_contiguous());
        }
        while let Some(stop) = stops.pop_front() {
            match self.make_stop(&stop) {
                Ok(()) => continue,
                Err(Hindrance::OutOfMovement) => stops.push_front(stop),
                Err(Hindrance::Enemy) => {
                    let unmade: Vec<Stop> = std::iter::once(stop).chain(stops.drain(..)).collect();
                    self.give_up(Setback::Enemy, &unmade);
                }
                Err(Hindrance::NoWay(hex)) => self.give_up(Setback::NoWay(hex), &[stop]),
            }
            break;
        }
        let rode = Happening::Rode {
            from,
            to: self.rider.hex(),
            points: self.rider.spent(),
            stops_left: stops.len(),
        };
        self.log.record(Subject::Force(id.clone()), rode, None);
        if let Some(force) = self.next.forces.get_mut(id) {
            force.position.hex = self.rider.hex();
        }
        if !stops.is_empty() {
            self.next.routes.insert(id.clone(), stops.into());
        }
    }

    fn make_stop(&mut self, stop: &Stop) -> Result<(), Hindrance> {
        let (cx, id) = (self.cx, &self.force.id);
        if let Some(hex) = stop.hex {
            return self.rider.ride_to(hex);
        }
        let Some(sought) = stop.force.as_ref().and_then(|id| cx.start.forces.get(id)) else {
            self.give_up(Setback::NoSuchForce, std::slice::from_ref(stop));
            return Ok(());
        };
        // The moderator may send a rider to a force that the rider has not heard of.
        let believed = self.next.knowledge.friend(self.force, &sought.id).cloned();
        let believed = believed.unwrap_or_else(|| Friend::seen(sought, cx.now));
        self.rider.ride_to(believed.hex)?;

        let reach = cx.rules.route.directed_within.max(cx.rules.sight.friends_within);
        if sought.position.off_map || sought.position.hex.distance(believed.hex) > reach.into() {
            let why = Setback::Gone { name: believed.name.clone(), hex: believed.hex };
            self.give_up(why, std::slice::from_ref(stop));
            self.next.knowledge.observe(id, Friend { gone: true, ..believed });
            return Ok(());
        }
        self.next.knowledge.observe(id, Friend::seen(sought, cx.now));
        self.rider.ride_to(sought.position.hex)?;

        if let Some(text) = &stop.text {
            self.rider.pay(cx.rules.route.speaking.into())?;
            self.speak(sought, stop, text);
        }
        Ok(())
    }

    fn speak(&mut self, hearer: &Force, stop: &Stop, text: &str) {
        let kind = stop.kind.unwrap_or(Kind::Message);
        let words = self.register.make(self.force, hearer, kind, text.to_owned(), Origin::Route);
        let words = Letter { intent: stop.intent.clone(), ..words };
        if let Some(made) = self.register.last_made() {
            made.intent = stop.intent.clone();
        }
        self.log.record(words.subject(), Happening::Spoken, None);
        self.deliveries.hand_over(self.next, self.log, &words, self.cx.now);
        if !self.cx.is_played(&hearer.id) || self.cx.generals.contains_key(&hearer.id) {
            replies::acknowledge_on_the_spot(self.cx, self.next, self.deliveries, self.log, &words);
        }
        if !self.cx.is_played(&hearer.id) {
            self.next.heard.extend((kind == Kind::Order).then_some(words));
        }
    }

    /// Tells him why stops were not made, and hands back what he meant to say at them.
    fn give_up(&mut self, why: Setback, stops: &[Stop]) {
        let unsaid = |stop: &Stop| {
            let hearer = stop.force.as_ref().and_then(|id| self.next.knowledge.friend(self.force, id));
            Some(Unsaid { hearer: hearer.map(|hearer| hearer.name.clone()), text: stop.text.clone()? })
        };
        let text = self
            .cx
            .inputs
            .clerk
            .write(&Notice::GaveUp { why, unsaid: stops.iter().filter_map(unsaid).collect() });
        self.log.record(Subject::Force(self.force.id.clone()), Happening::Found { text: text.clone() }, None);
        self.deliveries.notify(self.force, text);
    }
}
