//! Officers ride their routes, and say what they came to say.

use std::collections::VecDeque;

use super::Play;
use crate::{
    battlefield::board::{Board, Going},
    log::{event::Happening, subject::Subject},
    model::{
        forces::{Force, Piece},
        ids::ForceId,
        map::{Hex, path::Costs},
    },
    state::{
        dispatch::{Kind, Letter, Origin, route::Stop},
        knowledge::Friend,
    },
};

struct Rider<'a> {
    force: &'a Force,
    piece: Piece,
    costs: &'a Costs,
    hex: Hex,
    points: u32,
    spent: u32,
}

impl Rider<'_> {
    /// A fresh rider can always take one step, or ground dearer than a whole turn would hold him for good.
    fn pay(&mut self, cost: u32) -> bool {
        let can_pay = self.spent + cost <= self.points || (self.spent == 0 && self.points > 0);
        self.spent += if can_pay { cost } else { 0 };
        can_pay
    }
}

/// Why a stop was not made.
enum Halt {
    OutOfMovement,
    NoWay(Hex),
    /// On the built-in battlefield, enemy troops stand in or command the next hex.
    Enemy,
}

impl Play<'_> {
    pub(super) fn ride_routes(&mut self) {
        let mut routes = std::mem::take(&mut self.next.routes);
        routes.extend(self.inputs.routes.clone());
        routes.retain(|_, stops| !stops.is_empty());
        if routes.is_empty() {
            return;
        }
        let board = Board::new(self.start.forces.clone(), self.now, self.inputs.map, self.rules);
        for (id, stops) in routes {
            match self.start.forces.get(&id) {
                Some(force) if force.position.off_map => {
                    self.give_up(force, "You are not on the field, and gave up your ride.", &stops)
                }
                Some(force) => self.ride_route(force, stops.into(), &board),
                None => {}
            }
        }
    }

    pub(super) fn docked(&self, force: &ForceId) -> u32 {
        self.start.docked.get(force).copied().unwrap_or(0) + self.inputs.rulings.docked(force, false)
    }

    fn ride_route(&mut self, force: &Force, mut stops: VecDeque<Stop>, board: &Board<'_>) {
        let piece = board.forces.piece(&force.id).unwrap_or_default();
        // A player who leads his command, or is his own troops, goes at their pace.
        let is_leading = self.next.operations.plans.contains_key(&force.id);
        let is_with_him = |&other: &Piece| {
            other == piece
                || is_leading
                    && board[other].troops.bears_arms()
                    && board.forces.is_under(&board[other], &force.id)
        };
        let troops = board
            .on_map()
            .into_iter()
            .filter(|&other| self.is_built_in() && board.is_troops(other))
            .filter(is_with_him);
        let slowest = troops.min_by_key(|&other| board.allowance(other));
        let points = slowest
            .map_or(force.officer.movement(self.rules.route.movement), |troops| board.allowance(troops))
            .saturating_sub(self.docked(&force.id));
        let costs = board.costs(slowest.map_or(Going::Mounted, |troops| board.going(troops, true)));
        let mut rider = Rider { force, piece, costs, hex: force.position.hex, points, spent: 0 };
        while let Some(stop) = stops.pop_front() {
            match self.make_stop(&mut rider, &stop, board) {
                Ok(()) => continue,
                Err(Halt::OutOfMovement) => stops.push_front(stop),
                Err(Halt::Enemy) => {
                    let unmade: Vec<Stop> = std::iter::once(stop).chain(stops.drain(..)).collect();
                    self.give_up(force, "You came upon the enemy, and gave up your ride.", &unmade);
                }
                Err(Halt::NoWay(hex)) => self.give_up(
                    force,
                    &format!("You could find no way to hex {hex}, and gave up that stop."),
                    &[stop],
                ),
            }
            break;
        }
        let rode = Happening::Rode {
            from: force.position.hex,
            to: rider.hex,
            points: rider.spent,
            stops_left: stops.len(),
        };
        self.record(Subject::Force(force.id.clone()), rode, None);
        if let Some(force) = self.next.forces.get_mut(&force.id) {
            force.position.hex = rider.hex;
        }
        if !stops.is_empty() {
            self.next.routes.insert(force.id.clone(), stops.into());
        }
    }

    fn make_stop(&mut self, rider: &mut Rider<'_>, stop: &Stop, board: &Board<'_>) -> Result<(), Halt> {
        if let Some(hex) = stop.hex {
            return self.ride_to(rider, hex, board);
        }
        let Some(sought) = stop.force.as_ref().and_then(|id| self.start.forces.get(id)) else {
            self.give_up(
                rider.force,
                "You could not find a force on your route.",
                std::slice::from_ref(stop),
            );
            return Ok(());
        };
        // The moderator may send a rider to a force that the rider has not heard of.
        let believed = self.next.knowledge.friend(rider.force, &sought.id).cloned();
        let believed = believed.unwrap_or_else(|| Friend::seen(sought, self.now));
        self.ride_to(rider, believed.hex, board)?;

        let reach = self.rules.route.directed_within.max(self.rules.sight.friends_within);
        if sought.position.off_map || sought.position.hex.distance(believed.hex) > reach.into() {
            let why = format!("You rode to hex {}, but {} had gone.", believed.hex, believed.name);
            self.give_up(rider.force, &why, std::slice::from_ref(stop));
            self.next.knowledge.observe(&rider.force.id, Friend { gone: true, ..believed });
            return Ok(());
        }
        self.next.knowledge.observe(&rider.force.id, Friend::seen(sought, self.now));
        self.ride_to(rider, sought.position.hex, board)?;

        if let Some(text) = &stop.text {
            if !rider.pay(self.rules.route.speaking.into()) {
                return Err(Halt::OutOfMovement);
            }
            self.speak(rider.force, sought, stop, text);
        }
        Ok(())
    }

    fn ride_to(&mut self, rider: &mut Rider<'_>, goal: Hex, board: &Board<'_>) -> Result<(), Halt> {
        for (hex, cost) in board.ground.way(rider.hex, goal, rider.costs).ok_or(Halt::NoWay(goal))? {
            let is_held = |hex| board.enemies_within(rider.piece, hex, 0).next().is_some();
            let is_barred = |hex| {
                is_held(hex) || board.is_in_enemy_zone(rider.piece, hex) && board.troops_at(hex).is_empty()
            };
            if self.is_built_in() && is_barred(hex) {
                return Err(Halt::Enemy);
            }
            if !rider.pay(cost) {
                return Err(Halt::OutOfMovement);
            }
            rider.hex = hex;
            self.rode.insert(rider.force.id.clone());
        }
        Ok(())
    }

    fn speak(&mut self, speaker: &Force, hearer: &Force, stop: &Stop, text: &str) {
        let kind = stop.kind.unwrap_or(Kind::Message);
        let words = Letter {
            intent: stop.intent.clone(),
            ..self.make(speaker, hearer, kind, text.to_owned(), Origin::Route)
        };
        self.made.last_mut().into_iter().for_each(|made| made.intent = stop.intent.clone());
        self.record(words.subject(), Happening::Spoken, None);
        self.hand_over(&words, self.now);
        if !self.is_played(&hearer.id) {
            self.acknowledge_on_the_spot(&words);
            self.next.heard.extend((kind == Kind::Order).then_some(words));
        }
    }

    /// Tells a rider why stops were not made, and hands back what he meant to say at them.
    fn give_up(&mut self, rider: &Force, why: &str, stops: &[Stop]) {
        let unsaid = |stop: &Stop| {
            // By the name that he knows, which a successor's may not be.
            let hearer = stop.force.as_ref().and_then(|id| self.next.knowledge.friend(rider, id));
            let to = hearer.map_or(String::new(), |hearer| format!(" to {}", hearer.name));
            Some(format!("\n\nYou could not say{to}:\n\n{}", stop.text.as_ref()?))
        };
        let text = why.to_owned() + &stops.iter().filter_map(unsaid).collect::<String>();
        self.record(Subject::Force(rider.id.clone()), Happening::Found { text: text.clone() }, None);
        self.notify(rider, text);
    }
}
