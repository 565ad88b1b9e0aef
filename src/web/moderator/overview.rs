//! What the moderator's pages ask of the game that lies before him.

use adjutant_rules::{
    model::{
        forces::Force,
        ids::{DispatchId, ForceId},
    },
    state::knowledge::Friend,
};

use crate::{
    app::{At, Overview, Role},
    web::page::Choice,
};

impl Overview {
    pub(super) fn path(&self) -> String {
        format!("/games/{}", self.heading.id)
    }

    pub(super) fn name(&self, force: &ForceId) -> String {
        self.start.world.forces.name(force)
    }

    /// What a change to the field would describe just now.
    pub(super) fn moment(&self) -> String {
        let turn = self.heading.now.turn;
        match self.at {
            At::Start => format!(
                "The turn is not closed, so what you enter corrects how things stand at the start of turn {turn}."
            ),
            At::End => {
                format!("What you enter describes the end of turn {turn}, and alters none of its rolls.")
            }
        }
    }

    /// Each side's name with its forces and their depths, in chain-of-command order.
    pub(super) fn sides(&self) -> Vec<(&str, Vec<(usize, &Force)>)> {
        let sides = self.start.battle.sides.iter();
        sides.map(|side| (side.name.as_str(), self.world().forces.of_side(&side.id))).collect()
    }

    pub(super) fn choices(&self, suits: impl Fn(&Force) -> bool) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (side, forces) in self.sides() {
            let forces = forces.into_iter().filter(|(_, force)| suits(force));
            choices.extend(forces.map(|(_, force)| {
                Choice::new(&force.id, Friend::seen(force, self.heading.now).label()).under(side)
            }));
        }
        choices
    }

    /// Whether a dispatch is some force's standing order, and he has not marked it finished.
    pub(super) fn is_unfinished(&self, dispatch: &DispatchId) -> bool {
        self.world()
            .orders
            .values()
            .flat_map(|book| &book.standing)
            .any(|order| order.letter.dispatch == *dispatch && !order.finished)
    }

    pub(super) fn side_choices(&self) -> Vec<Choice> {
        self.start.battle.sides.iter().map(|side| Choice::new(&side.id, &side.name)).collect()
    }

    pub(super) fn all_forces(&self) -> Vec<Choice> {
        self.choices(|_| true)
    }

    pub(super) fn unplayed_forces(&self) -> Vec<Choice> {
        self.choices(|force| self.seat(&force.id).is_none())
    }

    pub(super) fn has_observers(&self) -> bool {
        self.members.iter().any(|(role, _)| *role == Role::Observer)
    }

    pub(super) fn played_forces(&self) -> Vec<Choice> {
        self.choices(|force| self.seat(&force.id).is_some())
    }
}
