//! Letters reach their readers.

use super::Play;
use crate::{
    log::event::Happening,
    model::{clock::Moment, forces::Force, letter_kind::LetterKind},
    state::{
        dispatch::{Delivery, Letter},
        world::Riding,
    },
};

impl Play<'_> {
    /// Hands over all that is due now, and returns the dispatches that reached non-player forces.
    pub(super) fn take_arrivals(&mut self, spoken: Vec<Letter>) -> Vec<Letter> {
        let now = self.now;
        let mut letters = self.take_riders(|rider| rider.arrives().turn <= now.turn);
        letters.extend(spoken);
        letters.retain(|letter| {
            self.hand_over(letter, now) && !letter.is_reply() && !self.is_played(&letter.paper.to)
        });
        letters
    }

    /// A report holds what reaches a player as the new turn starts, so he is never slower than a
    /// non-player officer. Replies that left this turn from close at hand arrive here too.
    pub(super) fn deliver_to_players(&mut self) {
        let (now, next, played) = (self.now, self.next.now, self.inputs.played);
        // A dispatch that is late for a non-player force's rolls waits for the next turn's.
        let needs_no_roll =
            |rider: &Riding| rider.letter.is_reply() || played.contains(&rider.letter.paper.to);
        for letter in self.take_riders(|rider| rider.arrives().turn <= now.turn && needs_no_roll(rider)) {
            self.hand_over(&letter, now);
        }
        for letter in self
            .take_riders(|rider| rider.arrives().turn == next.turn && played.contains(&rider.letter.paper.to))
        {
            self.hand_over(&letter, next);
        }
    }

    fn take_riders(&mut self, is_due: impl Fn(&Riding) -> bool) -> Vec<Letter> {
        self.next.riding.extract_if(.., |rider| is_due(rider)).map(|rider| rider.letter).collect()
    }

    /// Whether there was anybody to take it.
    pub(super) fn hand_over(&mut self, letter: &Letter, at: Moment) -> bool {
        let forces = if at == self.now { &self.start.forces } else { &self.next.forces };
        let reader = forces.get(&letter.paper.to).filter(|reader| !reader.position.off_map);
        let Some((reader, writer)) = reader.zip(forces.get(&letter.paper.from)) else {
            self.record(letter.subject(), Happening::Undeliverable, None);
            return false;
        };
        // He had these words as they were spoken, perhaps before a rewind that has since moved the speaker.
        if self.already_heard.contains(&letter.paper.id) {
            return true;
        }
        self.next.knowledge.read(reader, writer, &letter.paper);
        for friend in &letter.friends {
            self.next.knowledge.observe(&reader.id, friend.clone());
        }
        for sighting in &letter.sees {
            self.next.knowledge.observe_foe(&reader.id, sighting.clone());
        }
        self.deliveries.push((Delivery::of(letter, at), Some(letter.identity.clone())));

        if self.is_played(&letter.paper.to) {
            if letter.paper.kind == LetterKind::Order {
                self.next.heard.push(letter.clone());
            }
            if letter.paper.wants_receipt {
                self.next.receipts_due.push(letter.clone());
            }
            let halts = letter.is_sighting && self.halts_play(&letter.paper.to);
            let arrived =
                if at == self.now { &mut self.report_arrived } else { &mut self.next.opening.report_arrived };
            *arrived |= halts;
        }
        true
    }

    /// Tells a player something that his own officer has found out.
    pub(super) fn notify(&mut self, force: &Force, text: String) {
        let earlier = self
            .deliveries
            .iter()
            .filter(|(delivery, identity)| identity.is_none() && delivery.reader == force.id);
        let id = self.inputs.dice.id(&format!("notice/{}/{}/{}", self.now.turn, force.id, earlier.count()));
        self.deliveries.push((Delivery::notice(id, &force.id, &force.name, self.now, text), None));
    }

    /// Sorted by what the reader can see, since the order of the rolls would betray precedence.
    pub(super) fn deliveries_in_reading_order(&mut self) -> Vec<Delivery> {
        self.deliveries.sort_by_cached_key(|(delivery, identity)| {
            let paper = &delivery.paper;
            (delivery.arrived, paper.sent, paper.from.clone(), identity.clone(), paper.kind)
        });
        self.deliveries.drain(..).map(|(delivery, _)| delivery).collect()
    }
}
