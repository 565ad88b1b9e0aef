//! What the scenes of a fight mean to the brigades that were in them.

use super::staff::brigade_of;
use crate::{
    combat::scene::{Scene, Spectacle},
    model::{clock::Moment, forces::Force},
    state::{
        news::{Episode, Feat},
        world::World,
    },
};

/// For each unit in a scene: a charge is an episode to both sides.
pub fn of<'a>(scene: &'a Scene, world: &'a World, at: Moment) -> impl Iterator<Item = (&'a Force, Episode)> {
    let (own, others) = match scene.sight {
        Spectacle::Carries => (Some(Feat::Carries), Some(Feat::IsDriven)),
        Spectacle::IsRepulsed => (Some(Feat::IsRepulsed), Some(Feat::Holds)),
        Spectacle::UnderFire => (Some(Feat::UnderFire), None),
        Spectacle::GivesGround => (Some(Feat::GivesGround), None),
        Spectacle::Routs => (Some(Feat::Breaks(scene.force.clone())), None),
        Spectacle::IsDestroyed => (Some(Feat::IsDestroyed(scene.force.clone())), None),
        Spectacle::Gesture { .. } | Spectacle::Falls { .. } | Spectacle::Behaves { .. } => (None, None),
    };
    [(Some(&scene.force), own), (scene.against.as_ref(), others)].into_iter().filter_map(move |(id, feat)| {
        let unit = world.forces.get(id?)?;
        Some((unit, Episode { at, force: brigade_of(world, unit).id.clone(), hex: scene.hex, feat: feat? }))
    })
}
