//! The Grand Gesture: an officer risks himself to inspire a unit.

use super::umpire::Umpire;
use crate::{
    log::{incident::Incident, modifier::Modifiers, test::Test},
    model::{
        figures::gesture::Gesture,
        forces::{Piece, Roster},
    },
};

impl<'a> Umpire<'a> {
    /// The influence stays with the officer, and the morale with the unit for this turn and the next.
    pub fn gesture(&mut self, forces: &mut Roster, officer: Piece, unit: Piece) -> &'a Gesture {
        let (rules, turn) = (&self.rules.gestures, self.now.turn);
        let row = self.roll(
            &forces[officer],
            Test::Gesture,
            Modifiers::default(),
            |total| total,
            |&row| Incident::Gesture { before: (&forces[unit]).into(), row: rules.table.read(row).clone() },
        );
        let gesture = rules.table.read(row);
        let unit = &mut forces[unit];
        let earlier = unit.heart_in(turn);
        unit.troops.fading_heart = earlier.saturating_sub(unit.heart_in(turn + 1));
        (unit.troops.heart, unit.troops.heart_until) =
            (earlier.saturating_add(gesture.morale), Some(turn + 1));
        let him = &mut forces[officer];
        him.officer.influence = him.officer.influence.saturating_add(gesture.influence);
        him.officer.lame |= gesture.lames && rules.extras;
        self.befall(forces, officer, gesture.officer);
        gesture
    }
}
