//! Where a step leads. Writers, automatic generals and the battlefield all ask here, each from his own standpoint.

use crate::model::{
    intent::{Goal, Point, Step, Verb},
    map::{Heading, Hex, Map},
};

/// What the one who reads a step supplies, where the step is silent.
pub(crate) trait Standpoint {
    /// Where he stands.
    fn here(&self) -> Hex;

    /// Where a direction is taken from, if the step gives no point.
    fn origin(&self, _: &Step) -> Hex {
        self.here()
    }

    /// Which way is ahead, if he has a front.
    fn ahead(&self) -> Option<Heading>;

    /// How many hexes he makes of a distance, or of none.
    fn hexes(&self, yards: Option<u32>, is_from_a_point: bool) -> u32;

    /// Where the task itself leads, if anywhere.
    fn implied(&self, step: &Step) -> Option<Hex>;
}

/// Of a road or stream, the hex that is nearest. None, if the map has lost the name.
pub(crate) fn named(name: &str, here: Hex, map: &Map) -> Option<Hex> {
    map.place(name).map(|place| place.nearest_to(here))
}

/// It may lie off the map. None, if the step leads nowhere.
pub(crate) fn goal(step: &Step, standpoint: &impl Standpoint, map: &Map) -> Option<Hex> {
    let locate = |point: &Point| match point {
        Point::Named(name) => named(name, standpoint.here(), map),
        Point::Hex(hex) => Some(*hex),
    };
    let off = |point: Option<Hex>, heading, yards| {
        let hexes = standpoint.hexes(yards, point.is_some());
        point.unwrap_or_else(|| standpoint.origin(step)).stepped(heading, hexes.into(), 0)
    };
    let said = step.goal().and_then(|goal| match goal {
        Goal::At(point) => locate(point),
        Goal::Off { from, direction, yards } => {
            Some(off(from.as_ref().and_then(locate), (*direction).into(), *yards))
        }
        Goal::Straight { yards } => standpoint.ahead().map(|ahead| {
            off(None, if step.verb() == Verb::Withdraw { ahead.about() } else { ahead }, Some(*yards))
        }),
        Goal::Enemy(hex) => Some(*hex),
    });
    said.or_else(|| standpoint.implied(step))
}
