//! What leaders add to a brigade's roll, and what it may cost them.

use super::umpire::Umpire;
use crate::{
    log::{
        incident::Incident,
        modifier::{Cause, Modifiers},
        test::Test,
    },
    model::{
        clock::Turn,
        figures::{combat::LeaderRules, fight_results::OfficerFate},
        forces::{Force, Level, Piece, Roster, succession},
    },
};

impl Force {
    pub fn is_at_his_post(&self, turn: Turn) -> bool {
        !self.position.off_map && !self.officer.is_wounded(turn)
    }

    /// A wounded officer's influence holds for the rest of that turn, and again once he is back.
    pub fn influence_in(&self, turn: Turn) -> i8 {
        if self.officer.is_wounded(turn) && self.officer.wounded_in != Some(turn) {
            0
        } else {
            self.officer.influence
        }
    }

    /// What gestures have done to a unit's morale.
    pub fn heart_in(&self, turn: Turn) -> i8 {
        match self.troops.heart_until {
            Some(last) if turn < last => self.troops.heart,
            Some(last) if turn == last => self.troops.heart.saturating_sub(self.troops.fading_heart),
            _ => 0,
        }
    }
}

/// `is_in_reach` says whether an officer is within range of the brigade and in line of sight.
pub fn modifiers(
    forces: &Roster,
    brigade: &Force,
    turn: Turn,
    rules: &LeaderRules,
    is_in_reach: impl Fn(&Force) -> bool,
) -> Modifiers {
    let is_with_it = |officer: &Force| {
        let unit = officer.officer.rides_with.as_ref().and_then(|id| forces.get(id));
        unit.map(|unit| unit.id == brigade.id || forces.is_under(unit, &brigade.id))
    };
    let mut modifiers = Modifiers::default();
    for officer in std::iter::once(brigade)
        .chain(forces.superiors(brigade).filter(|above| above.level >= Level::Division))
    {
        let place = match is_with_it(officer) {
            _ if officer.id == brigade.id => None,
            Some(true) => Some((Cause::LeaderAttached(officer.into()), rules.attached)),
            None if is_in_reach(officer) => Some((Cause::LeaderInRange(officer.into()), rules.in_range)),
            _ => continue,
        };
        let counts = rules.in_use && officer.is_at_his_post(turn);
        if let Some((cause, value)) = place {
            modifiers = modifiers.with(counts, cause, value);
        }
        modifiers = modifiers
            .with(
                counts && officer.officer.exceptional,
                Cause::LeaderExceptional(officer.into()),
                rules.exceptional,
            )
            .with(!officer.position.off_map, Cause::Influence(officer.into()), officer.influence_in(turn));
    }
    modifiers
}

impl Umpire<'_> {
    /// How many actions a brigade has, each of them half a move or one fire.
    pub fn actions(&mut self, forces: &Roster, brigade: Piece, units: &[Piece], leaders: Modifiers) -> u8 {
        let (rules, units) = (&self.rules.bound, units.iter().map(|&unit| &forces[unit]));
        let (markers, heart) = (
            units.clone().map(|unit| unit.troops.markers).max(),
            units.map(|unit| i32::from(unit.heart_in(self.now.turn))).sum::<i32>(),
        );
        let modifiers = leaders.with(true, Cause::Gestures, heart).with(
            true,
            Cause::MarkersOnWorstUnit,
            -i32::from(markers.unwrap_or(0)),
        );
        let read =
            |total: u8| u8::from(total >= rules.one_action_from) + u8::from(total >= rules.two_actions_from);
        self.roll(&forces[brigade], Test::Actions, modifiers, read, |&actions| Incident::Actions(actions))
            .min(2)
    }

    /// Rolls for each officer who is attached to a unit, if the enemy's dice put him at risk.
    pub(super) fn endanger(&mut self, forces: &mut Roster, unit: Piece, enemy_dice: &[u8]) {
        if !self.rules.leaders.in_use || !enemy_dice.contains(&self.rules.leaders.at_risk_on) {
            return;
        }
        let is_with_it = |officer: &Force| {
            officer.officer.rides_with.as_ref() == Some(&forces[unit].id)
                && officer.is_at_his_post(self.now.turn)
        };
        for officer in forces.pieces().filter(|&officer| is_with_it(&forces[officer])).collect::<Vec<_>>() {
            self.casualty(forces, officer);
        }
    }

    pub fn casualty(&mut self, forces: &mut Roster, officer: Piece) -> OfficerFate {
        let (table, name) = (&self.rules.leaders.casualty, &forces[officer].name);
        let fate = self.roll(
            &forces[officer],
            Test::Casualty,
            Modifiers::default(),
            |total| *table.read(total),
            |&fate| Incident::Casualty { name: name.clone(), fate },
        );
        self.befall(forces, officer, fate);
        fate
    }

    pub(super) fn befall(&mut self, forces: &mut Roster, officer: Piece, fate: OfficerFate) {
        let name = forces[officer].name.clone();
        match fate {
            OfficerFate::Unhurt => return,
            OfficerFate::Wounded => self.wound(forces, officer),
            OfficerFate::Killed => {
                let changes = succession::succeed(forces, &forces[officer], None, self.played, self.titles);
                let incident = match forces.change(&changes, self.map) {
                    Ok(()) => {
                        Incident::Succession { dead: name.clone(), successor: forces[officer].name.clone() }
                    }
                    Err(_) => Incident::NoSuccessor,
                };
                self.note(&forces[officer], incident);
            }
        }
        forces[officer].officer.rides_with = None;
        self.fallen.push((officer, name, fate));
    }

    /// His turns out are counted from the next.
    fn wound(&mut self, forces: &mut Roster, officer: Piece) {
        let (rules, next, him) = (&self.rules.gestures, self.now.turn + 1, &forces[officer]);
        let back = |out: u8| next + Turn::from(out);
        let out = self.roll(
            him,
            Test::Wound,
            Modifiers::default(),
            |total| total,
            |&turns| Incident::Wound { turns, back_in: back(turns) },
        );
        let steps_in = |more: u8| back(more) + Turn::from(rules.junior_after);
        let junior = rules.juniors_step_in.then(|| {
            self.roll(
                him,
                Test::Junior,
                Modifiers::default(),
                |total| total,
                |&more| Incident::Junior { from: steps_in(more) },
            )
        });
        let him = &mut forces[officer];
        (him.officer.wounded_in, him.officer.wounded_until, him.officer.junior_from) =
            (Some(self.now.turn), Some(back(out)), junior.map(steps_in));
    }
}
