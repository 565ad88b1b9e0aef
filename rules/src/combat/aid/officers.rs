//! The manoeuvre roll, an officer at risk and the ride to rally, as aids.

use super::{AidFault, Bench, Risked, Upshot};
use crate::{
    combat::{leaders, scene::Behaviour},
    log::{
        aid::{Attachment, Leader},
        remark::{NoBonus, Remark},
    },
    model::{
        distance::Distance,
        figures::fight_results::OfficerFate,
        forces::{Force, Level, Piece, Roster},
        ids::ForceId,
    },
};

const MOST_STOPS: usize = 20;

impl Attachment {
    pub fn of(officer: &Force, brigade: &Force, forces: &Roster) -> Self {
        match officer.officer.rides_with.as_ref().and_then(|id| forces.get(id)) {
            None => Self::Unattached,
            Some(unit) if unit.id == brigade.id || forces.is_under(unit, &brigade.id) => Self::ToThisBrigade,
            Some(_) => Self::Elsewhere,
        }
    }
}

impl Bench<'_> {
    pub(super) fn manoeuvre(&mut self, id: &ForceId, leaders: &[Leader]) -> Result<Upshot, AidFault> {
        let (brigade, rules, turn) = (self.force(id)?, &self.umpire.rules.leaders, self.umpire.now.turn);
        let (forces, are_troops) = (&*self.forces, self.forces.which_are_troops());
        if forces[brigade].level > Level::Brigade && !are_troops[brigade] {
            return Err(AidFault::AboveABrigade(self.name(brigade)));
        }
        let is_of_it = |&unit: &Piece| {
            let force = &forces[unit];
            are_troops[unit]
                && force.troops.bears_arms()
                && !force.position.off_map
                && (unit == brigade || forces.is_under(force, id))
        };
        let units: Vec<Piece> = forces.pieces().filter(is_of_it).collect();
        let Some(leading) = units.first().map(|&unit| forces[unit].id.clone()) else {
            return Err(AidFault::NothingToManoeuvre(self.name(brigade)));
        };
        let mut in_reach = Vec::new();
        for leader in leaders {
            let officer = self.force(&leader.officer)?;
            if !self.forces.is_under(&self.forces[brigade], &leader.officer) {
                return Err(AidFault::NotAbove { officer: self.name(officer), brigade: self.name(brigade) });
            }
            if Attachment::of(&self.forces[officer], &self.forces[brigade], self.forces) != leader.attachment
            {
                self.forces[officer].officer.rides_with =
                    (leader.attachment == Attachment::ToThisBrigade).then(|| leading.clone());
            }
            let why = match leader.attachment {
                _ if self.forces[officer].officer.is_wounded(turn) => NoBonus::Wounded,
                Attachment::ToThisBrigade => continue,
                Attachment::Elsewhere => NoBonus::AttachedElsewhere,
                _ if leader.inches.is_none_or(|inches| !inches.is_within(rules.range)) => NoBonus::OutOfRange,
                _ if !leader.is_in_sight => NoBonus::OutOfSight,
                Attachment::Unattached => {
                    in_reach.push(&leader.officer);
                    continue;
                }
            };
            // The influence of one who was hit in this turn holds until its end.
            let is_near =
                leader.is_in_sight && leader.inches.is_some_and(|inches| inches.is_within(rules.range));
            in_reach
                .extend((is_near && leader.attachment == Attachment::Unattached).then_some(&leader.officer));
            self.note(brigade, Remark::NoBonus { officer: self.named(officer), why });
        }
        let modifiers = leaders::modifiers(self.forces, &self.forces[brigade], turn, rules, |him| {
            in_reach.contains(&&him.id)
        });
        let from_leaders = modifiers.sum();
        let actions = self.umpire.actions(self.forces, brigade, &units, modifiers);
        let total = self.umpire.log.last().and_then(|event| event.roll.as_ref()).map_or(0, |roll| roll.total);
        if actions == 0 {
            self.show_behaviour(brigade, Behaviour::HangsBack);
        }
        Ok(Upshot::Actions { from_leaders, total, actions })
    }

    pub(super) fn casualty(&mut self, id: &ForceId) -> Result<Upshot, AidFault> {
        let officer = self.officer(id)?;
        let name = self.name(officer);
        if self.forces[officer].level == Level::Unit {
            return Err(AidFault::NotAnOfficer(name));
        }
        let fate = self.umpire.casualty(self.forces, officer);
        Ok(Upshot::Casualty(self.risked(officer, name, fate)))
    }

    /// `name` is the one that he had before the roll.
    pub(super) fn risked(&self, officer: Piece, name: String, fate: OfficerFate) -> Risked {
        let next = self.umpire.now.turn + 1;
        let back = self.forces[officer].officer.wounded_until.filter(|&back| back > next);
        Risked { name, fate, turns_out: back.map(|back| back - next) }
    }

    pub(super) fn rally(&mut self, id: &ForceId, stops: &[(ForceId, Distance)]) -> Result<Upshot, AidFault> {
        let officer = self.officer(id)?;
        if !(1..=MOST_STOPS).contains(&stops.len()) {
            return Err(AidFault::NumberOfStops { most: MOST_STOPS });
        }
        let mut legs: Vec<(Piece, Distance)> = Vec::new();
        for (unit, inches) in stops {
            let unit = self.unit(unit)?;
            self.require_sides(officer, unit, true)?;
            if legs.iter().any(|&(visited, _)| visited == unit) {
                return Err(AidFault::VisitedTwice(self.name(unit)));
            }
            legs.push((unit, *inches));
        }
        let mut ride = u32::from(self.umpire.ride(&self.forces[officer]).0);
        if self.forces[officer].officer.lame {
            ride /= 2;
            self.note(officer, Remark::HalfRide { inches: ride });
        }
        let (mut left, mut reached, mut removed) = (Distance::inches(ride), 0, 0);
        for (unit, inches) in legs {
            let Some(rest) = left.checked_sub(inches) else {
                self.note(officer, Remark::RideEnds { left, next: self.named(unit), inches });
                break;
            };
            (left, reached) = (rest, reached + 1);
            removed += u32::from(self.umpire.rally(self.forces, officer, unit));
            self.take_stock(unit);
        }
        self.show_behaviour(officer, Behaviour::Rallies);
        Ok(Upshot::Rally { inches: ride, units: reached, markers: removed })
    }
}
