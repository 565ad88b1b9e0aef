//! The ride that a player plans for his own officer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Kind,
    writing::{Refusal, checked_text},
};
use crate::game::{
    ids::ForceId,
    intent::Intent,
    knowledge::View,
    map::{Hex, Map, path::Ground},
    rules::Rules,
};

pub const MOST_STOPS: usize = 200;

/// A hex, or a friendly force with or without something to say to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hex: Option<Hex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub force: Option<ForceId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What an order means, as steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intent: Option<Intent>,
    /// On the built-in battlefield: if any stop has this, his command follows him until he gives a route without it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub leading: bool,
}

pub fn check(stops: &[Stop], view: &View, map: &Map, rules: &Rules) -> Result<Vec<Stop>, Refusal> {
    if stops.len() > MOST_STOPS {
        return Err(Refusal::TooManyStops);
    }
    if view.is_off_map && !stops.is_empty() {
        return Err(Refusal::OffMap);
    }
    let ground = Ground::new(map);
    let checked = |(number, stop): (usize, &Stop)| {
        let bad = |why: &str| Refusal::BadStop { stop: number, why: why.to_owned() };
        match (stop.hex, &stop.force, &stop.text) {
            (Some(hex), None, None) => {
                map.check(hex).map_err(|why| bad(&why))?;
                if !ground.can_enter(hex, &rules.movement.cavalry) {
                    return Err(bad(&format!("hex {hex} is {}, where no horse can go", map.terrain_at(hex))));
                }
                Ok(Stop { hex: Some(hex), leading: stop.leading, ..Stop::default() })
            }
            (None, Some(force), text) => {
                let to = view.addressee(force)?;
                if text.is_none() && stop.kind.is_some() {
                    return Err(bad("it has an order or message with no text"));
                }
                let text = text.as_deref().map(checked_text).transpose()?;
                let kind = text.as_ref().map(|_| stop.kind.unwrap_or(Kind::Message));
                let intent = stop
                    .intent
                    .as_ref()
                    .filter(|_| kind == Some(Kind::Order))
                    .map(|intent| intent.checked(view, to, true, map));
                let intent = intent.transpose().map_err(|why| bad(&why))?;
                Ok(Stop { hex: None, force: Some(force.clone()), kind, text, intent, leading: stop.leading })
            }
            (Some(_), None, Some(_)) => Err(bad("words need a force to hear them, not a hex")),
            _ => Err(bad("give either a hex or a force")),
        }
    };
    (1..).zip(stops).map(checked).collect()
}

/// One stop of a route as its rider expects it to go.
pub struct Leg {
    pub hexes: Vec<Hex>,
    /// Movement points spent from the start of the route; `None` if he knows no way there.
    pub spent: Option<u32>,
}

/// Reckons by where the rider believes his friends to be, never by where they are.
pub fn preview(stops: &[Stop], view: &View, map: &Map, rules: &Rules) -> Vec<Leg> {
    if stops.is_empty() {
        return Vec::new();
    }
    let ground = Ground::new(map);
    let (mut here, mut spent) = (view.own.hex, Some(0));
    let leg = |stop: &Stop| {
        let goal = stop.hex.or_else(|| Some(view.addressee(stop.force.as_ref()?).ok()?.hex));
        let way = spent.and(goal).and_then(|goal| ground.way(here, goal, &rules.movement.cavalry));
        let speaking = if stop.text.is_some() { rules.route.speaking.into() } else { 0 };
        spent = spent
            .zip(way.as_ref())
            .map(|(spent, way)| spent + speaking + way.iter().map(|(_, cost)| cost).sum::<u32>());
        here = goal.unwrap_or(here);
        Leg { hexes: way.into_iter().flatten().map(|(hex, _)| hex).collect(), spent }
    };
    stops.iter().map(leg).collect()
}
