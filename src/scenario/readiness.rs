//! What a battle needs if it is to be played with nobody behind the screen: seats, an end, and places to name.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    forces::Roster,
    ids::{ForceId, SideId},
};

use super::{Battle, Scenario};

impl Scenario {
    /// For a game that is opened in the browser, where the seats can be looked over before the start.
    pub fn with_usual_seats(self) -> Self {
        let mut forces = Roster::from(self.forces);
        forces.give_every_side_a_seat();
        forces.iter_mut().for_each(|force| force.seat |= force.player.is_some());
        Self { forces: forces.iter().cloned().collect(), ..self }
    }
}

impl Battle {
    /// The forces as a game starts, so that the automatic general has a seat on every side that nobody plays.
    pub fn seated(&self, mut forces: Roster, played: &BTreeSet<ForceId>) -> Roster {
        if self.has_automatic_generals() {
            forces.iter_mut().for_each(|force| force.seat |= played.contains(&force.id));
            forces.give_every_side_a_seat();
        }
        forces
    }

    /// None of these keeps a game from being played.
    pub fn shortcomings(&self, forces: &Roster) -> Vec<String> {
        let lacks = [
            (
                self.last_turn.is_none(),
                "The battle has no last turn, so it has no end until one side has lost all its troops, or the players agree to stop.",
            ),
            (
                self.map.landmarks.is_empty(),
                "The map has no landmarks. A written order cannot name a hex, so players will have little to point at, and their reports will name no places.",
            ),
            (self.objectives.is_empty(), "The battle has no objectives, so only the losses decide who wins."),
        ];
        let has_seat =
            |forces: &Roster, side: &SideId| forces.iter().any(|force| force.seat && force.side == *side);
        let seatless = self.sides.iter().filter(|side| !has_seat(forces, &side.id)).map(|side| {
            let outcome = if has_seat(&self.seated(forces.clone(), &BTreeSet::new()), &side.id) {
                "the start will make its senior officer one, for the automatic general to play"
            } else {
                "nobody can play it"
            };
            format!("The {} side has no seat, so {outcome}.", side.name)
        });
        lacks
            .into_iter()
            .filter(|(is_so, _)| *is_so)
            .map(|(_, words)| words.to_owned())
            .chain(seatless)
            .collect()
    }
}
