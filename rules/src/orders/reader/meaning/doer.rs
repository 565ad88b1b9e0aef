//! Who is to do what a clause says: the reader's command, a part of it, or somebody else, in which case it is news.

use super::reading::{Doer, Reading};
use crate::{
    model::{
        forces::{Arm, Level},
        intent::{StepFault, Who},
    },
    orders::reader::{
        doubt::Reason,
        lexicon::{Prep, State, Word},
        syntax::terms::{Role, Sense, Term},
    },
};

/// It can stand between a word and the noun that the word governs.
fn is_an_attribute(term: &Term) -> bool {
    term.is_idle()
        || matches!(term.sense, Sense::Unknown | Sense::Number(_) | Sense::Ordinal(_))
        || matches!(
            term.word(),
            Some(
                Word::The
                    | Word::A
                    | Word::Any
                    | Word::Your
                    | Word::His
                    | Word::My
                    | Word::That
                    | Word::Hand(_)
            )
        )
}

impl Reading<'_> {
    /// The last noun before the verb that no preposition governs. None, if there is no such noun.
    pub fn subject(&mut self, lead: &[&Term]) -> Option<Doer> {
        let (mut subject, mut is_governed, mut at) = (None, false, 0);
        while let Some(&term) = lead.get(at) {
            let (length, found) = match self.troops(&lead[at..]) {
                Some((length, doer)) => (length, Some(doer)),
                None => (1, self.pronoun(term, &lead[at + 1..])),
            };
            let is_another_noun = matches!(
                term.sense,
                Sense::Place(_) | Sense::Word(Word::Feature(_) | Word::State(State::Orders))
            );
            match found {
                Some(doer) if !is_governed => {
                    self.antecedents.is_in_the_third_person |=
                        matches!(term.sense, Sense::Force(Role::Reader, _));
                    subject = Some(doer);
                }
                // Somebody who is not of his side.
                None if term.sense == Sense::Unknown
                    && term.looks_like_a_name
                    && !is_governed
                    && !lead.get(at + 1).is_some_and(|next| next.is(Word::Comma))
                    && subject.is_none() =>
                {
                    subject = Some(Doer::Other)
                }
                None if is_another_noun && !is_governed => subject = Some(Doer::Other),
                // "I wish you to", "I think it would be well to".
                None if term.is(Word::Bids) => subject = None,
                _ => {}
            }
            let ends_a_phrase = !is_an_attribute(term) && !term.is(Word::And) || length > 1;
            is_governed = term.prep().is_some_and(|prep| {
                prep != Prep::For || !lead[..at].iter().any(|before| before.is(Word::Bids))
            }) || is_governed && (!ends_a_phrase || term.is_possessive);
            at += length;
        }
        subject
    }

    fn pronoun(&self, term: &Term, after: &[&Term]) -> Option<Doer> {
        let next = after.iter().find(|next| !next.is_idle());
        match term.word()? {
            Word::You | Word::Rest => Some(Doer::Whole),
            Word::He | Word::Him => Some(self.antecedents.subject.clone()),
            Word::It if next.is_some_and(|next| next.is(Word::Will)) => {
                Some(self.antecedents.subject.clone())
            }
            Word::We
                if next.is_some_and(|next| {
                    ["must", "are"].iter().any(|word| self.prose[next.span.clone()].starts_with(word))
                }) =>
            {
                Some(Doer::Whole)
            }
            Word::I | Word::We | Word::Me | Word::Enemy | Word::My => Some(Doer::Other),
            _ => None,
        }
    }

    /// Troops that some terms begin by naming, and how many terms that takes.
    pub fn troops(&self, terms: &[&Term]) -> Option<(usize, Doer)> {
        if let [the, part, ..] = terms
            && (the.is(Word::The) || the.is(Word::Your))
            && matches!(part.sense, Sense::Force(Role::Part, _))
        {
            return self.troops(&terms[1..]).map(|(length, doer)| (length + 1, doer));
        } else if let Sense::Force(role, _) = terms.first()?.sense {
            return Some(match role {
                Role::Reader => (1, Doer::Whole),
                Role::Writer | Role::Other => (1, Doer::Other),
                Role::Part => self.named_parts(terms),
            });
        }
        let is_within = |term: &&&Term| {
            is_an_attribute(term) && !term.is(Word::My)
                || term.is(Word::Prep(Prep::Of)) && terms[0].prep().is_none()
        };
        let attributes = terms.iter().take(6).take_while(is_within).count();
        let (noun, to) = (terms.get(attributes)?, self.reader.check.to);
        let count = terms[..attributes].iter().find_map(|term| match term.sense {
            Sense::Number(number) => Some(number.min(u8::MAX.into()) as u8),
            _ => None,
        });
        let is_another =
            |term: &&Term| ["our", "their"].contains(&&*self.prose[term.span.clone()].to_lowercase());
        let part = |who| {
            Doer::Part(
                self.reader.check.has(&who).then_some(who).ok_or(Reason::Refused(StepFault::NoSuchPart)),
            )
        };
        let doer = match noun.word()? {
            Word::Troops | Word::Unit(_) | Word::Arm(_) | Word::Detachment | Word::Scouts
                if terms[..attributes].iter().any(is_another) =>
            {
                Doer::Other
            }
            Word::Unit(level) if level >= to.level => {
                if count.is_some() && level > to.level {
                    Doer::Other
                } else {
                    Doer::Whole
                }
            }
            Word::Unit(_) if noun.ends_in_s && count.is_none() => Doer::Whole,
            Word::Unit(level) => part(Who::SoMany { count: count.unwrap_or(1), level }),
            Word::Arm(arm)
                if to.arm == Some(arm) || arm == Arm::Artillery && to.arm == Some(Arm::HorseArtillery) =>
            {
                Doer::Whole
            }
            Word::Arm(Arm::Cavalry) if self.is_all_cavalry() => Doer::Whole,
            Word::Arm(Arm::Cavalry) => part(Who::Cavalry),
            Word::Arm(Arm::Artillery) => part(Who::Guns),
            Word::Arm(Arm::Wagons) => part(Who::Wagons),
            Word::Detachment | Word::Scouts => self.detachment().map_or(Doer::Whole, part),
            Word::Troops | Word::Arm(_) | Word::Rest => Doer::Whole,
            _ => return None,
        };
        Some((attributes + 1, doer))
    }

    /// The least that the reader could send off.
    pub fn detachment(&self) -> Option<Who> {
        let levels =
            [Level::Unit, Level::Brigade].into_iter().filter(|&level| level < self.reader.check.to.level);
        levels.map(|level| Who::SoMany { count: 1, level }).find(|who| self.reader.check.has(who))
    }

    fn is_all_cavalry(&self) -> bool {
        let check = self.reader.check;
        !check.view.friends.iter().any(|part| part.arm == Some(Arm::Infantry) && check.is_under_him(part))
    }

    /// "Rains, Ector and McNair".
    fn named_parts(&self, terms: &[&Term]) -> (usize, Doer) {
        let (mut parts, mut length) = (vec![self.force(terms[0])], 1);
        loop {
            let links = terms[length..]
                .iter()
                .take_while(|term| matches!(term.word(), Some(Word::And | Word::Comma | Word::The)))
                .count();
            match terms.get(length + links) {
                Some(next) if links > 0 && matches!(next.sense, Sense::Force(Role::Part, _)) => {
                    parts.push(self.force(next))
                }
                _ => {
                    return (length, Doer::Part(parts.into_iter().collect::<Result<_, _>>().map(Who::Parts)));
                }
            }
            length += links + 1;
        }
    }

    /// The troops that come straight after a verb, as in "send up a brigade". They are taken off the terms.
    pub fn object(&self, rest: &mut Vec<&Term>) -> Option<Doer> {
        let is_a_particle = |term: &&&Term| {
            term.is_idle()
                || matches!(term.word(), Some(Word::Ahead | Word::Back | Word::Prep(Prep::Up | Prep::Down)))
        };
        let start = rest.iter().take_while(is_a_particle).count();
        let (length, doer) = self.troops(&rest[start..])?;
        // "Hazen's left" is a place.
        let is_an_owner = rest
            .get(start + length)
            .is_some_and(|next| matches!(next.word(), Some(Word::Hand(_) | Word::Flank)))
            && rest[start + length - 1].is_possessive;
        (!is_an_owner).then_some(())?;
        let doer = match (doer, &rest[start].sense) {
            (Doer::Other, Sense::Force(..)) => {
                let (check, part) = (self.reader.check, self.prose[rest[start].span.clone()].to_owned());
                Doer::Part(Err(Reason::NotHisPart { officer: check.to.name.clone(), part }))
            }
            (Doer::Other, _) => return None,
            (doer, _) => doer,
        };
        rest.drain(start..start + length);
        Some(doer)
    }

    /// "With one brigade", or "with Rains". Guns that he takes with him are no part with a task of its own.
    pub fn instrument(&self, terms: &mut Vec<&Term>) -> Option<Doer> {
        let start = terms.iter().position(|term| term.is(Word::Prep(Prep::With)))? + 1;
        let skipped = terms[start..].iter().take_while(|term| term.is(Word::Only)).count();
        let (length, doer) = self.troops(&terms[start + skipped..])?;
        let is_a_doer =
            matches!(doer, Doer::Whole | Doer::Part(Ok(Who::Parts(_) | Who::SoMany { .. } | Who::Cavalry)));
        is_a_doer.then(|| terms.drain(start - 1..start + skipped + length)).map(|_| doer)
    }
}
