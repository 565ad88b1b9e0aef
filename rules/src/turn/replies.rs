//! Acknowledgements, queries and receipts ride back.

use super::Play;
use crate::{
    log::{event::Happening, roll::RollName, subject::Subject},
    model::{letter_kind::LetterKind, text},
    state::dispatch::{Letter, Paper},
};

impl Play<'_> {
    pub(super) fn send_replies(&mut self, arrivals: &[Letter], queried: &[Letter]) {
        for letter in arrivals {
            if letter.in_person {
                self.acknowledge_on_the_spot(letter);
            } else if !queried.contains(letter) {
                self.send_reply(letter, LetterKind::Acknowledgement, None);
            }
        }
        for order in queried {
            self.send_reply(order, LetterKind::Query, None);
        }
        self.send_receipts();
    }

    /// A receipt leaves in the first turn in which its reader could answer.
    fn send_receipts(&mut self) {
        if self.start.opening.batch_from.is_some() {
            return;
        }
        for letter in &self.start.receipts_due {
            self.next.receipts_due.retain(|due| due.dispatch != letter.dispatch);
            let answer = self
                .inputs
                .dispatches
                .iter()
                .find(|answer| answer.answers.as_ref() == Some(&letter.dispatch));
            let logged = self.log.len();
            self.send_reply(letter, LetterKind::Receipt, answer.map(|answer| answer.text.as_str()));

            // The answer has its own entry in the message file, which shows the ride that it shared.
            let ride = self.log[logged..].iter().find_map(|event| match event.what {
                Happening::Ride { distance, turns, fate, arrives, .. } => {
                    Some(Happening::Ride { step: RollName::Courier(1), distance, turns, fate, arrives })
                }
                _ => None,
            });
            if let Some((answer, ride)) = answer.zip(ride) {
                self.record(Subject::Dispatch(answer.id.clone()), ride, None);
            }
        }
    }

    fn send_reply(&mut self, to: &Letter, kind: LetterKind, answer: Option<&str>) {
        if let Some(reply) = self.reply(to, kind, answer) {
            self.send(reply, [RollName::Reply]);
        }
    }

    pub(super) fn acknowledge_on_the_spot(&mut self, words: &Letter) {
        if let Some(reply) = self.reply(words, LetterKind::Acknowledgement, None) {
            self.hand_over(&reply, self.now);
        }
    }

    /// The wording depends on nothing but the kind of reply, so it cannot tell how the order was taken.
    fn reply(&mut self, to: &Letter, kind: LetterKind, answer: Option<&str>) -> Option<Letter> {
        let writer = self.start.forces.get(&to.paper.to).filter(|writer| !writer.position.off_map)?;
        let on_the_spot = to.in_person && kind == LetterKind::Acknowledgement;
        let wording = &self.rules.wording;
        let pattern = match kind {
            LetterKind::Query => &wording.query,
            LetterKind::Receipt => &wording.receipt,
            _ if on_the_spot => &wording.spoken_acknowledgement,
            _ => &wording.acknowledgement,
        };
        let rewritten = self.inputs.rulings.reply_wording(&to.dispatch, kind).map(text::tidy);
        let words =
            rewritten.unwrap_or_else(|| text::fill(pattern, &[("time", &to.paper.sent.time.clock())]));
        self.record(to.subject(), Happening::Reply { reply: kind, text: words.clone(), on_the_spot }, None);

        let paper = Paper {
            id: self.inputs.dice.id(&to.identity.named(&kind.to_string())),
            kind,
            from: writer.id.clone(),
            from_name: writer.name.clone(),
            from_hex: Some(writer.position.hex),
            to: to.paper.from.clone(),
            to_name: to.paper.from_name.clone(),
            text: answer.map_or_else(|| words.clone(), |answer| format!("{words}\n\n{answer}")),
            sent: self.now,
            wants_receipt: false,
            in_reply_to: Some(to.dispatch.clone()),
            concerning: Some(text::beginning(&to.paper.text)),
        };
        let (dispatch, identity) = (to.dispatch.clone(), to.identity.clone());
        Some(Letter {
            dispatch,
            identity,
            written: to.written,
            in_person: on_the_spot,
            confirms: false,
            is_sighting: false,
            sees: Vec::new(),
            friends: Vec::new(),
            intent: None,
            paper,
        })
    }
}
