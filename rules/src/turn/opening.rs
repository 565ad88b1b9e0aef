//! While the armies are apart, several turns are played on one set of orders.

use std::collections::BTreeSet;

use super::Play;
use crate::{
    log::{
        event::Happening,
        roll::{Modifiers, RollName},
        ruling::Ruling,
        subject::Subject,
    },
    model::{
        forces::{Force, Personality},
        ids::{ForceId, SideId},
        text,
    },
    state::dispatch::{Kind, Origin},
};

impl Play<'_> {
    fn is_opening(&self) -> bool {
        self.start.is_opening(self.rules)
    }

    /// A non-player force that has come in sight of the enemy rolls for its reaction, and the first
    /// of its side reports. If that report is lost, the next force to see the enemy sends another.
    pub(super) fn react_to_first_sight(&mut self) {
        if !self.is_opening() || self.is_built_in() {
            return;
        }
        let forces = &self.start.forces;
        let reports = self.next.riding.iter().filter(|rider| rider.letter.is_sighting);
        let mut reported: BTreeSet<&SideId> =
            reports.filter_map(|rider| Some(&forces.get(&rider.letter.paper.from)?.side)).collect();
        for force in forces.on_map().filter(|force| force.position.enemy_in_sight) {
            if self.is_played(&force.id) || !self.next.opening.reacted.insert(force.id.clone()) {
                continue;
            }
            self.roll_reaction(force, None);
            if !self.report_arrived && reported.insert(&force.side) {
                self.report_sighting(force);
            }
        }
    }

    /// His temper counts only on the built-in battlefield.
    pub(super) fn roll_reaction(&mut self, force: &Force, temper: Option<Personality>) -> String {
        let rules = &self.rules.opening;
        let temper = temper.and_then(|temper| Some((temper, *rules.personality.get(&temper)?)));
        let modifiers = temper
            .into_iter()
            .fold(Modifiers::default(), |all, (name, value)| all.with(true, &name.to_string(), value));
        let cast = self.roller.cast_for(force, RollName::Reaction);
        let (reaction, roll) = self.roller.roll(cast, modifiers, |total| rules.reactions.read(total).clone());
        self.record(
            Subject::Force(force.id.clone()),
            Happening::Reaction { reaction: reaction.clone() },
            Some(roll),
        );
        reaction
    }

    fn report_sighting(&mut self, force: &Force) {
        let Some(player) = self.nearest_player(force, |player| player.side == force.side) else { return };
        let place = self
            .inputs
            .map
            .describe(force.position.hex)
            .unwrap_or_else(|| format!("to your {}", player.position.hex.bearing_to(force.position.hex)));
        let words = text::fill(&self.rules.wording.sighting, &[("place", &place)]);
        let report = self.make(force, player, Kind::Message, words, Origin::Sighting);
        self.send(report, [RollName::Courier(1)]);
    }

    /// What an automatic general sees or is told halts the opening turns only if nobody else plays.
    pub(super) fn halts_play(&self, player: &ForceId) -> bool {
        let generals = &self.next.operations.generals;
        !generals.contains_key(player) || generals.len() == self.inputs.played.len()
    }

    pub(super) fn halt_or_go_on(&mut self) {
        let mut players = self
            .inputs
            .played
            .iter()
            .filter(|id| self.halts_play(id))
            .filter_map(|id| self.next.forces.get(id));
        let halts = self.report_arrived
            || players.any(|player| {
                player.position.enemy_in_sight
                    || self.is_built_in() && self.next.knowledge.sees_a_foe(&player.id, self.next.now)
            })
            || self.next.operations.score.verdict.is_some()
            || self.inputs.rulings.has(&Ruling::Halt);
        let (is_opening, first) = (self.is_opening(), self.start.shown_turn());
        let has_turns_left = self.next.now.turn - first < self.rules.opening.turns.into();

        let opening = &mut self.next.opening;
        if self.start.opening.batch_from.is_some() {
            opening.middle_turns.push(self.now);
        } else {
            opening.middle_turns.clear();
        }
        opening.halted |= is_opening && halts;
        opening.batch_from = (is_opening && !halts && has_turns_left).then_some(first);
    }
}
