//! Letters reach their readers, who learn what is in them.

use std::collections::BTreeSet;

use crate::{
    combat::umpire::Setting,
    log::{event::Happening, turn_log::TurnLog},
    model::{
        clock::Moment,
        forces::{Force, Roster},
        ids::{DispatchId, ForceId},
        letter_kind::LetterKind,
    },
    state::{
        dispatch::{Delivery, Dispatch, Identity, Letter},
        memory::Unread,
        world::World,
    },
};

pub struct Deliveries<'a> {
    setting: Setting<'a>,
    /// As the turn opened.
    forces: &'a Roster,
    /// Words that a player had as they were spoken.
    already_heard: BTreeSet<&'a DispatchId>,
    /// A notice has no identity.
    made: Vec<(Delivery, Option<Identity>)>,
    report_arrived: bool,
}

impl<'a> Deliveries<'a> {
    pub(super) fn new(setting: Setting<'a>, start: &'a World, dispatches: &'a [Dispatch]) -> Self {
        Self {
            setting,
            forces: &start.forces,
            already_heard: dispatches.iter().filter(|dispatch| dispatch.heard).map(|said| &said.id).collect(),
            made: Vec::new(),
            report_arrived: start.opening.report_arrived,
        }
    }

    /// A report of the enemy has reached a player during this turn.
    pub fn has_reported_the_enemy(&self) -> bool {
        self.report_arrived
    }

    /// Whether there was anybody to take it.
    pub fn hand_over(&mut self, next: &mut World, log: &mut TurnLog, letter: &Letter, at: Moment) -> bool {
        let Setting { played, now, .. } = self.setting;
        let forces = if at == now { self.forces } else { &next.forces };
        let reader = forces.get(&letter.paper.to).filter(|reader| !reader.position.off_map);
        let Some((reader, writer)) = reader.zip(forces.get(&letter.paper.from)) else {
            log.record(letter.subject(), Happening::Undeliverable, None);
            return false;
        };
        // He had these words as they were spoken, perhaps before a rewind that has since moved the speaker.
        if self.already_heard.contains(&letter.paper.id) {
            return true;
        }
        if let Some(hex) = letter.paper.from_hex {
            next.knowledge.read(reader, writer, &letter.paper.from_name, hex, letter.paper.sent);
        }
        letter.encloses.show_to(reader, &mut next.knowledge);
        let delivery = Delivery::of(letter, at);
        let is_in_own_words = letter.encloses.gists.is_empty() && letter.paper.kind == LetterKind::Message;
        let general = next.operations.generals.get_mut(&reader.id);
        let is_for_a_general = general.is_some();
        if let Some(general) =
            general.filter(|_| matches!(letter.paper.kind, LetterKind::Message | LetterKind::Query))
        {
            general.tray.push(Unread { delivery: delivery.clone(), gists: letter.encloses.gists.clone() });
        }
        self.made.push((delivery, Some(letter.identity.clone())));

        if played.contains(&letter.paper.to) {
            if letter.paper.kind == LetterKind::Order || is_for_a_general && is_in_own_words {
                next.heard.push(letter.clone());
            }
            if letter.paper.wants_receipt {
                next.receipts_due.push(letter.clone());
            }
            let arrived = if at == now { &mut self.report_arrived } else { &mut next.opening.report_arrived };
            *arrived |= letter.is_sighting && next.operations.halts_play(&letter.paper.to, played);
        }
        true
    }

    /// Tells a player something that his own officer has found out.
    pub fn notify(&mut self, force: &Force, text: String) {
        let Setting { dice, now, .. } = self.setting;
        let earlier =
            self.made.iter().filter(|(delivery, identity)| identity.is_none() && delivery.reader == force.id);
        let id = dice.id(&format!("notice/{}/{}/{}", now.turn, force.id, earlier.count()));
        self.made.push((Delivery::notice(id, &force.id, &force.name, now, text), None));
    }

    /// Sorted by what the reader can see, since the order of the rolls would betray precedence.
    /// What was `captured` is read at the start of the `next` turn.
    pub(super) fn in_reading_order(self, captured: Vec<(Letter, ForceId)>, next: Moment) -> Vec<Delivery> {
        let captured = captured
            .into_iter()
            .map(|(letter, captor)| (Delivery::captured(&letter, captor, next), Some(letter.identity)));
        let mut all: Vec<_> = captured.chain(self.made).collect();
        all.sort_by_cached_key(|(delivery, identity)| {
            let paper = &delivery.paper;
            (delivery.arrived, paper.sent, paper.from.clone(), identity.clone(), paper.kind)
        });
        all.into_iter().map(|(delivery, _)| delivery).collect()
    }
}
