//! The sentences of an order, and how much of each can be trusted once a part is not understood.

use super::{
    clause::{Clause, Failure},
    context::Reader,
    reading::{Proposal, Reading},
};
use crate::{
    model::text,
    orders::reader::{
        doubt::Reason,
        lexicon::phrases::{AFTERTHOUGHTS, CONDITIONS, LEAD_INS, NEGATIONS, STATEMENTS},
        syntax::{
            cursor::Cursor,
            scope::{governs, has_a_verb},
            tokens::tokens,
        },
    },
};

const MOST_SENTENCES: usize = 80;
const MOST_CLAUSES: usize = 40;

impl Reader<'_> {
    pub fn read(&self, prose: &str) -> Proposal {
        let prose = text::tidy(prose);
        let tokens = tokens(&prose);
        let (mut words, mut reading) = (Cursor::new(&prose, &tokens), Reading::default());
        for _ in 0..MOST_SENTENCES {
            while words.take(".|;|?") {}
            self.sentence(&mut words, &mut reading);
        }
        if !words.typed().is_empty() {
            reading.admit(words, Reason::OrderTooLong);
        }
        reading.finish()
    }

    /// Reads up to and past the next stop.
    fn sentence(&self, words: &mut Cursor<'_>, reading: &mut Reading) {
        let whole = *words;
        let (mut clauses, mut failed) = (Vec::new(), None);
        while !words.is_at_a_stop() && failed.is_none() {
            let start = *words;
            match self.clause(words) {
                Ok(_) if clauses.len() >= MOST_CLAUSES => {
                    failed = Some((start, Failure::Step(Reason::SentenceTooLong)))
                }
                Ok(Clause::Nothing) => {}
                Ok(clause) => clauses.push((start.before(*words), clause)),
                Err(failure) => failed = Some((start, failure)),
            }
        }
        let Some((start, failure)) = failed else {
            if words.word() == "?" {
                reading.admit(whole.before(*words), Reason::Aside);
            } else {
                reading.keep(clauses, &self.check);
            }
            return words.skip(1);
        };

        let is_conditional = start.up_to(".|;|?").holds(CONDITIONS);
        let mut rest = start.up_to(if is_conditional { ".|?" } else { ".|;|?" });
        let is_negative = rest.holds(NEGATIONS);
        // "Do not attack, but hold", and "the ford is open, so move".
        let turn = rest.onward().skip(1).find(|here| {
            here.sees(if is_negative { "but" } else { ", so|and so|therefore" })
                && !here.sees(", so that|, so as")
        });
        let turn = turn.filter(|_| !is_conditional && matches!(failure, Failure::NoVerb));
        rest = turn.map_or(rest, |turn| rest.before(turn));
        *words = start;
        words.skip(rest.rest.len());

        // "Attack. Do this only if he weakens."
        if clauses.is_empty() && is_conditional && rest.sees(AFTERTHOUGHTS) {
            reading.take_back();
        }
        let is_ordered = |verb| {
            clauses
                .iter()
                .any(|(_, clause)| matches!(clause, Clause::Step { draft, .. } if draft.step.verb == verb))
        };
        if words.word() == "?" || !clauses.is_empty() && governs(rest, is_ordered) {
            reading.admit(
                whole.before(*words),
                if words.word() == "?" { Reason::Aside } else { Reason::Condition },
            );
            reading.has_a_gap |= !clauses.is_empty();
        } else {
            reading.keep(clauses, &self.check);
            let is_a_step = matches!(failure, Failure::Step(_))
                || !is_negative && !is_conditional && self.may_be_a_step(rest);
            // "If you are pressed:" governs what comes after it.
            reading.has_a_gap |= is_a_step
                || is_conditional
                    && !has_a_verb(rest)
                    && !rest.holds("is|are|was|were|has|have|good morning")
                || rest.holds("as follows|the following");
            let why = match failure {
                Failure::NoVerb if !has_a_verb(rest) && !is_a_step => Reason::Aside,
                _ if is_conditional && !rest.sees("the|i|we|he|they") => Reason::Condition,
                Failure::Step(why) | Failure::Leave(why) => why,
                Failure::NoVerb if is_negative => Reason::Negation,
                Failure::NoVerb if is_a_step => Reason::UnknownVerb,
                Failure::NoVerb => Reason::Aside,
            };
            reading.admit(rest, why);
            reading.has_a_gap |= words.word() == "."
                && is_conditional
                && rest.sees("if|when|should|once")
                && !has_a_verb(rest);
        }
        if !words.take(", so|and so|therefore") {
            words.skip(1);
        }
    }

    /// Unknown words that are not news, and name a place or a step, may be a march in other words.
    fn may_be_a_step(&self, words: Cursor<'_>) -> bool {
        let has_ground = |mut here: Cursor<'_>| {
            here.sees("then|await") || here.direction().is_some() || self.names.place(&mut here).is_some()
        };
        let mut start = words;
        while start.take(",|and|but") || start.take(LEAD_INS) {}
        !start.holds(STATEMENTS)
            && !start.sees("the|enemy|our|my|their")
            && start.first(40).onward().any(has_ground)
    }
}
