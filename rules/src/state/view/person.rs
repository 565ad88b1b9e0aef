//! What an officer knows of his own person and command.

use crate::model::{clock::Turn, forces::Force, ids::ForceId};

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
