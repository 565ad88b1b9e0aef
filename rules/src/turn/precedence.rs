//! Which of two orders to one force is the stronger.

use std::cmp::Reverse;

use crate::{
    log::event::Implementation,
    model::{
        clock::Turn,
        forces::{Force, Level, Roster},
    },
    state::dispatch::Letter,
};

/// Compared field by field, in the order that the rules give.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strength {
    authority: Authority,
    sent: Turn,
    written: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Authority {
    Outsider(Option<Level>),
    /// So many steps above the receiver.
    Superior(usize),
}

pub(super) fn strength(order: &Letter, receiver: &Force, forces: &Roster) -> Strength {
    let sender = &order.paper.from;
    let steps_above = forces.superiors(receiver).position(|above| above.id == *sender);
    let outsider = || Authority::Outsider(forces.get(sender).map(|sender| sender.level));
    let authority = steps_above.map_or_else(outsider, Authority::Superior);
    Strength { authority, sent: order.paper.sent.turn, written: order.written }
}

pub(super) fn strongest_first(orders: &mut [(&Letter, &Force)], forces: &Roster) {
    orders.sort_by_cached_key(|(order, receiver)| Reverse(strength(order, receiver, forces)));
}

/// What becomes of an order that gives way to another.
pub(super) fn displaced(weaker: &Letter, stronger: &Letter) -> Implementation {
    if weaker.paper.from == stronger.paper.from {
        Implementation::Superseded
    } else {
        Implementation::Outranked
    }
}
