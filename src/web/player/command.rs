//! A player's command at a glance: a line for each officer.

use std::collections::BTreeMap;

use adjutant_rules::{
    model::{forces::Level, ids::ForceId},
    state::{dispatch::Kind, knowledge::Friend},
};

use crate::report::{
    Correspondence, Desk, DispatchCard,
    wording::officers::{Pen, terms},
};

pub struct Subordinate<'a> {
    pub friend: &'a Friend,
    /// He is under one of the player's own officers.
    pub is_further_down: bool,
    pub size: String,
    pub state: String,
    /// The time of that news.
    pub as_of: String,
    /// The last that the player gave him.
    pub order: Option<DispatchCard>,
}

/// Those directly under him, the divisions of his corps, and any further down whom he has given an order.
pub fn of<'a>(desk: &'a Desk, papers: &Correspondence) -> Vec<Subordinate<'a>> {
    let (view, pen) = (&desk.view, Pen { map: &desk.map, rules: &desk.rules });
    let orders = papers.sent.iter().filter(|dispatch| dispatch.kind == Kind::Order);
    let last_orders: BTreeMap<_, _> = orders.map(|order| (&order.to, order)).collect();
    let subordinate = |friend: &'a Friend| {
        let (order, is_further_down) =
            (last_orders.get(&friend.id), friend.commander.as_ref() != Some(&view.own.id));
        if is_further_down && order.is_none() && friend.level < Level::Division {
            return None;
        }
        let strength = desk.returns.strength(&friend.id);
        let as_of = strength.as_ref().map_or(friend.as_of, |strength| strength.as_of);
        let size = strength.as_ref().and_then(|strength| match strength.men {
            Some(men @ 1..) => Some(terms::round(men)),
            _ => terms::men_and_guns(0, strength.guns),
        });
        let state =
            match strength.filter(|strength| strength.doing.is_some() || strength.as_of >= friend.as_of) {
                Some(strength) if strength.units == 0 => "gone from the field".to_owned(),
                Some(strength) => pen.state(&strength),
                None if friend.gone => "no longer where he was".to_owned(),
                None => desk.map.describe(friend.hex).unwrap_or_else(|| format!("in hex {}", friend.hex)),
            };
        Some(Subordinate {
            friend,
            is_further_down,
            size: size.unwrap_or_default(),
            state,
            as_of: if as_of == view.now { "now".to_owned() } else { as_of.time.clock() },
            order: order.map(|order| DispatchCard::sent(order, view.now)),
        })
    };
    let mut officers: Vec<Subordinate> = view.all_under(&view.own.id).filter_map(subordinate).collect();
    // The muster need not have a commander's officers next after him.
    let places: BTreeMap<&ForceId, usize> =
        officers.iter().map(|officer| &officer.friend.id).zip(0..).collect();
    officers.sort_by_cached_key(|Subordinate { friend, .. }| {
        let upward = [*friend].into_iter().chain(view.superiors(friend));
        let mut chain: Vec<usize> = upward.filter_map(|one| places.get(&one.id).copied()).collect();
        chain.reverse();
        chain
    });
    officers
}
