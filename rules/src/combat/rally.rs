//! The ride to rally, and a unit's own recovery.

use super::umpire::Umpire;
use crate::{
    log::{incident::Incident, modifier::Modifiers, test::Test},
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
            |&Inches(inches)| Incident::Ride { inches },
        )
    }

    /// He tries again after each success, and rides on after a failure. Returns the markers that he removed.
    pub fn rally(&mut self, forces: &mut Roster, officer: Piece, unit: Piece) -> u8 {
        let before = forces[unit].troops.markers;
        while forces[unit].troops.markers > 0
            && self.chance(&forces[officer], Test::Rally, self.rules.bound.rally_percent, |chance| {
                Incident::Rally { unit: (&forces[unit]).into(), chance }
            })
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
        let was_routed = unit.troops.routed;
        if self.chance(unit, Test::Recovery, percent, |chance| Incident::Recovery { was_routed, chance }) {
            (unit.troops.disrupted, unit.troops.routed) = (unit.troops.routed, false);
        }
    }
}
