//! What a battle is fought for, and how it came out, in words.

use adjutant_rules::model::{
    ids::SideId,
    side::Side,
    stakes::{Objective, Tally, Verdict},
    text,
};

use super::Worded;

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

pub fn outcome(verdict: &Verdict, sides: &[Side]) -> String {
    let won = |side| format!("The {} side has won.", side_name(side, sides));
    format!("The battle is over. {}", verdict.winner.as_ref().map_or("It is a draw.".to_owned(), won))
}

pub fn verdict(verdict: &Verdict, sides: &[Side]) -> Vec<String> {
    let tallies = verdict.tallies.iter().map(|tally| super::stakes::tally_in_words(tally, sides));
    std::iter::once(outcome(verdict, sides)).chain(verdict.words.clone()).chain(tallies).collect()
}
