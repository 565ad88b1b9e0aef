//! The ride to rally, and a unit's own recovery.

use super::umpire::Umpire;
use crate::{
    log::{roll::Modifiers, test::Test},
    model::{
        figures::combat::Inches,
        forces::{Force, Piece, Roster},
    },
};

impl Umpire<'_> {
    pub fn ride(&mut self, officer: &Force) -> Inches {
        let table = &self.rules.bound.ride;
        self.roll(
            officer,
            Test::Ride,
            Modifiers::default(),
            |total| *table.read(total),
            |ride| format!("He rides up to {ride} inches to rally his men."),
        )
    }

    /// He tries again after each success, and rides on after a failure. Returns the markers that he removed.
    pub fn rally(&mut self, forces: &mut Roster, officer: Piece, unit: Piece) -> u8 {
        let (before, name) = (forces[unit].troops.markers, &forces[unit].name);
        let words =
            [format!("he takes a marker off {name}."), format!("he fails with {name}, and rides on.")];
        while forces[unit].troops.markers > 0
            && self.chance(
                &forces[officer],
                Test::Rally,
                self.rules.bound.rally_percent,
                [&words[0], &words[1]],
            )
        {
            forces[unit].troops.markers -= 1;
        }
        before - forces[unit].troops.markers
    }

    /// A step: from routed to disrupted, or from disrupted to good order.
    pub fn recover(&mut self, unit: &mut Force, has_an_officer: bool) {
        let rules = &self.rules.bound;
        let percent =
            if has_an_officer { rules.recovers_with_officer_percent } else { rules.recovers_percent };
        let gain = if unit.troops.routed {
            "it stops running, and is disrupted."
        } else {
            "it is in good order again."
        };
        if self.chance(unit, Test::Recovery, percent, [gain, "it does not recover."]) {
            (unit.troops.disrupted, unit.troops.routed) = (unit.troops.routed, false);
        }
    }
}
