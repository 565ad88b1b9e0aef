//! The true field, for the moderator and those to whom he opens it.

use adjutant_rules::{
    model::{
        forces::Force,
        ids::SideId,
        map::{Hex, Map},
        side::Side,
        stakes::Objective,
    },
    state::{knowledge::Friend, world::World},
};

use super::{
    Ground,
    grid::{self, ROW, centre},
    marks::{self, Ride},
    scene::{Frame, Overlay, Scene, Thing},
    sign::Sign,
    troops::{Marked, Troops},
};
use crate::{report::wording::officers::terms, scenario::Battle};

#[derive(Clone, Copy)]
pub struct Truth<'a> {
    pub world: &'a World,
    pub sides: &'a [Side],
    pub map: &'a Map,
    pub objectives: &'a [Objective],
}

impl<'a> Truth<'a> {
    pub fn of(world: &'a World, battle: &'a Battle) -> Self {
        Self { world, sides: &battle.sides, map: &battle.map, objectives: &battle.objectives }
    }

    pub fn with_couriers(self) -> Scene {
        let mut scene = self.scene();
        scene.things.extend(self.couriers());
        scene
    }

    pub fn side(self, id: &SideId) -> usize {
        self.sides.iter().position(|side| side.id == *id).unwrap_or(0)
    }

    pub fn scene(self) -> Scene {
        let (world, forces) = (self.world, &self.world.forces);
        let seen: Vec<(&Force, Friend)> =
            forces.on_map().map(|force| (force, Friend::seen(force, world.now))).collect();
        let marked = seen.iter().map(|(force, seen)| Marked {
            force: seen,
            side: self.side(&force.side),
            about: about(force, seen),
            is_reader: false,
            beside: force
                .troops
                .entrenched
                .then_some(Sign::Works)
                .or(force.troops.unready.then_some(Sign::Tents)),
        });
        let troops = Troops::new(marked.collect(), world.now, &Ground::of(self.map), |_| None);
        let fights =
            forces.among(&world.operations.engaged).filter(|force| !force.position.off_map).map(|force| {
                let ahead = grid::way(force.position.front().into()) * 0.6 * ROW;
                Thing { overlay: Some(Overlay::Changes), ..marks::smoke(centre(force.position.hex) + ahead) }
            });
        let things =
            marks::objectives(self.objectives, self.map).into_iter().chain(fights).chain(troops.things());
        Scene { frame: frame(seen.iter().map(|(_, seen)| seen.hex).collect()), things: things.collect() }
    }

    fn couriers(self) -> Vec<Thing> {
        let now = self.world.now.turn;
        let riders = self.world.riding.iter().filter_map(|rider| {
            let paper = &rider.letter.paper;
            let (ridden, whole) =
                (now.saturating_sub(paper.sent.turn), rider.arrives().turn.saturating_sub(paper.sent.turn));
            let ride = Ride {
                ends: [paper.from_hex?, rider.to_hex],
                // Short of the end, so that he does not hide the force that he is riding to.
                share: (0.8 * f64::from(ridden) / f64::from(whole.max(1))).clamp(0.2, 0.8),
                has_fallen: false,
                side: self.side(&self.world.forces.get(&paper.from)?.side),
                about: format!(
                    "Courier with {}'s {} to {}, arriving {}.",
                    paper.from_name,
                    paper.kind,
                    paper.to_name,
                    rider.arrives().time.clock()
                ),
            };
            Some(ride.drawn())
        });
        riders.collect()
    }
}

fn about(force: &Force, seen: &Friend) -> String {
    let troops = &force.troops;
    let size = troops.strength.and_then(|size| {
        if troops.is_guns() { terms::men_and_guns(0, size) } else { terms::men_and_guns(size, 0) }
    });
    let states = [
        (troops.is_in_column(), "in column"),
        (troops.entrenched, "entrenched"),
        (troops.unready, "unready"),
        (troops.routed, "routed"),
        (troops.disrupted && !troops.routed, "disrupted"),
    ];
    let states = states.into_iter().filter(|(is_so, _)| *is_so).map(|(_, words)| words.to_owned());
    let facing = force.position.facing.map(|facing| format!("facing {facing}"));
    [seen.label()].into_iter().chain(size).chain(facing).chain(states).collect::<Vec<_>>().join(", ") + "."
}

/// A few far-off vedettes must not shrink the battle.
fn frame(hexes: Vec<Hex>) -> Frame {
    let ends = |of: fn(&Hex) -> i32| {
        let mut all: Vec<i32> = hexes.iter().map(of).collect();
        all.sort_unstable();
        let strays = all.len() / 30;
        Some([*all.get(strays)?, all[all.len() - 1 - strays]])
    };
    let corners = ends(|hex| hex.0).zip(ends(|hex| hex.1));
    Frame::around(
        corners
            .into_iter()
            .flat_map(|([left, right], [top, bottom])| [Hex(left, top), Hex(right, bottom)])
            .map(centre),
    )
}
