//! Fighting's part in a turn on either battlefield: players' own choices, and what witnesses are told.

use super::Play;
use crate::{
    battlefield::{
        bound::{Account, Bound},
        scenes,
    },
    state::sight::{Sight, Survey},
};

impl Play<'_> {
    /// On a moderator's battlefield the server fights nothing, but still rolls for what players choose to do in person.
    pub(super) fn officiate(&mut self) {
        let is_any_attached = || self.next.forces.iter().any(|force| force.officer.rides_with.is_some());
        if self.inputs.resolves.is_empty() && (self.rode.is_empty() || !is_any_attached()) {
            return;
        }
        let mut bound = Bound::new(self.start, &self.next, self.inputs, &[]);
        bound.take_resolves(self.inputs.resolves, |id| self.rode.contains(id));
        bound.ride_to_rally();
        self.take_account(bound);
    }

    pub(super) fn take_account(&mut self, bound: Bound<'_>) -> Account {
        let mut account = bound.finish(&mut self.next);
        self.log.append(&mut account.log);
        self.scenes.append(&mut account.scenes);
        self.write_reports(std::mem::take(&mut account.reports));
        for (piece, words) in std::mem::take(&mut account.notices) {
            let force = self.next.forces[piece].clone();
            if self.is_played(&force.id) {
                self.notify(&force, words);
            }
        }
        account
    }

    /// Each player learns of the fighting that he could see from where he ends the turn.
    pub(super) fn tell_witnesses(&mut self) {
        if self.scenes.is_empty() {
            return;
        }
        let (forces, map) = (&self.next.forces, self.inputs.map);
        let survey = Survey::new(forces, Sight::at(self.now, map, self.rules), |_| false);
        let players = forces.among(self.inputs.played);
        let told = players.filter_map(|player| {
            Some((player.clone(), scenes::witnessed(&self.scenes, player, &survey.prospect(player), map)?))
        });
        for (player, words) in told.collect::<Vec<_>>() {
            self.notify(&player, words);
        }
    }
}
