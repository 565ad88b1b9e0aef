//! Morale, on the chart of the commander's personality.

use super::umpire::Umpire;
use crate::{
    log::{
        aid::Chief,
        incident::Incident,
        modifier::{Cause, Modifiers},
        test::Test,
    },
    model::{
        clock::Turn,
        figures::{combat::MoraleRules, fight_results::Morale},
        forces::{Force, Level, Personality, Piece, Roster},
    },
};

pub fn chief_of<'a>(forces: &'a Roster, unit: &'a Force) -> Option<&'a Force> {
    forces.superiors(unit).last().filter(|top| top.level > Level::Division)
}

/// A unit that is in no division goes by the nearest officer above a brigade, or else by its topmost.
pub fn chart(forces: &Roster, unit: &Force, chief: Chief, turn: Turn, rules: &MoraleRules) -> Personality {
    let chain = || std::iter::once(unit).chain(forces.superiors(unit));
    let commander = chain().find(|above| above.level >= Level::Division).or(chain().last()).unwrap_or(unit);
    let own = match commander.officer.personality {
        _ if commander.position.off_map || commander.is_leaderless(turn) => None,
        Some(personality) if !commander.officer.is_wounded(turn) => Some(personality),
        _ => Some(rules.usual_chart),
    };
    let lender = chief_of(forces, unit).filter(|top| chief != Chief::Away && top.is_at_his_post(turn));
    // The better chart is the one on which fewer rolls give ground, and then fewer stop the unit.
    let badness = |&chart: &Personality| {
        [Morale::gives_ground, Morale::stops]
            .map(|is_bad| (0..100).filter(|&roll| is_bad(*rules.charts.of(chart).read(roll))).count())
    };
    match (own, lender.map(|top| top.officer.personality.unwrap_or(rules.usual_chart))) {
        (None, lent) => lent.unwrap_or(Personality::Poltroon),
        (Some(_), Some(lent)) if chief == Chief::Lends => lent,
        (Some(own), Some(lent)) if chief == Chief::Chooses => std::cmp::min_by_key(own, lent, badness),
        (Some(own), _) => own,
    }
}

pub fn modifiers(unit: &Force, turn: Turn, rules: &MoraleRules) -> Modifiers {
    let each = |count: i32, value: i8| count * i32::from(value);
    Modifiers::default()
        .with(true, Cause::Markers, each(unit.troops.markers.into(), rules.each_marker))
        .with(true, Cause::StandsLost, each(unit.troops.stands_lost.into(), rules.each_stand_lost))
        .with(true, Cause::Gestures, each(unit.heart_in(turn).into(), rules.each_gesture_point))
}

/// How a unit stands to those who strike at it, as far as the built-in battlefield knows.
#[derive(Clone, Copy, Default)]
pub struct Plight {
    pub is_flanked: bool,
    pub has_seen_friends_run: bool,
    pub is_unready: bool,
    /// A second line stands behind it.
    pub is_supported: bool,
    /// Cover, a wall or higher ground.
    pub has_good_ground: bool,
    pub is_entrenched: bool,
    /// It is going in from the front at an enemy who has such shelter.
    pub charges_cover: bool,
    pub charges_works: bool,
}

impl Plight {
    /// No ground is a help against a blow from the flank.
    fn added_to(self, modifiers: Modifiers, rules: &MoraleRules) -> Modifiers {
        modifiers
            .with(self.is_flanked, Cause::Flanked, rules.flanked)
            .with(self.has_seen_friends_run, Cause::FriendsRunning, rules.friends_running)
            .with(self.is_supported && !self.is_flanked, Cause::Supported, rules.supported)
            .with(self.is_unready, Cause::Unready, rules.unready)
            .with(
                self.has_good_ground && !self.is_entrenched && !self.is_flanked,
                Cause::GoodGround,
                rules.good_ground,
            )
            .with(self.is_entrenched && !self.is_flanked, Cause::Entrenched, rules.entrenched)
            .with(self.charges_cover && !self.charges_works, Cause::ChargingCover, rules.charging_cover)
            .with(self.charges_works, Cause::ChargingWorks, rules.charging_works)
    }
}

impl Umpire<'_> {
    /// Leaves the unit routed or disrupted as the result has it. Moving it is for the caller.
    pub fn morale(&mut self, forces: &mut Roster, unit: Piece, chart: Personality) -> Morale {
        self.morale_in(Plight::default(), forces, unit, chart)
    }

    pub fn morale_in(
        &mut self,
        plight: Plight,
        forces: &mut Roster,
        unit: Piece,
        chart: Personality,
    ) -> Morale {
        let rules = &self.rules.morale;
        if !rules.in_use || forces[unit].position.off_map {
            return Morale::NoEffect;
        }
        let read = |total: u8| *rules.charts.of(chart).read(total);
        let incident = |&result: &Morale| Incident::Morale { chart, result };
        let result = self.roll(
            &forces[unit],
            Test::Morale,
            plight.added_to(modifiers(&forces[unit], self.now.turn, rules), rules),
            read,
            incident,
        );
        forces[unit].troops.routed |= result == Morale::Rout;
        forces[unit].troops.disrupted |= result.gives_ground();
        result
    }
}
