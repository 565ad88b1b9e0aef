//! Checking a route, and how its rider expects it to go.

use super::{
    refusal::{Refusal, StopFault},
    writing::checked_text,
};
use crate::{
    model::{
        figures::Rules,
        map::{Hex, Map, path::Ground},
    },
    orders::check::Check,
    state::{
        dispatch::Kind,
        route::{FlatStop, Stop},
        view::View,
    },
};

pub const MOST_STOPS: usize = 200;
/// Once so many hexes have been searched for a route, its later stops wait until he is nearer.
const MOST_SEARCHED: usize = 300_000;

pub fn check(stops: &[FlatStop], view: &View, map: &Map, rules: &Rules) -> Result<Vec<Stop>, Refusal> {
    if stops.len() > MOST_STOPS {
        return Err(Refusal::TooManyStops);
    }
    if view.is_off_map && !stops.is_empty() {
        return Err(Refusal::OffMap);
    }
    let ground = Ground::new(map);
    let checked = |(number, stop): (usize, &FlatStop)| {
        let bad = |why| Refusal::BadStop { stop: number, why };
        match (stop.hex, &stop.force, &stop.text) {
            (Some(hex), None, None) => {
                map.check(hex).map_err(|off| bad(StopFault::Off(off)))?;
                if !ground.can_enter(hex, &rules.movement.cavalry) {
                    return Err(bad(StopFault::Impassable(hex, map.terrain_at(hex))));
                }
                Ok(Stop { hex: Some(hex), leading: stop.leading, ..Stop::default() })
            }
            (None, Some(force), text) => {
                let to = view.addressee(force)?;
                if text.is_none() && stop.kind.is_some() {
                    return Err(bad(StopFault::NoText));
                }
                let text = text.as_deref().map(checked_text).transpose()?;
                let kind = text.as_ref().map(|_| stop.kind.unwrap_or(Kind::Message));
                let intent = stop
                    .intent
                    .as_ref()
                    .filter(|_| kind == Some(Kind::Order))
                    .map(|intent| Check { view, to, in_person: true, map }.intent(intent));
                let intent = intent.transpose().map_err(|why| bad(StopFault::BadIntent(why)))?;
                Ok(Stop { hex: None, force: Some(force.clone()), kind, text, intent, leading: stop.leading })
            }
            (Some(_), None, Some(_)) => Err(bad(StopFault::WordsToAHex)),
            _ => Err(bad(StopFault::NoOnePlace)),
        }
    };
    (1..).zip(stops).map(checked).collect()
}

/// One stop of a route as its rider expects it to go.
pub struct Leg {
    pub hexes: Vec<Hex>,
    pub cost: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    /// Movement points, from the start of the route.
    Points(u32),
    NoWay,
    TooFarAhead,
}

/// All of a route that its legs depend on, besides the ground.
#[derive(PartialEq)]
pub struct Itinerary {
    from: Hex,
    /// Where each stop is, and whether he speaks there.
    calls: Vec<(Option<Hex>, bool)>,
}

impl Itinerary {
    /// Goes by where the rider believes his friends to be, never by where they are.
    pub fn of(stops: &[Stop], view: &View) -> Self {
        let place = |stop: &Stop| stop.hex.or_else(|| Some(view.addressee(stop.force.as_ref()?).ok()?.hex));
        Self {
            from: view.own.hex,
            calls: stops.iter().map(|stop| (place(stop), stop.text.is_some())).collect(),
        }
    }

    pub fn legs(&self, map: &Map, rules: &Rules) -> Vec<Leg> {
        let ground = Ground::new(map);
        let (mut here, mut cost, mut effort) = (self.from, Cost::Points(0), 0);
        let leg = |&(goal, speaks): &(Option<Hex>, bool)| {
            let mut way = Vec::new();
            cost = match cost {
                Cost::Points(_) if effort > MOST_SEARCHED => Cost::TooFarAhead,
                Cost::Points(spent) => {
                    let found = goal.and_then(|goal| {
                        ground.way_counted(here, goal, &rules.movement.cavalry, &mut effort)
                    });
                    found.map_or(Cost::NoWay, |found| {
                        way = found;
                        let speaking = if speaks { rules.route.speaking.into() } else { 0 };
                        Cost::Points(spent + speaking + way.iter().map(|(_, cost)| cost).sum::<u32>())
                    })
                }
                unknown => unknown,
            };
            here = goal.unwrap_or(here);
            Leg { hexes: way.into_iter().map(|(hex, _)| hex).collect(), cost }
        };
        self.calls.iter().map(leg).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_that_crosses_the_map_again_and_again_is_reckoned_only_so_far() {
        let map = Map { terrain: vec!["f".repeat(200); 100], ..Map::blank(200, 100) };
        let calls = (0..MOST_STOPS).map(|stop| (Some([Hex(199, 99), Hex(0, 0)][stop % 2]), false)).collect();
        let legs = Itinerary { from: Hex(0, 0), calls }.legs(&map, &Rules::standard());
        let reckoned = legs.iter().take_while(|leg| leg.cost != Cost::TooFarAhead).count();
        assert_eq!(reckoned, 16);
        assert_eq!(legs[0].cost, Cost::Points(6 * Hex(0, 0).distance(Hex(199, 99))));
        assert!(legs[reckoned..].iter().all(|leg| leg.cost == Cost::TooFarAhead && leg.hexes.is_empty()));
    }
}
