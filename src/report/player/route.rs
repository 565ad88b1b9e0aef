//! A route as its rider expects it to go.

use adjutant_rules::{
    model::text,
    orders::route::{Cost, Leg},
    state::{dispatch::Kind, route::Stop},
};

use crate::report::Desk;

/// Each stop with what he expects it to cost.
pub fn in_words(desk: &Desk, stops: &[Stop], legs: &[Leg]) -> Vec<String> {
    let view = &desk.view;
    let describe = |(stop, leg): (&Stop, &Leg)| {
        let friend = stop.force.as_ref().and_then(|id| view.addressee(id).ok());
        let place = friend.map(|friend| format!("{} (last known in hex {})", friend.name, friend.hex));
        let place = place.or(stop.hex.map(|hex| format!("Hex {hex}"))).unwrap_or_default();
        let words = stop
            .kind
            .map_or("", |kind| if kind == Kind::Order { ", with an order" } else { ", with a message" });
        let cost = match leg.cost {
            Cost::Points(spent) if spent <= view.movement => {
                format!("{place}{words}: {spent} of your {} points.", view.movement)
            }
            Cost::Points(spent) => format!("{place}{words}: {spent} points, so not this turn."),
            Cost::NoWay => format!("{place}{words}: there is no way there."),
            Cost::TooFarAhead => format!("{place}{words}: too far ahead to reckon yet."),
        };
        let leading = (desk.is_built_in && stop.leading).then(|| "Your command follows you.".to_owned());
        let said = stop.text.as_deref().map(|words| format!("You will say: “{}”", text::beginning(words)));
        std::iter::once(cost)
            .chain(said)
            .chain(leading)
            .chain(desk.steps(stop.kind, stop.intent.as_ref()))
            .collect::<Vec<_>>()
            .join(" ")
    };
    stops.iter().zip(legs).map(describe).collect()
}
