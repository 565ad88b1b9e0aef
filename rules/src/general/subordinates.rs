//! The commands that he moves: divisions if he has an army or corps, and else whatever is directly under him.

use super::situation::General;
use crate::{
    model::{
        clock::Turn,
        forces::{Arm, Level},
        map::Hex,
    },
    state::knowledge::{Cohesion, Doing, Friend, Return},
};

pub struct Subordinate<'a> {
    pub friend: &'a Friend,
    /// The officer directly under the general, through whom its orders go.
    pub through: &'a Friend,
    pub hex: Hex,
    /// Of each of its units.
    pub hexes: Vec<Hex>,
    pub is_engaged: bool,
    pub is_entrenched: bool,
    pub arm: Arm,
    /// With each gun counted as it is for stacking.
    pub men: u32,
    /// Those of them who would go into an attack.
    pub punch: u32,
    pub is_halted: bool,
    pub heard_of_in: Turn,
}

impl Subordinate<'_> {
    pub fn is_beaten(&self) -> bool {
        self.punch < self.men / 3
    }

    pub fn distance(&self, to: Hex) -> u32 {
        self.hexes.iter().map(|hex| hex.distance(to)).min().unwrap_or(self.hex.distance(to))
    }

    pub fn is_guns(&self) -> bool {
        matches!(self.arm, Arm::Artillery | Arm::HorseArtillery)
    }
}

impl<'a> General<'a> {
    /// If he has only regiments, he is his own one subordinate.
    pub(super) fn subordinates(&self) -> Vec<Subordinate<'a>> {
        let (view, mut all) = (self.view, Vec::new());
        if view.directly_under(&view.own.id).all(|part| part.level == Level::Unit) {
            return Vec::from_iter(self.subordinate(&view.own, &view.own));
        }
        // The head of an army or corps leaves his escort and such to themselves.
        for through in view
            .directly_under(&view.own.id)
            .filter(|part| part.level > Level::Unit || view.own.level <= Level::Division)
        {
            let parts = view
                .directly_under(&through.id)
                .filter(|part| through.level > Level::Division && part.level > Level::Unit);
            let before = all.len();
            all.extend(parts.filter_map(|part| self.subordinate(part, through)));
            if all.len() == before {
                all.extend(self.subordinate(through, through));
            }
        }
        all
    }

    fn subordinate(&self, friend: &'a Friend, through: &'a Friend) -> Option<Subordinate<'a>> {
        let strength = self.returns.strength(&friend.id);
        let units: Vec<Return> =
            self.returns.units(&friend.id).map(|(_, unit)| *unit).filter(|unit| !unit.is_gone()).collect();
        let to_a_gun = u32::from(self.rules.movement.stacking.men_to_a_gun);
        let men =
            |unit: &Return| unit.supposed_size().saturating_mul(if unit.is_guns() { to_a_gun } else { 1 });
        let of = |arm: Arm| units.iter().filter(|unit| unit.arm == arm).map(men).fold(0, u32::saturating_add);
        let arms = [Arm::Cavalry, Arm::Infantry].into_iter().filter(|&arm| of(arm) > 0);
        let arm = arms
            .max_by_key(|&arm| of(arm))
            .or(units.iter().find(|unit| unit.is_guns()).map(|unit| unit.arm))?;

        let is_spent = |force: &Friend| {
            let strength = self.returns.strength(&force.id);
            strength.is_some_and(|strength| strength.is_spent(self.rules.combat.bound.spent_at_percent_lost))
        };
        let fit = self.returns.units(&friend.id).filter(|(id, unit)| {
            let own = self.view.known(id);
            let brigade = own
                .and_then(|own| self.view.superiors(own).next())
                .filter(|above| above.level == Level::Brigade);
            unit.state.is_none_or(|state| state.cohesion != Cohesion::Routed)
                && !brigade.or(own).is_some_and(is_spent)
        });
        let strength = strength?;
        Some(Subordinate {
            friend,
            through,
            hex: strength.hex,
            hexes: units
                .iter()
                .filter(|unit| unit.stands() && unit.as_of >= strength.as_of)
                .map(|unit| unit.hex)
                .collect(),
            is_entrenched: units
                .iter()
                .any(|unit| unit.state.is_some_and(|state| state.doing == Doing::Entrenched)),
            is_engaged: strength.doing == Some(Doing::Engaged) && self.is_fresh(strength.as_of.turn),
            arm,
            men: units.iter().map(men).fold(0, u32::saturating_add),
            punch: fit.map(|(_, unit)| men(unit)).fold(0, u32::saturating_add),
            is_halted: matches!(strength.doing, Some(Doing::Halted | Doing::Entrenched)),
            heard_of_in: strength.as_of.turn,
        })
    }
}
