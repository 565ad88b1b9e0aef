//! The troops move and fight. On a moderator's battlefield the server fights nothing, but still rolls for
//! what players choose to do in person.

use std::collections::{BTreeMap, BTreeSet};

use super::{initiative, inputs::Context, plans};
use crate::{
    battlefield::{
        bound::{Account, Bound, Movements},
        tactics::drill::{Handling, Manner},
    },
    combat::{scene::Scene, umpire::Setting},
    log::turn_log::TurnLog,
    model::{forces::Piece, ids::ForceId, stakes::Stakes},
    post::deliveries::Deliveries,
    state::{news::News, world::World},
};

#[derive(Default)]
pub struct Played {
    /// What there was to see of the fighting.
    pub scenes: Vec<Scene>,
    /// What each command has to say of its order.
    pub news: Vec<(Piece, News)>,
    /// None where the moderator moves the troops.
    pub movements: Option<Movements>,
}

/// `rode` are the officers who have left their hex on a route, and `commanding` those who move their own troops.
pub fn play(
    cx: &Context<'_>,
    next: &mut World,
    deliveries: &mut Deliveries<'_>,
    log: &mut TurnLog,
    manners: BTreeMap<ForceId, Manner>,
    rode: &BTreeSet<ForceId>,
    commanding: &BTreeSet<ForceId>,
) -> Played {
    let is_any_attached = || next.forces.iter().any(|force| force.officer.rides_with.is_some());
    let Account { record, news, movements } = match cx.inputs.built_in {
        Some(stakes) => move_and_fight(cx, next, log, stakes, manners, rode, commanding),
        None if cx.inputs.resolves.is_empty() && (rode.is_empty() || !is_any_attached()) => {
            return Played::default();
        }
        None => {
            let mut bound = Bound::new(cx.setting(), &cx.start.forces, next);
            bound.act_in_person(cx.inputs.resolves, rode);
            bound.only_rally(next)
        }
    };
    log.extend(record.log);
    for (piece, notice) in record.notices {
        if cx.is_played(&next.forces[piece].id) {
            deliveries.notify(&next.forces[piece], cx.inputs.clerk.write(&notice));
        }
    }
    Played { scenes: record.scenes, news, movements: cx.is_built_in().then_some(movements) }
}

fn move_and_fight(
    cx: &Context<'_>,
    next: &mut World,
    log: &mut TurnLog,
    stakes: Stakes<'_>,
    manners: BTreeMap<ForceId, Manner>,
    rode: &BTreeSet<ForceId>,
    commanding: &BTreeSet<ForceId>,
) -> Account {
    plans::follow_rulings(&mut next.operations.plans, &next.orders, cx.inputs.rulings);
    plans::follow_routes(&mut next.operations.plans, &next.routes);
    let docked = next.operations.plans.keys().map(|id| (id.clone(), cx.docked(id))).collect();
    let mut bound = Bound::new(Setting { played: commanding, ..cx.setting() }, &cx.start.forces, next);
    let chances = bound.chances(stakes.objectives, &next.operations.score);
    for chance in initiative::roll_on_the_field(cx, log, chances, &manners) {
        bound.seize(chance);
    }
    bound.act_in_person(cx.inputs.resolves, rode);
    let account = bound.play(&Handling { manners, docked, ..Handling::default() }, next);
    plans::finish_orders(&next.operations.plans, &mut next.orders);
    account
}
