//! What is seen as a turn opens on the built-in battlefield: by every force, and by each player's own officer.

use std::collections::BTreeSet;

use super::{
    board::Board,
    command,
    command::Command,
    field_reports::{News, Unwritten},
};
use crate::{
    model::{
        figures::Rules,
        forces::{Force, Level, Piece, Roster},
        ids::ForceId,
        map::Map,
    },
    state::{
        knowledge::{Friend, Sighting},
        sight::{Sight, Survey},
        world::World,
    },
};

impl World {
    /// Readies the first turn. An enemy who is in sight from the start is no news to anybody.
    pub fn take_the_field(&mut self, played: &BTreeSet<ForceId>, map: &Map, rules: &Rules) {
        self.look_out(played, map, rules);
        self.operations.startled.clear();
    }

    pub(crate) fn look_out(
        &mut self,
        played: &BTreeSet<ForceId>,
        map: &Map,
        rules: &Rules,
    ) -> Vec<Unwritten> {
        let is_troops = self.forces.which_are_troops();
        let survey = Survey::new(&self.forces, Sight::at(self.now, map, rules), |piece| is_troops[piece]);
        let in_sight: Vec<bool> = self
            .forces
            .iter()
            .map(|force| !force.position.off_map && survey.nearest_enemy(force).is_some())
            .collect();
        // Also for a seat that nobody holds, so that whoever takes it finds it up to date.
        for officer in self.forces.on_map().filter(|force| force.seat || played.contains(&force.id)) {
            let prospect = survey.field_of_view(officer);
            self.knowledge.miss(officer, self.now, |hex| prospect.includes(hex));
            for force in prospect.forces() {
                if force.side == officer.side {
                    self.knowledge.observe(&officer.id, Friend::seen(force, self.now));
                } else {
                    self.knowledge.observe_foe(&officer.id, Sighting::of(force, self.now));
                }
            }
        }
        for (force, sees) in self.forces.iter_mut().zip(in_sight) {
            force.position.enemy_in_sight = sees;
        }
        self.note_first_contacts(played, map, rules)
    }

    /// Each force that has come on the map, and whose commander has not come with it, reports for all that is under it.
    pub(crate) fn report_arrivals(
        &mut self,
        before: &Roster,
        played: &BTreeSet<ForceId>,
        map: &Map,
        rules: &Rules,
    ) -> Vec<Unwritten> {
        let has_come = |force: &Force| {
            !force.position.off_map && before.get(&force.id).is_none_or(|before| before.position.off_map)
        };
        let forces = &self.forces;
        let mut heads = forces
            .iter()
            .filter(|force| has_come(force) && !forces.superiors(force).take(1).any(has_come))
            .peekable();
        if heads.peek().is_none() {
            return Vec::new();
        }
        let board = Board::new(forces.clone(), self.now, map, rules);
        let report = |head: &Force| {
            let with_him = forces.iter().filter(|force| has_come(force) && forces.is_under(force, &head.id));
            let members: Vec<Piece> =
                std::iter::once(head).chain(with_him).filter_map(|force| forces.piece(&force.id)).collect();
            let command = Command { head: members[0], members, bodies: Vec::new() };
            Unwritten::of(&board, &command, None, News::Arrived, played, self.now)
        };
        heads.filter_map(report).collect()
    }

    /// A command that has not seen the enemy for some time reports him, and will roll for what it does.
    fn note_first_contacts(
        &mut self,
        played: &BTreeSet<ForceId>,
        map: &Map,
        rules: &Rules,
    ) -> Vec<Unwritten> {
        let mut reports = Vec::new();
        let (board, turn, operations) =
            (Board::new(self.forces.clone(), self.now, map, rules), self.now.turn, &mut self.operations);
        operations.last_contact.retain(|_, last| turn <= *last + u32::from(rules.field.forgets_after));
        // An automatic general would keep the news to himself, so it goes to a person if the side has one.
        let people = operations.people(played);
        for command in command::commands(&board, &mut operations.plans, played, turn) {
            let (head, members) =
                (&board[command.head], || command.members.iter().map(|&piece| &board[piece]));
            if !members().any(|force| force.position.enemy_in_sight) {
                continue;
            }
            let is_first = !members().any(|force| operations.last_contact.contains_key(&force.id));
            operations.last_contact.extend(
                members()
                    .filter(|force| force.level != Level::Unit || force.id == head.id)
                    .map(|force| (force.id.clone(), turn)),
            );
            if !is_first || people.contains(&head.id) || head.chain.escort {
                continue;
            }
            operations.startled.extend((!played.contains(&head.id)).then(|| head.id.clone()));
            let write_to =
                |readers| Unwritten::of(&board, &command, None, News::FirstSight, readers, self.now);
            let report = write_to(&people).or_else(|| write_to(played));
            let is_out_of_earshot = |report: &Unwritten| {
                self.forces.get(&report.to).is_some_and(|reader| {
                    reader.position.hex.distance(head.position.hex) > rules.sight.friends_within.into()
                })
            };
            reports.extend(report.filter(is_out_of_earshot));
        }
        reports
    }
}
