//! An automatic general who has nobody above him directs the battle. He writes before anything is rolled.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::Inputs;
use crate::{
    general::{Decisions, General, opening},
    model::{forces::Force, ids::ForceId, intent::Intent, stakes::Stakes},
    orders::{route, writing::Papers},
    state::{
        dispatch::{Delivery, Dispatch, Origin},
        memory::Memory,
        plan::{Plan, Source},
        route::Stop,
        view::{Returns, View},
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
    /// The seats, less the automatic generals who move with their troops as any officer does.
    pub commanding: BTreeSet<ForceId>,
    /// Of those who have only regiments, and lead them.
    resolves: Vec<(ForceId, Intent)>,
}

impl Written {
    pub fn added_to<'a>(&'a self, inputs: &Inputs<'a>) -> Inputs<'a> {
        Inputs { played: &self.seats, dispatches: &self.dispatches, routes: &self.routes, ..*inputs }
    }

    pub fn by_generals(&self) -> &[Dispatch] {
        &self.dispatches[self.by_players..]
    }

    pub fn own_plans(&self, turn: u32) -> impl Iterator<Item = (ForceId, Plan)> {
        self.resolves
            .iter()
            .map(move |(id, intent)| (id.clone(), Plan::new(Source::Own, intent.clone(), turn)))
    }

    /// What he writes passes the same checks as what a player writes.
    fn direct(
        &mut self,
        world: &World,
        inputs: &Inputs<'_>,
        stakes: Stakes<'_>,
        chief: &Force,
        memory: &mut Memory,
    ) {
        let (view, Inputs { map, rules, dice, .. }) = (View::of(world, chief, inputs.rules), *inputs);
        let general = General {
            view: &view,
            returns: &Returns::of(world, &view, rules),
            map,
            rules,
            stakes,
            plan: opening::plan_of(stakes.plans, &chief.side, Some(dice)),
            temper: chief.officer.personality,
            clerk: inputs.clerk,
        };
        let inbox: Vec<Delivery> = memory.tray.iter().map(|unread| unread.delivery.clone()).collect();
        let Decisions { writings, stop, leads } = general.play(memory);
        match leads {
            Some(intent) => self.resolves.extend(intent.map(|intent| (chief.id.clone(), intent))),
            None => drop(self.commanding.insert(chief.id.clone())),
        }

        // The moderator may have written for him too, and that takes his couriers first.
        let mut own: Vec<Dispatch> =
            inputs.dispatches.iter().filter(|dispatch| dispatch.from == chief.id).cloned().collect();
        for (place, writing) in writings.iter().enumerate() {
            let id = dice.id(&format!("automatic/{}/{}/{place}", world.now.turn, chief.id));
            let accepted = writing.check(id, &view, &Papers { written: &own, inbox: &inbox }, map).ok();
            if let Some(accepted) = accepted.filter(|accepted| accepted.cancels.is_empty()) {
                own.push(accepted.dispatch.clone());
                self.dispatches.push(Dispatch { origin: Origin::Automatic, flag: None, ..accepted.dispatch });
            }
        }
        if let Some(stops) =
            route::check(stop.as_slice(), &view, map, rules).ok().filter(|stops| !stops.is_empty())
        {
            // A route that the moderator has given him stands.
            self.routes.entry(chief.id.clone()).or_insert(stops);
        }
    }
}

pub fn write(world: &World, inputs: &Inputs<'_>) -> Written {
    let mut written = Written {
        seats: inputs.played.clone(),
        dispatches: inputs.dispatches.to_vec(),
        routes: inputs.routes.clone(),
        by_players: inputs.dispatches.len(),
        memories: BTreeMap::new(),
        commanding: inputs.played.clone(),
        resolves: Vec::new(),
    };
    let Some(stakes) = inputs.built_in.filter(|_| inputs.rules.field.automatic_generals) else {
        return written;
    };
    for force in world.forces.iter().filter(|force| force.seat && !inputs.played.contains(&force.id)) {
        let mut memory = world.operations.generals.get(&force.id).cloned().unwrap_or_default();
        let is_a_seat =
            |above: &Force| !above.position.off_map && (above.seat || inputs.played.contains(&above.id));
        let has_a_task = memory.is_under_orders
            && world.operations.plans.get(&force.id).is_some_and(|plan| !plan.is_done());
        if !force.position.off_map && !has_a_task && !world.forces.superiors(force).any(is_a_seat) {
            written.direct(world, inputs, stakes, force, &mut memory);
        }
        written.commanding.extend(inputs.routes.contains_key(&force.id).then(|| force.id.clone()));
        written.seats.insert(force.id.clone());
        written.memories.insert(force.id.clone(), memory);
    }
    written
}
