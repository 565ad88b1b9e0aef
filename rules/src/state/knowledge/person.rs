//! What an officer knows of his own person, and what he may therefore choose to do in a fight.

use super::{Friend, View};
use crate::model::{
    clock::Turn,
    figures::combat::CombatRules,
    forces::{Force, Level},
    ids::ForceId,
    personal_action::PersonalAction,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub rides_with: Option<ForceId>,
    /// The turn in which he is back, for as long as he is wounded.
    pub wounded_until: Option<Turn>,
    pub is_lame: bool,
    pub lends_chart: bool,
}

impl Person {
    pub(super) fn of(force: &Force, turn: Turn) -> Self {
        Self {
            rides_with: force.officer.rides_with.clone(),
            wounded_until: force.officer.wounded_until.filter(|_| force.officer.is_wounded(turn)),
            is_lame: force.officer.lame,
            lends_chart: force.officer.lends_chart,
        }
    }
}

impl View {
    pub fn is_chief(&self) -> bool {
        self.own.commander.is_none() && self.own.level > Level::Division
    }

    /// The brigades and units that he believes to be of his command, whatever has since become of them.
    pub fn own_troops(&self) -> impl Iterator<Item = &Friend> {
        let is_his = |friend: &&Friend| self.superiors(friend).any(|above| above.id == self.own.id);
        let command = std::iter::once(&self.own).chain(self.friends.iter().filter(is_his));
        command.filter(|force| force.level <= Level::Brigade || force.arm.is_some())
    }

    /// Whether he can reach the troops is left to the turn, since he may not know where they are.
    pub fn check_conduct(&self, resolve: &PersonalAction, rules: &CombatRules) -> Result<(), &'static str> {
        let PersonalAction { attach, leave, rally, gesture, lend_chart } = resolve;
        let goes_forward = attach.is_some() || gesture.is_some() || *rally;
        let is_his = |id: &ForceId| self.own_troops().any(|troops| troops.id == *id);
        let faults = [
            (
                attach.is_some() && !rules.leaders.in_use,
                "Officers do not attach themselves to units in this game.",
            ),
            (*rally && !rules.bound.in_use, "Officers do not ride to rally in this game."),
            (gesture.is_some() && !rules.gestures.in_use, "Grand Gestures are not used in this game."),
            (lend_chart.is_some() && !rules.morale.in_use, "The morale charts are not used in this game."),
            (lend_chart.is_some() && !self.is_chief(), "Only a commander-in-chief can lend his chart."),
            (goes_forward && self.is_off_map, "You are not on the field."),
            (
                goes_forward && self.person.wounded_until.is_some(),
                "You are wounded, and cannot go among the troops until you are back.",
            ),
            (!attach.iter().chain(gesture).all(is_his), "That is not a unit or brigade of your own command."),
            (
                attach.is_some() && (*leave || *rally),
                "You cannot attach yourself to a unit, and in the same turn leave it or ride to rally.",
            ),
        ];
        faults.into_iter().find(|(is_at_fault, _)| *is_at_fault).map_or(Ok(()), |(_, why)| Err(why))
    }
}
