//! Where he goes himself.

use super::{situation::General, subordinates::Subordinate};
use crate::{
    model::{
        forces::Arm,
        map::{Heading, Hex},
    },
    state::{memory::Memory, route::FlatStop},
};

impl General<'_> {
    /// He keeps in the midst of his infantry, and out of musket range.
    pub(super) fn ride(&self, memory: &Memory, forces: &[Subordinate<'_>]) -> Option<FlatStop> {
        // One whom he has not seen lately is supposed to be on his way, at half the pace of a march.
        let supposed = |own: &Subordinate<'_>| {
            let mission = memory.missions.get(&own.friend.id).filter(|mission| !mission.is_over)?;
            let turns = (self.turn() + 1).saturating_sub(own.friend.as_of.turn.max(mission.starts));
            let way = own
                .hex
                .line_to(mission.hex)
                .take(turns as usize * usize::from(self.figures().hexes_in_a_march) / 2);
            way.take_while(|&hex| self.nearest_foe(hex).is_none_or(|foe| !self.is_same_place(foe, hex)))
                .last()
        };
        let has_foot = forces.iter().any(|own| own.arm == Arm::Infantry);
        let followed = forces.iter().filter(|own| own.arm == Arm::Infantry || !has_foot);
        let middle =
            Hex::heart_of(&followed.map(|own| supposed(own).unwrap_or(own.hex)).collect::<Vec<_>>())?;
        let foe = self.nearest_foe(middle).filter(|&foe| foe.distance(middle) <= self.near());
        let post = self
            .map
            .held_within(foe.map_or(middle, |foe| middle.stepped(Heading::between(middle, foe), -3, 0)));
        (post.distance(self.view.own.hex) > 2).then(|| FlatStop { hex: Some(post), ..FlatStop::default() })
    }
}
