//! A bridge or ford as an aid: a ruling in words, with no dice.

use super::Bench;
use crate::{
    log::aid::{Crossing, Fired},
    model::forces::Formation,
};

/// In inches from the far end.
const MUST_CHARGE_WITHIN: u32 = 3;

impl Bench<'_> {
    pub(super) fn cross(&mut self, crossing: &Crossing) -> Result<String, String> {
        let unit = self.unit(&crossing.unit)?;
        let as_it_was = if crossing.is_in_column { Formation::Column } else { Formation::Line };
        let beyond = if crossing.is_in_column { Formation::Column } else { crossing.forms };
        let is_held = crossing.enemy_inches.is_some_and(|inches| inches.is_within(MUST_CHARGE_WITHIN));
        let (formation, deed, ruling) = match crossing.fired {
            _ if !crossing.is_in_column && !crossing.has_half_its_move => (
                as_it_was,
                "halts at the crossing",
                "It needs half its move left to fold into column and cross.".to_owned(),
            ),
            Fired::ThrownBack => (
                as_it_was,
                "is thrown back from the crossing",
                "It re-forms on its own side, as it was.".to_owned(),
            ),
            _ if is_held => (
                as_it_was,
                "must charge across",
                format!(
                    "An enemy is within {MUST_CHARGE_WITHIN} inches of the far end, so it goes in column, under fire. \
                     If it wins it may form line or double line, and it never breaks through."
                ),
            ),
            Fired::Disordered => {
                (beyond, "crosses in disorder", format!("It still forms on the far side, in {beyond}."))
            }
            Fired::Nothing if crossing.is_in_column => {
                (beyond, "crosses", "It is in march column already, and goes on as usual.".to_owned())
            }
            Fired::Nothing => (
                beyond,
                "crosses",
                format!("It folds into column, and ends its move just beyond, in {beyond}."),
            ),
        };
        let sets_out = crossing.is_in_column || crossing.has_half_its_move;
        self.forces[unit].troops.formation = Some(formation);
        self.forces[unit].troops.disrupted |= sets_out && crossing.fired != Fired::Nothing;
        self.show_deed(unit, deed);
        let upshot = format!("{} {deed}. {ruling}", self.name(unit));
        self.note(unit, upshot.clone());
        if sets_out {
            self.note(unit, "Enemy fire at it while it crosses treats it as a column.");
        }
        Ok(upshot)
    }
}
