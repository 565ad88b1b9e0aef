//! Morale, fire and recovery, as aids.

use super::{AidFault, Bench, Upshot};
use crate::{
    combat::{
        fire::Shot,
        melee::Party,
        morale,
        morale::Plight,
        scene::{Behaviour, Spectacle},
    },
    log::{
        aid::{Chief, Fighter},
        remark::{Remark, Response},
    },
    model::{
        distance::Distance,
        figures::fight_results::Morale,
        forces::{Formation, Piece},
        ids::ForceId,
    },
};

impl Bench<'_> {
    pub(super) fn party(&mut self, fighter: &Fighter) -> Result<Party, AidFault> {
        let (unit, rules) = (self.unit(&fighter.unit)?, &self.umpire.rules.morale);
        if let Some(officers) = &fighter.officers {
            for force in self.forces.iter_mut() {
                force.officer.rides_with.take_if(|with| *with == fighter.unit);
            }
            for id in officers {
                let officer = self.officer(id)?;
                self.require_sides(officer, unit, true)?;
                self.forces[officer].officer.rides_with = Some(fighter.unit.clone());
            }
        }
        let near = fighter.chief.filter(|&(inches, _)| inches.is_within(rules.chief_within));
        let chief = near.map_or(Chief::Away, |(_, choice)| choice);
        let chart = morale::chart(self.forces, &self.forces[unit], chief, self.umpire.now.turn, rules);
        Ok(Party { unit, chart, is_in_cover: fighter.is_in_cover, plight: Plight::default() })
    }

    pub(super) fn test_morale(&mut self, fighter: &Fighter) -> Result<Upshot, AidFault> {
        let (party, within) = (self.party(fighter)?, self.umpire.rules.morale.chief_within);
        if let Some((inches, _)) = fighter.chief.filter(|&(inches, _)| !inches.is_within(within)) {
            self.note(party.unit, Remark::ChiefTooFar { inches, within });
        }
        let result = self.umpire.morale(self.forces, party.unit, party.chart);
        Ok(Upshot::Morale(self.react(party.unit, result)))
    }

    /// Keeps and shows what a morale result does.
    pub(super) fn react(&mut self, unit: Piece, result: Morale) -> Response {
        match result {
            Morale::Rout => self.show(unit, Spectacle::Routs),
            Morale::Withdraw1 | Morale::Withdraw2 => self.show_behaviour(unit, Behaviour::FallsBack),
            Morale::Stand => self.show_behaviour(unit, Behaviour::Halts),
            Morale::Deploy => {
                self.forces[unit].troops.formation = Some(Formation::Line);
                self.show_behaviour(unit, Behaviour::FormsLine);
            }
            Morale::HalfSpeed | Morale::VeerLeft | Morale::VeerRight => {
                self.show_behaviour(unit, Behaviour::Wavers)
            }
            Morale::Advance | Morale::Revenge => self.show_behaviour(unit, Behaviour::Advances),
            Morale::NoEffect => self.show_behaviour(unit, Behaviour::KeepsSteady),
        }
        Response { result, inches_to_a_hex: self.umpire.rules.inches_to_a_hex }
    }

    pub(super) fn fire(
        &mut self,
        firer: &ForceId,
        target: &Fighter,
        inches: Distance,
        is_exposed: bool,
    ) -> Result<Upshot, AidFault> {
        let (firer, Party { unit, chart, is_in_cover, .. }) = (self.unit(firer)?, self.party(target)?);
        self.require_sides(firer, unit, false)?;
        match self.umpire.rules.bound.range(&self.forces[firer]) {
            0 => return Err(AidFault::CannotFire(self.name(firer))),
            range if !inches.is_within(range) => {
                return Err(AidFault::OutOfRange { firer: self.name(firer), range, inches });
            }
            _ => {}
        }
        let hits = self.umpire.fire(
            self.forces,
            firer,
            unit,
            Shot { inches, is_exposed, is_into_cover: is_in_cover, is_enfilade: false },
        );
        self.show(unit, Spectacle::UnderFire);
        if hits == 0 {
            return Ok(Upshot::NoHits);
        }
        let response = (!self.forces[unit].position.off_map).then(|| {
            let result = self.umpire.morale(self.forces, unit, chart);
            self.react(unit, result)
        });
        self.take_stock(unit);
        Ok(Upshot::Hits { target: self.name(unit), markers: hits, response })
    }

    pub(super) fn recover(&mut self, id: &ForceId, has_an_officer: bool) -> Result<Upshot, AidFault> {
        let piece = self.unit(id)?;
        let unit = &mut self.forces[piece];
        let before = (unit.troops.routed, unit.troops.disrupted);
        if before == (false, false) {
            return Err(AidFault::InGoodOrder(unit.name.clone()));
        }
        self.umpire.recover(unit, has_an_officer);
        let is_disrupted = unit.troops.disrupted;
        if (unit.troops.routed, is_disrupted) == before {
            return Ok(Upshot::NoRecovery { unit: self.name(piece) });
        }
        self.show_behaviour(
            piece,
            if is_disrupted { Behaviour::StopsRunning } else { Behaviour::RegainsOrder },
        );
        Ok(Upshot::Recovery { unit: self.name(piece), is_disrupted })
    }

    /// Says how a unit is left, for him to mark on his table.
    pub(super) fn take_stock(&mut self, piece: Piece) {
        let unit = &self.forces[piece];
        if unit.position.off_map {
            return;
        }
        let (stands, troops) = (self.umpire.rules.bound.stands(unit), &unit.troops);
        let stock = Remark::Stock {
            stands,
            size: troops.size(),
            is_guns: troops.is_guns(),
            markers: troops.markers,
            routed: troops.routed,
            disrupted: troops.disrupted,
        };
        self.note(piece, stock);
    }
}
