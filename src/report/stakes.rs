//! What a battle is fought for, in words.

use adjutant_rules::model::{
    ids::SideId,
    stakes::{Objective, Tally},
    text,
};

use super::{Desk, wording::Worded};
use crate::scenario::Side;

pub fn side_name(id: &SideId, sides: &[Side]) -> String {
    sides.iter().find(|side| side.id == *id).map_or_else(|| id.to_string(), |side| side.name.clone())
}

/// "The ford (hex 4,7), 50 points"
impl Worded for Objective {
    fn words(&self) -> String {
        let place = self.name.as_ref().map_or_else(
            || format!("Hex {}", self.hex),
            |name| format!("{} (hex {})", text::one_line(name), self.hex),
        );
        format!("{place}, {}", text::count(self.points, "point"))
    }
}

pub fn tally_in_words(tally: &Tally, sides: &[Side]) -> String {
    format!(
        "{}: {}, of which {} for objectives and {} for the enemy's losses. It lost {} men.",
        side_name(&tally.side, sides),
        text::count(tally.points(), "point"),
        tally.for_objectives,
        tally.for_losses_inflicted,
        tally.men_lost
    )
}

impl Desk {
    /// Who holds an objective now is for him to find out.
    pub fn stakes(&self) -> Vec<String> {
        let objective = |objective: &Objective| {
            let holder = objective.side.as_ref().map_or("neither side".to_owned(), |side| {
                format!("the {} side", side_name(side, &self.sides))
            });
            format!("{}: held at the start by {holder}.", objective.words())
        };
        let last = self.last_turn.map(|last| format!("The last turn is turn {last}."));
        last.into_iter().chain(self.objectives.iter().map(objective)).collect()
    }
}
