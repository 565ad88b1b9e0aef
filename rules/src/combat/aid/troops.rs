//! Morale, fire and recovery, as aids.

use super::Bench;
use crate::{
    combat::{fire::Shot, melee::Party, morale, scene::Spectacle},
    log::aid::{Chief, Fighter},
    model::{
        distance::Distance,
        figures::fight_results::Morale,
        forces::{Formation, Piece},
        ids::ForceId,
        text::count,
    },
};

impl Bench<'_> {
    pub(super) fn party(&mut self, fighter: &Fighter) -> Result<Party, String> {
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
        Ok(Party { unit, chart, is_in_cover: fighter.is_in_cover })
    }

    pub(super) fn test_morale(&mut self, fighter: &Fighter) -> Result<String, String> {
        let (party, within) = (self.party(fighter)?, self.umpire.rules.morale.chief_within);
        if let Some((inches, _)) = fighter.chief.filter(|&(inches, _)| !inches.is_within(within)) {
            self.note(
                party.unit,
                format!("The chief is {inches} inches off, and lends his chart only within {within}."),
            );
        }
        let result = self.umpire.morale(self.forces, party.unit, party.chart);
        Ok(self.react(party.unit, result))
    }

    /// Keeps and shows what a morale result does, and returns it in words.
    pub(super) fn react(&mut self, unit: Piece, result: Morale) -> String {
        let hex = u32::from(self.umpire.rules.inches_to_a_hex);
        match result {
            Morale::Rout => self.show(unit, Spectacle::Routs),
            Morale::Withdraw1 | Morale::Withdraw2 => self.show_deed(unit, "falls back in disorder"),
            Morale::Stand => self.show_deed(unit, "halts"),
            Morale::Deploy => {
                self.forces[unit].troops.formation = Some(Formation::Line);
                self.show_deed(unit, "halts and forms line");
            }
            Morale::HalfSpeed | Morale::VeerLeft | Morale::VeerRight => self.show_deed(unit, "wavers"),
            Morale::Advance | Morale::Revenge => self.show_deed(unit, "makes for the enemy"),
            Morale::NoEffect => self.show_deed(unit, "keeps steady"),
        }
        let on_the_table = match result {
            Morale::Withdraw1 => format!(" That is {hex} inches."),
            Morale::Withdraw2 => format!(" That is {} inches.", 2 * hex),
            Morale::VeerLeft | Morale::VeerRight => " That is 45°, or one hexside.".to_owned(),
            _ => String::new(),
        };
        format!("{}{on_the_table}", result.in_words())
    }

    pub(super) fn fire(
        &mut self,
        firer: &ForceId,
        target: &Fighter,
        inches: Distance,
        is_exposed: bool,
    ) -> Result<String, String> {
        let (firer, Party { unit, chart, is_in_cover }) = (self.unit(firer)?, self.party(target)?);
        self.require_sides(firer, unit, false)?;
        match self.umpire.rules.bound.range(&self.forces[firer]) {
            0 => return Err(format!("{} cannot fire", self.name(firer))),
            range if !inches.is_within(range) => {
                return Err(format!(
                    "{} reaches {range} inches, and the target is {inches} off",
                    self.name(firer)
                ));
            }
            _ => {}
        }
        let hits = self.umpire.fire(
            self.forces,
            firer,
            unit,
            Shot { inches, is_exposed, is_into_cover: is_in_cover },
        );
        self.show(unit, Spectacle::UnderFire);
        let taken = format!("{} takes {}.", self.name(unit), count(hits, "marker"));
        if hits == 0 {
            return Ok("No hits.".to_owned());
        }
        if self.forces[unit].position.off_map {
            return Ok(format!("{taken} Its last stand is gone."));
        }
        let result = self.umpire.morale(self.forces, unit, chart);
        let reaction = self.react(unit, result);
        self.take_stock(unit);
        Ok(format!("{taken} {}", if result == Morale::NoEffect { "Its morale holds." } else { &reaction }))
    }

    pub(super) fn recover(&mut self, id: &ForceId, has_an_officer: bool) -> Result<String, String> {
        let piece = self.unit(id)?;
        let unit = &mut self.forces[piece];
        let before = (unit.troops.routed, unit.troops.disrupted);
        if before == (false, false) {
            return Err(format!("{} is in good order already", unit.name));
        }
        self.umpire.recover(unit, has_an_officer);
        let words = match (unit.troops.routed, unit.troops.disrupted) {
            after if after == before => return Ok(format!("{} does not recover.", unit.name)),
            (_, true) => "stops running, but is still disrupted",
            _ => "is in good order again",
        };
        self.show_deed(piece, words);
        Ok(format!("{} {words}.", self.name(piece)))
    }

    /// Says how a unit is left, for him to mark on his table.
    pub(super) fn take_stock(&mut self, piece: Piece) {
        let unit = &self.forces[piece];
        let order = match (unit.troops.routed, unit.troops.disrupted) {
            _ if unit.position.off_map => return,
            (true, _) => "routed",
            (_, true) => "disrupted",
            _ => "in good order",
        };
        let size = if unit.troops.is_guns() {
            count(unit.troops.size(), "gun")
        } else {
            format!("{} men", unit.troops.size())
        };
        let (stands, markers) =
            (count(self.umpire.rules.bound.stands(unit), "stand"), count(unit.troops.markers, "marker"));
        self.note(piece, format!("It is left with {stands} ({size}) and {markers}, and is {order}."));
    }
}
