//! Automatic generals write for the seats that nobody holds, before anything is rolled.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::Inputs;
use crate::{
    general::General,
    model::ids::ForceId,
    orders::{route, writing::Papers},
    state::{
        dispatch::{Dispatch, Letter, Origin},
        memory::Memory,
        route::Stop,
        view::View,
        world::World,
    },
};

/// What players and automatic generals have written together.
pub struct Written {
    seats: BTreeSet<ForceId>,
    dispatches: Vec<Dispatch>,
    routes: BTreeMap<ForceId, Vec<Stop>>,
    /// How many of the dispatches are the players', which come first.
    by_players: usize,
    pub memories: BTreeMap<ForceId, Memory>,
    /// The orders that automatic generals have taken up this turn.
    pub obeyed: Vec<Letter>,
}

impl Written {
    pub fn added_to<'a>(&'a self, inputs: &Inputs<'a>) -> Inputs<'a> {
        Inputs { played: &self.seats, dispatches: &self.dispatches, routes: &self.routes, ..*inputs }
    }

    /// The seats, less those of automatic generals who are carrying out an order as any officer would.
    pub fn commanding(&self) -> BTreeSet<ForceId> {
        let is_under_orders = |id: &ForceId| {
            self.memories.get(id).is_some_and(|memory| memory.is_under_orders)
                && !self.routes.contains_key(id)
        };
        self.seats.iter().filter(|id| !is_under_orders(id)).cloned().collect()
    }

    pub fn by_generals(&self) -> &[Dispatch] {
        &self.dispatches[self.by_players..]
    }
}

/// What they write passes the same checks as what a player writes.
pub fn write(world: &World, inputs: &Inputs<'_>) -> Written {
    let mut written = Written {
        seats: inputs.played.clone(),
        dispatches: inputs.dispatches.to_vec(),
        routes: inputs.routes.clone(),
        by_players: inputs.dispatches.len(),
        memories: BTreeMap::new(),
        obeyed: Vec::new(),
    };
    let Some(stakes) = inputs.built_in.filter(|_| inputs.rules.field.automatic_generals) else {
        return written;
    };
    for force in world.forces.iter().filter(|force| force.seat && !inputs.played.contains(&force.id)) {
        written.seats.insert(force.id.clone());
        let mut memory = world.operations.generals.get(&force.id).cloned().unwrap_or_default();
        let view = View::of(world, force, inputs.rules);
        let whim = |about: &str| inputs.dice.throw(&format!("whim/{}/{about}", force.id)).sum();
        let general = General {
            view: &view,
            map: inputs.map,
            figures: &inputs.rules.general,
            is_night: inputs.rules.clock.is_night(world.now),
            objectives: stakes.objectives,
            whim: &whim,
            clerk: inputs.clerk,
        };
        let his = world.heard.iter().filter(|order| order.paper.to == force.id && !force.position.off_map);
        let as_ruled = |order: &Letter| Letter {
            intent: inputs.rulings.intent(&order.dispatch).or(order.intent.clone()),
            ..order.clone()
        };
        let orders: Vec<Letter> = his.filter(|order| general.answers_to(order)).map(as_ruled).collect();
        let (writings, stop) = if force.position.off_map {
            Default::default()
        } else {
            general.play(&mut memory, &orders, world.opening.batch_from.is_none())
        };

        written.obeyed.extend(orders.into_iter().filter(|order| order.intent.is_some()));

        // The moderator may have written for him too, and that takes his couriers first.
        let mut own: Vec<Dispatch> =
            inputs.dispatches.iter().filter(|dispatch| dispatch.from == force.id).cloned().collect();
        for (place, writing) in writings.iter().enumerate() {
            let id = inputs.dice.id(&format!("automatic/{}/{}/{place}", world.now.turn, force.id));
            let accepted = writing.check(id, &view, &Papers { written: &own, inbox: &[] }, inputs.map).ok();
            if let Some(accepted) = accepted.filter(|accepted| accepted.cancels.is_empty()) {
                own.push(accepted.dispatch.clone());
                written.dispatches.push(Dispatch {
                    origin: Origin::Automatic,
                    flag: None,
                    ..accepted.dispatch
                });
            }
        }
        if let Some(stops) = route::check(stop.as_slice(), &view, inputs.map, inputs.rules)
            .ok()
            .filter(|stops| !stops.is_empty())
        {
            // A route that the moderator has given him stands.
            written.routes.entry(force.id.clone()).or_insert(stops);
        }
        written.memories.insert(force.id.clone(), memory);
    }
    written
}
