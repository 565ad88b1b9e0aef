//! One clause of a sentence: a step, parts to leave behind, or a ban on skirmishers.

use super::{context::Reader, draft::Draft};
use crate::{
    model::{forces::Arm, ids::ForceId, intent::Verb},
    orders::reader::{
        doubt::Reason,
        lexicon::{
            phrases::{BEHIND, LEAD_INS, LEAVE, MANNERS, NO_SKIRMISHERS, REASONS, SEQUELS},
            verbs::VERBS,
        },
        syntax::cursor::Cursor,
    },
    state::knowledge::Friend,
};

pub enum Clause {
    Step {
        draft: Box<Draft>,
        /// It begins "then", or the like.
        is_sequel: bool,
    },
    Leave(Vec<ForceId>),
    NoSkirmishers,
    /// Only a salutation or a signature.
    Nothing,
}

pub enum Failure {
    /// It does not begin as any step does.
    NoVerb,
    Step(Reason),
    Leave(Reason),
}

impl Reader<'_> {
    pub(super) fn clause(&self, words: &mut Cursor<'_>) -> Result<Clause, Failure> {
        let (mut is_sequel, mut at, mut is_addressed) = (false, None, false);
        loop {
            if words.sees("but first|and first") {
                return Err(Failure::Step(Reason::OutOfOrder));
            } else if words.take(SEQUELS) {
                is_sequel = true;
            } else if let Some(time) = words.attempt(|words| self.start(words).filter(|_| at.is_none())) {
                at = Some(time.map_err(Failure::Step)?);
            } else if !is_addressed && self.subject(words) {
                is_addressed = true;
            } else if !(words.take(LEAD_INS) || words.take(MANNERS) || words.take(",|and|but")) {
                break;
            }
        }
        if at.is_none() && words.is_at_a_stop() {
            return Ok(Clause::Nothing);
        }
        if words.take(NO_SKIRMISHERS) {
            return self.ended(words, Clause::NoSkirmishers).map_err(Failure::Leave);
        }
        if words.take(LEAVE) {
            let parts = self.parts(words).map_err(Failure::Leave)?;
            return self.ended(words, Clause::Leave(parts)).map_err(Failure::Leave);
        }
        let verb = words
            .choose(VERBS)
            .filter(|_| !words.sees("is|was|has|will|expected|of"))
            .ok_or(Failure::NoVerb)?;
        let mut draft = self.step(words, verb).map_err(Failure::Step)?;
        draft.step.at = draft.step.at.or(at);
        // The friend is supported wherever he is, so the place is only a remark.
        let is_remark = draft.step.verb == Verb::Support && words.sees("at|in|on|near");
        let clause = Clause::Step { draft: Box::new(draft), is_sequel };
        if is_remark { Ok(clause) } else { self.ended(words, clause).map_err(Failure::Step) }
    }

    /// A word that is left over could change the whole meaning, so the clause is not taken without it.
    fn ended(&self, words: &Cursor<'_>, clause: Clause) -> Result<Clause, Reason> {
        let mut ahead = *words;
        let is_deadline = ahead.take("by") && ahead.time(self.check.view.now.time).is_some();
        let is_signed = self
            .names
            .friend(&mut words.clone(), |_| false)
            .is_some_and(|friend| friend == Ok(&self.check.view.own));
        let ends = [",|and|but|then|thence", REASONS, LEAVE, NO_SKIRMISHERS];
        if words.is_at_a_stop() || is_deadline || is_signed || ends.iter().any(|phrases| words.sees(phrases))
        {
            return Ok(clause);
        }
        Err(Reason::LeftOver(words.up_to(",|.|;|?|and|then").typed()))
    }

    /// The reader by name or as "your brigade", or the writer's signature.
    fn subject(&self, words: &mut Cursor<'_>) -> bool {
        let subject = |words: &mut Cursor<'_>| {
            if self.his_command(words) {
                return words.need("will|shall|is to|are to|must");
            }
            let friend = self.names.friend(words, |friend| friend.id == self.check.to.id)?.ok()?;
            if friend.id == self.check.to.id {
                words.take("will|shall|is to|must");
                return Some(());
            }
            words.take(", commanding");
            (friend.id == self.check.view.own.id && words.is_at_a_stop()).then_some(())
        };
        words.attempt(subject).is_some()
    }

    fn parts(&self, words: &mut Cursor<'_>) -> Result<Vec<ForceId>, Reason> {
        let is_his = |part: &Friend| self.check.is_under_him(part);
        let mut parts = Vec::new();
        if words
            .take("your battery|your guns|your artillery|the battery|the guns|the artillery|your batteries")
        {
            parts.extend(self.check.view.friends.iter().filter(|part| {
                matches!(part.arm, Some(Arm::Artillery | Arm::HorseArtillery)) && is_his(part)
            }));
        } else if let Some(first) = self.names.friend(words, is_his) {
            parts.push(first?);
            while let Some(next) = words
                .attempt(|words| words.need("and|,|, and").and_then(|()| self.names.friend(words, is_his)))
            {
                parts.push(next?);
            }
        }
        words.take(BEHIND);
        let officer = self.check.to.name.clone();
        match parts.iter().find(|part| !is_his(part)) {
            Some(other) => Err(Reason::NotHisPart { officer, part: other.name.clone() }),
            None if parts.is_empty() => Err(Reason::UnknownPart { officer }),
            None => Ok(parts.into_iter().map(|part| part.id.clone()).collect()),
        }
    }
}
