//! The rules of combat as aids for a moderator who fights elsewhere. He gives the distances, and moves the troops.

mod charge;
mod crossing;
mod fault;
mod finding;
mod gesture;
mod officers;
mod troops;

use std::collections::BTreeSet;

pub use self::{
    fault::AidFault,
    finding::{Finding, Risked, Upshot},
};
use super::{
    scene::{Behaviour, Scene, Spectacle},
    umpire::{Setting, Umpire},
};
use crate::{
    log::{
        aid::{Aid, MOST_USES, ROLLS_TO_A_USE, Use},
        incident::Incident,
        named::Named,
        remark::Remark,
        ruling::Rulings,
    },
    model::{
        clock::Moment,
        dice::Dice,
        figures::Rules,
        forces::{Piece, Roster, succession::Vacancy},
        ids::ForceId,
        map::Map,
        writes::Writes,
    },
};

const MOST_OWN_DICE: usize = 500;

/// A use in the middle of being played.
struct Bench<'a> {
    umpire: Umpire<'a>,
    forces: &'a mut Roster,
    scenes: Vec<Scene>,
}

impl Use {
    /// A use that is refused changes nothing.
    pub fn play(&self, forces: &mut Roster, setting: Setting<'_>) -> Result<Finding, AidFault> {
        if self.number > MOST_USES {
            return Err(AidFault::TooManyUses { most: MOST_USES });
        }
        if self.dice.len() > MOST_OWN_DICE {
            return Err(AidFault::TooManyDice { most: MOST_OWN_DICE });
        }
        // The switches say what the built-in battlefield plays. What he asks for, he gets.
        let mut rules = setting.rules.clone();
        (rules.combat.leaders.in_use, rules.combat.morale.in_use) = (true, true);
        if let Aid::Casualty { junior, .. } | Aid::Gesture { junior, .. } = self.aid {
            rules.combat.gestures.juniors_step_in = junior;
        }
        let mut umpire = Umpire::new(Setting { rules: &rules, ..setting });
        (umpire.own_dice, umpire.numbers_after) = (self.dice.clone().into(), self.number * ROLLS_TO_A_USE);
        let mut changed = forces.clone();
        let mut bench = Bench { umpire, forces: &mut changed, scenes: Vec::new() };
        let upshot = bench.play(&self.aid)?;
        for (officer, name, fate) in std::mem::take(&mut bench.umpire.fallen) {
            bench.show(officer, Spectacle::Falls { officer: name, fate });
        }
        let Bench { umpire: Umpire { log, lost, misfit, own_dice, .. }, scenes, .. } = bench;
        *forces = changed;
        Ok(Finding { upshot, log, scenes, lost, misfit, spare: own_dice.into() })
    }

    /// With no game. The turn is 0, so that a wounded officer's turns are counted from 1.
    pub fn play_alone(
        &self,
        forces: &mut Roster,
        rules: &Rules,
        seed: &str,
        titles: &dyn Writes<Vacancy>,
    ) -> Result<Finding, AidFault> {
        let setting = Setting {
            rules,
            titles,
            map: &Map::blank(1, 1),
            dice: &Dice::new(seed),
            played: &BTreeSet::new(),
            rulings: &Rulings::default(),
            now: Moment { turn: 0, time: "1862-01-01T12:00".parse().expect("that is a time") },
        };
        self.play(forces, setting)
    }
}

impl Bench<'_> {
    fn play(&mut self, aid: &Aid) -> Result<Upshot, AidFault> {
        match aid {
            Aid::Manoeuvre { brigade, leaders } => self.manoeuvre(brigade, leaders),
            Aid::Casualty { officer, .. } => self.casualty(officer),
            Aid::Crossing(crossing) => self.cross(crossing),
            Aid::Morale(fighter) => self.test_morale(fighter),
            Aid::Fire { firer, target, inches, is_exposed } => self.fire(firer, target, *inches, *is_exposed),
            Aid::Charge(assault) => self.charge(assault),
            Aid::Rally { officer, stops } => self.rally(officer, stops),
            Aid::Recovery { unit, has_an_officer } => self.recover(unit, *has_an_officer),
            Aid::Gesture { officer, unit, rule_set, taken, .. } => {
                self.gesture(officer, unit, *rule_set, *taken)
            }
            Aid::Points { officer, deed } => self.use_points(officer, *deed),
        }
    }

    fn force(&self, id: &ForceId) -> Result<Piece, AidFault> {
        let piece = self.forces.piece(id).ok_or_else(|| AidFault::NoSuchForce(id.clone()))?;
        if self.forces[piece].position.off_map {
            return Err(AidFault::OffTheField(self.name(piece)));
        }
        Ok(piece)
    }

    fn unit(&self, id: &ForceId) -> Result<Piece, AidFault> {
        let piece = self.force(id)?;
        if !self.forces.which_are_troops()[piece] {
            return Err(AidFault::HasNoMen(self.name(piece)));
        }
        Ok(piece)
    }

    fn officer(&self, id: &ForceId) -> Result<Piece, AidFault> {
        let piece = self.force(id)?;
        if self.forces[piece].officer.is_wounded(self.umpire.now.turn) {
            return Err(AidFault::Wounded(self.name(piece)));
        }
        Ok(piece)
    }

    fn require_sides(&self, one: Piece, other: Piece, the_same: bool) -> Result<(), AidFault> {
        if (self.forces[one].side == self.forces[other].side) == the_same {
            return Ok(());
        }
        let fault = if the_same { AidFault::Enemies } else { AidFault::Friends };
        Err(fault(self.name(one), self.name(other)))
    }

    fn name(&self, piece: Piece) -> String {
        self.forces[piece].name.clone()
    }

    fn named(&self, piece: Piece) -> Named {
        (&self.forces[piece]).into()
    }

    fn note(&mut self, about: Piece, remark: Remark) {
        self.umpire.note(&self.forces[about], Incident::Aid(remark));
    }

    fn show(&mut self, piece: Piece, sight: Spectacle) {
        let force = &self.forces[piece];
        self.scenes.push(Scene { hex: force.position.hex, force: force.id.clone(), against: None, sight });
    }

    fn show_behaviour(&mut self, piece: Piece, how: Behaviour) {
        self.show(piece, Spectacle::Behaves { name: self.name(piece), how });
    }
}
