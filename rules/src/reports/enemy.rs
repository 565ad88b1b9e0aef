//! The enemy as bodies of troops, which is how anybody would tell him.

use crate::{
    model::{
        forces::Arm,
        map::{Compass, Heading, Hex},
    },
    state::knowledge::Foe,
};

/// Troops this near to the foremost of them are one body.
const ONE_BODY: u32 = 6;
/// Beyond this, a turn of the road says nothing of where he is bound.
const FAR_OFF: u32 = 16;
/// Within some 65 degrees of straight toward him, or away.
const HEAD_ON: i64 = 420;

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Of its foremost troops.
    pub hex: Hex,
    /// From the nearest of those who see it.
    pub distance: u32,
    pub bearing: Compass,
    pub infantry: Option<Count>,
    pub cavalry: Option<Count>,
    /// Of no known arm.
    pub others: Option<Count>,
    pub guns: Option<Count>,
    pub has_wagons: bool,
    pub motion: Option<Motion>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub units: usize,
    /// Men or guns. None, if they were not counted.
    pub size: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    ComingOn,
    GoingBack,
    Passing(Compass),
}

/// Nearest first. `ground` is where those who see him stand.
pub fn bodies<'a>(foes: impl IntoIterator<Item = &'a Foe>, ground: &[Hex]) -> Vec<Body> {
    let nearest = |hex: Hex| ground.iter().copied().min_by_key(|own| own.distance(hex)).unwrap_or(hex);
    let mut left: Vec<&Foe> = foes.into_iter().collect();
    left.sort_by_cached_key(|foe| (nearest(foe.hex).distance(foe.hex), foe.hex));
    let mut bodies = Vec::new();
    while let Some(hex) = left.first().map(|foe| foe.hex) {
        let (troops, from): (Vec<&Foe>, Hex) =
            (left.extract_if(.., |foe| foe.hex.distance(hex) <= ONE_BODY).collect(), nearest(hex));
        let count = |arms: &[Option<Arm>]| {
            let sizes: Vec<Option<u32>> =
                troops.iter().filter(|foe| arms.contains(&foe.arm)).map(|foe| foe.size).collect();
            let size = sizes.iter().copied().flatten().reduce(u32::saturating_add);
            (!sizes.is_empty()).then_some(Count { units: sizes.len(), size })
        };
        bodies.push(Body {
            hex,
            distance: from.distance(hex),
            bearing: from.bearing_to(hex),
            infantry: count(&[Some(Arm::Infantry)]),
            cavalry: count(&[Some(Arm::Cavalry)]),
            others: count(&[None]),
            guns: count(&[Some(Arm::Artillery), Some(Arm::HorseArtillery)]),
            has_wagons: count(&[Some(Arm::Wagons)]).is_some(),
            motion: motion(&troops, (from.distance(hex) <= FAR_OFF).then(|| Heading::between(hex, from))),
        });
    }
    bodies
}

fn motion(troops: &[&Foe], toward_us: Option<Heading>) -> Option<Motion> {
    let ways: Vec<Heading> = troops.iter().filter_map(|foe| foe.going).map(Heading::from).collect();
    let way = Heading::mean(ways.iter().copied()).filter(|_| 2 * ways.len() >= troops.len())?;
    Some(match toward_us.map_or(0, |toward_us| way.agreement(toward_us)) {
        agreement if agreement >= HEAD_ON => Motion::ComingOn,
        agreement if agreement <= -HEAD_ON => Motion::GoingBack,
        _ => Motion::Passing(Hex(0, 0).bearing_to(Hex(0, 0).stepped(way, 20, 0))),
    })
}
