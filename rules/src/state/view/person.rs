//! What an officer knows of his own person and command.

use super::View;
use crate::{
    model::{
        clock::Turn,
        forces::{Force, Level},
        ids::ForceId,
    },
    state::knowledge::Friend,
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
}
