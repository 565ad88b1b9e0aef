//! Where he goes himself.

use super::situation::General;
use crate::{
    model::map::{Heading, Hex},
    state::{knowledge::Friend, memory::Memory, route::FlatStop},
};

impl General<'_> {
    /// At the head of his command.
    pub(super) fn lead(&self, memory: &Memory) -> Option<FlatStop> {
        let mission = self.own_plan(memory, &[&self.view.own]).pop().flatten()?;
        (mission.hex.distance(self.view.own.hex) > 1).then(|| FlatStop {
            hex: Some(mission.hex),
            leading: true,
            ..FlatStop::default()
        })
    }

    /// He keeps in the midst of his command, and out of musket range.
    pub(super) fn ride(&self, memory: &Memory, officers: &[&Friend]) -> Option<FlatStop> {
        // One whom he has not seen lately is supposed to be on his way, at half the pace of a march.
        let supposed = |officer: &&Friend| {
            let given = memory.given.get(&officer.id)?;
            let turns = self.view.now.turn.saturating_sub(officer.as_of.turn.max(given.since));
            let way = officer
                .hex
                .line_to(given.hex)
                .take(turns as usize * usize::from(self.figures.hexes_in_a_march) / 2);
            way.take_while(|&hex| !self.is_threatened(hex, self.figures.same_place_within)).last()
        };
        let hexes: Vec<Hex> =
            officers.iter().map(|officer| supposed(officer).unwrap_or(officer.hex)).collect();
        let middle = Hex::heart_of(&hexes).unwrap_or(self.view.own.hex);
        let foe = self.nearest_foe(middle).filter(|&foe| self.is_same_place(foe, middle));
        let post = self
            .map
            .held_within(foe.map_or(middle, |foe| middle.stepped(Heading::between(middle, foe), -3, 0)));
        (post.distance(self.view.own.hex) > 2).then(|| FlatStop { hex: Some(post), ..FlatStop::default() })
    }
}
