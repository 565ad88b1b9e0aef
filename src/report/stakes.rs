//! What a battle is fought for, in words.

use super::Desk;
use crate::{
    game::{
        ids::SideId,
        stakes::{Objective, Tally},
        text,
    },
    scenario::Side,
};

pub fn side_name(id: &SideId, sides: &[Side]) -> String {
    sides.iter().find(|side| side.id == *id).map_or_else(|| id.to_string(), |side| side.name.clone())
}

impl Objective {
    /// "The ford (hex 4,7), 50 points"
    pub fn label(&self) -> String {
        let place = self.name.as_ref().map_or_else(
            || format!("Hex {}", self.hex),
            |name| format!("{} (hex {})", text::one_line(name), self.hex),
        );
        format!("{place}, {}", text::count(self.points, "point"))
    }
}

impl Tally {
    pub fn in_words(&self, sides: &[Side]) -> String {
        format!(
            "{}: {}, of which {} for objectives and {} for the enemy's losses. It lost {} men.",
            side_name(&self.side, sides),
            text::count(self.points(), "point"),
            self.for_objectives,
            self.for_losses_inflicted,
            self.men_lost
        )
    }
}

impl Desk {
    /// Who holds an objective now is for him to find out.
    pub fn stakes(&self) -> Vec<String> {
        let objective = |objective: &Objective| {
            let holder = objective.side.as_ref().map_or("neither side".to_owned(), |side| {
                format!("the {} side", side_name(side, &self.sides))
            });
            format!("{}: held at the start by {holder}.", objective.label())
        };
        let last = self.last_turn.map(|last| format!("The last turn is turn {last}."));
        last.into_iter().chain(self.objectives.iter().map(objective)).collect()
    }
}
