//! Fire, and the markers, men and stands that hits take.

use std::collections::{BTreeMap, BTreeSet};

use super::umpire::Umpire;
use crate::{
    log::{
        incident::{Hits, Incident},
        modifier::Modifiers,
        test::Test,
    },
    model::{
        dice::Faces,
        distance::Distance,
        figures::combat::BoundRules,
        forces::{Force, Level, MOST_FATIGUE, Piece, Roster},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    pub inches: Distance,
    /// The target is in column, crossing, or taken in flank.
    pub is_exposed: bool,
    pub is_into_cover: bool,
    /// It is along the target's line.
    pub is_enfilade: bool,
}

impl BoundRules {
    fn stand_of(&self, unit: &Force) -> u32 {
        if unit.troops.is_guns() { self.guns_to_a_stand.into() } else { self.men_to_a_stand.into() }
    }

    /// What is left of a stand still counts as one.
    pub fn stands(&self, unit: &Force) -> u32 {
        unit.troops.size().div_ceil(self.stand_of(unit))
    }

    /// In inches. Wagons have none.
    pub fn range(&self, unit: &Force) -> u32 {
        u32::from(if unit.troops.is_guns() {
            self.gun_range
        } else if unit.troops.bears_arms() {
            self.small_arms_range
        } else {
            0
        })
    }

    /// The units that will not go forward again, for their own losses or for those of their brigade's regiments.
    pub fn spent(&self, forces: &Roster) -> BTreeSet<Piece> {
        let toll = |unit: &Force| {
            (
                u64::from(unit.troops.stands_lost) * u64::from(self.stand_of(unit)),
                u64::from(unit.troops.size()),
            )
        };
        let is_too_much = |(lost, left): (u64, u64)| {
            lost > 0 && lost * 100 >= (lost + left) * u64::from(self.spent_at_percent_lost)
        };
        let brigade = |piece: Piece| {
            forces
                .above(piece)
                .filter(|&above| forces[above].level == Level::Brigade && forces[piece].troops.bears_arms())
        };
        let mut brigades: BTreeMap<Piece, (u64, u64)> = BTreeMap::new();
        for (piece, brigade) in forces.pieces().filter_map(|piece| Some((piece, brigade(piece)?))) {
            let (all, (lost, left)) = (brigades.entry(brigade).or_default(), toll(&forces[piece]));
            *all = (all.0 + lost, all.1 + left);
        }
        let is_spent = |&piece: &Piece| {
            is_too_much(toll(&forces[piece]))
                || brigade(piece).is_some_and(|brigade| is_too_much(brigades[&brigade]))
        };
        forces.pieces().filter(is_spent).collect()
    }
}

impl Umpire<'_> {
    /// Returns the hits. The target's morale is for the caller to test.
    pub fn fire(&mut self, forces: &mut Roster, firer: Piece, target: Piece, shot: Shot) -> u8 {
        let (rules, unit) = (&self.rules.bound, &forces[firer]);
        let is_canister = unit.troops.is_guns() && shot.inches.is_within(rules.canister_range);
        let dice = rules.stands(unit).div_ceil(rules.stands_to_a_die.into()) << u32::from(is_canister);
        let dice = dice.saturating_mul(if shot.is_enfilade { rules.enfilade_dice.into() } else { 1 });
        let hits_on = match (shot.is_exposed, shot.is_into_cover) {
            (true, false) => rules.hits_exposed_on,
            (false, true) => rules.hits_in_cover_on,
            _ => rules.hits_on,
        };
        let incident = |hits| Incident::Fire { target: (&forces[target]).into(), inches: shot.inches, hits };
        let (hits, faces) = self.handful(unit, (Test::Fire, dice), hits_on, incident);
        // The officers first, since a unit that is destroyed has none left with it.
        self.endanger(forces, target, &faces);
        self.strike(forces, target, hits);
        hits
    }

    pub(super) fn handful(
        &mut self,
        by: &Force,
        dice: (Test, u32),
        hits_on: u8,
        incident: impl FnOnce(Hits) -> Incident,
    ) -> (u8, Faces) {
        let read = |faces: &[u8], _| faces.iter().filter(|&&face| face <= hits_on).count() as u8;
        self.throw(by, dice, Modifiers::default(), read, |&markers| {
            incident(Hits { up_to: hits_on, markers })
        })
    }

    pub(super) fn strike(&mut self, forces: &mut Roster, piece: Piece, hits: u8) {
        let rules = &self.rules.bound;
        for _ in 0..hits {
            let unit = &mut forces[piece];
            unit.troops.markers = unit.troops.markers.saturating_add(1);
            unit.tire(rules.fatigue_for_a_hit);
            // A hit on a battery takes its men, but none of its guns.
            let men = if unit.troops.is_guns() { 0 } else { rules.men_lost_to_a_hit.into() };
            self.take(forces, piece, men);
            if forces[piece].troops.markers >= rules.marker_that_takes_a_stand {
                self.take_stand(forces, piece);
            }
        }
    }

    pub fn take_stand(&mut self, forces: &mut Roster, piece: Piece) {
        if !forces[piece].position.off_map {
            let unit = &mut forces[piece];
            (unit.troops.markers, unit.troops.stands_lost) = (0, unit.troops.stands_lost.saturating_add(1));
            self.note(unit, Incident::LosesAStand);
            self.take(forces, piece, self.rules.bound.stand_of(&forces[piece]));
        }
    }

    /// Men or guns.
    fn take(&mut self, forces: &mut Roster, piece: Piece, loss: u32) {
        let (unit, to_a_gun) = (&mut forces[piece], self.all_rules.movement.stacking.men_to_a_gun);
        let before = unit.troops.men(to_a_gun);
        unit.troops.strength = Some(unit.troops.size().saturating_sub(loss));
        let lost = self.lost.entry(unit.side.clone()).or_default();
        *lost = lost.saturating_add(before - unit.troops.men(to_a_gun));
        if unit.troops.size() == 0 && !std::mem::replace(&mut unit.position.off_map, true) {
            self.note(unit, Incident::LosesItsLastStand);
            self.disband(forces, piece);
        }
    }

    /// A brigade's command group leaves the field with its last stand. A player stays, to command what he can find.
    fn disband(&mut self, forces: &mut Roster, unit: Piece) {
        let id = forces[unit].id.clone();
        forces
            .iter_mut()
            .filter(|officer| officer.officer.rides_with.as_ref() == Some(&id))
            .for_each(|officer| officer.officer.rides_with = None);
        let is_left_alone = |&above: &Piece| {
            forces[above].level == Level::Brigade && forces.directly_under(&forces[above].id).next().is_none()
        };
        let is_only_an_officer =
            |&above: &Piece| !self.played.contains(&forces[above].id) && !forces.which_are_troops()[above];
        if let Some(brigadier) = forces.above(unit).filter(is_left_alone).filter(is_only_an_officer) {
            forces[brigadier].position.off_map = true;
        }
    }
}

impl Force {
    pub fn tire(&mut self, by: u16) {
        self.troops.fatigue = self.troops.fatigue.saturating_add(by).min(MOST_FATIGUE);
    }

    pub fn rest(&mut self, by: u16) {
        self.troops.fatigue = self.troops.fatigue.saturating_sub(by);
    }
}
