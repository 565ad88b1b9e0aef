//! On the built-in battlefield orders and routes become plans, and the two are kept in step.

use std::collections::BTreeMap;

use super::inputs::Context;
use crate::{
    log::ruling::Rulings,
    model::{ids::ForceId, intent::Intent},
    state::{
        dispatch::Letter,
        plan::{Plan, Source},
        route::Stop,
        world::OrderBook,
    },
};

/// Returns whether the order has made a plan.
pub fn adopt(cx: &Context<'_>, plans: &mut BTreeMap<ForceId, Plan>, order: &Letter) -> bool {
    let Some(intent) = cx.intent_of(order).filter(|_| cx.is_built_in()) else { return false };
    let (paper, turn) = (&order.paper, cx.now.turn);
    // A plan of its own that is no older than its commander's keeps a part where it is.
    plans.extend(
        intent.left_behind().iter().map(|part| (part.clone(), Plan::new(Source::Own, Intent::STAY, turn))),
    );
    let source = Source::Order {
        id: order.dispatch.clone(),
        from: paper.from.clone(),
        written: paper.sent,
        from_hex: paper.from_hex,
    };
    plans.insert(paper.to.clone(), Plan::new(source, intent, turn));
    true
}

/// A player who gives a route either leads his command on it, or leaves it where it is.
pub fn lead_or_leave(cx: &Context<'_>, plans: &mut BTreeMap<ForceId, Plan>) {
    if !cx.is_built_in() {
        return;
    }
    for (id, stops) in cx.inputs.routes {
        plans.remove(id);
        if stops.iter().any(|stop| stop.leading) {
            plans.insert(id.clone(), Plan::new(Source::Leading, Intent::hold(None), cx.now.turn));
        }
    }
    plans.retain(|id, plan| cx.is_played(id) == (plan.source == Source::Leading));
}

/// A command that is led makes for its leader's next stop, and forms on him when he has none left.
pub fn follow_routes(plans: &mut BTreeMap<ForceId, Plan>, routes: &BTreeMap<ForceId, Vec<Stop>>) {
    for (id, plan) in plans.iter_mut().filter(|(_, plan)| plan.source == Source::Leading) {
        let intent = Intent::hold(routes.get(id).and_then(|stops| stops.first()?.hex));
        if !plan.is_done() && plan.intent != intent {
            plan.intent = intent;
            plan.go_to_step(0);
        }
    }
}

/// The moderator may have called an order finished, or given it other steps.
pub fn follow_rulings(
    plans: &mut BTreeMap<ForceId, Plan>,
    books: &BTreeMap<ForceId, OrderBook>,
    rulings: &Rulings,
) {
    for (id, plan) in plans.iter_mut().filter(|(_, plan)| !plan.is_done()) {
        let standing = books.get(id).and_then(|book| book.standing.as_ref());
        let Some(order) = standing.filter(|order| plan.order() == Some(&order.letter.dispatch)) else {
            continue;
        };
        if let Some(intent) = rulings.intent(&order.letter.dispatch).filter(|intent| *intent != plan.intent) {
            plan.intent = intent;
            plan.go_to_step(0);
        }
        if order.finished {
            plan.go_to_step(plan.intent.steps().len());
        }
    }
}

/// An order is finished once no plan is carrying it out.
pub fn finish_orders(plans: &BTreeMap<ForceId, Plan>, books: &mut BTreeMap<ForceId, OrderBook>) {
    for (id, book) in books {
        let in_hand = plans.get(id).filter(|plan| !plan.is_done()).and_then(Plan::order);
        if let Some(order) = &mut book.standing {
            order.finished |= in_hand != Some(&order.letter.dispatch);
        }
    }
}
