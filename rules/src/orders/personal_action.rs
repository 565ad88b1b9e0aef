//! What a player may choose to do in person in a fight.

use crate::{
    model::{figures::combat::CombatRules, ids::ForceId, personal_action::PersonalAction},
    state::view::View,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ActionFault {
    /// This and the next three are rules that the game does not use.
    NoAttaching,
    NoRallying,
    NoGestures,
    NoCharts,
    NotChief,
    OffMap,
    Wounded,
    NotHisTroops,
    AttachesAndLeaves,
}

impl PersonalAction {
    /// Whether he can reach the troops is left to the turn, since he may not know where they are.
    pub fn check(&self, view: &View, rules: &CombatRules) -> Result<(), ActionFault> {
        let Self { attach, leave, rally, gesture, lend_chart } = self;
        let goes_forward = attach.is_some() || gesture.is_some() || *rally;
        let is_his = |id: &ForceId| view.own_troops().any(|troops| troops.id == *id);
        let faults = [
            (attach.is_some() && !rules.leaders.in_use, ActionFault::NoAttaching),
            (*rally && !rules.bound.in_use, ActionFault::NoRallying),
            (gesture.is_some() && !rules.gestures.in_use, ActionFault::NoGestures),
            (lend_chart.is_some() && !rules.morale.in_use, ActionFault::NoCharts),
            (lend_chart.is_some() && !view.is_chief(), ActionFault::NotChief),
            (goes_forward && view.is_off_map, ActionFault::OffMap),
            (goes_forward && view.person.wounded_until.is_some(), ActionFault::Wounded),
            (!attach.iter().chain(gesture).all(is_his), ActionFault::NotHisTroops),
            (attach.is_some() && (*leave || *rally), ActionFault::AttachesAndLeaves),
        ];
        faults.into_iter().find(|(is_at_fault, _)| *is_at_fault).map_or(Ok(()), |(_, why)| Err(why))
    }
}
