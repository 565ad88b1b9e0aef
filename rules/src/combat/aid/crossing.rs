//! A bridge or ford as an aid: a ruling, with no dice.

use super::{AidFault, Bench, Upshot};
use crate::{
    combat::scene::Behaviour,
    log::{
        aid::{Crossing, Fired},
        remark::{Crossed, Passage, Remark},
    },
    model::forces::Formation,
};

/// In inches from the far end.
const MUST_CHARGE_WITHIN: u32 = 3;

impl Bench<'_> {
    pub(super) fn cross(&mut self, crossing: &Crossing) -> Result<Upshot, AidFault> {
        let unit = self.unit(&crossing.unit)?;
        let as_it_was = if crossing.is_in_column { Formation::Column } else { Formation::Line };
        let beyond = if crossing.is_in_column { Formation::Column } else { crossing.forms };
        let is_held = crossing.enemy_inches.is_some_and(|inches| inches.is_within(MUST_CHARGE_WITHIN));
        let (formation, passage) = match crossing.fired {
            _ if !crossing.is_in_column && !crossing.has_half_its_move => (as_it_was, Passage::Halts),
            Fired::ThrownBack => (as_it_was, Passage::ThrownBack),
            _ if is_held => (as_it_was, Passage::MustCharge { enemy_within: MUST_CHARGE_WITHIN }),
            Fired::Disordered => (beyond, Passage::InDisorder(beyond)),
            Fired::Nothing if crossing.is_in_column => (beyond, Passage::InColumn),
            Fired::Nothing => (beyond, Passage::Folds(beyond)),
        };
        let sets_out = crossing.is_in_column || crossing.has_half_its_move;
        self.forces[unit].troops.formation = Some(formation);
        self.forces[unit].troops.disrupted |= sets_out && crossing.fired != Fired::Nothing;
        self.show_behaviour(unit, Behaviour::Crosses(passage));
        let crossed = Crossed { unit: self.named(unit), passage };
        self.note(unit, Remark::Crossing(crossed.clone()));
        if sets_out {
            self.note(unit, Remark::CrossesAsAColumn);
        }
        Ok(Upshot::Crossing(crossed))
    }
}
