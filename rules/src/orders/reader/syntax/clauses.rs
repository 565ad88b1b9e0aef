//! A sentence as clauses. A segment with no verb of its own goes with the clause before it, or leads up to the next.

use std::ops::Range;

pub use super::segments::Link;
use super::{
    segments::{Segment, segments},
    terms::{Role, Sense, Term},
};
use crate::orders::reader::lexicon::{Form, Prep, Sub, Word};

pub struct Clause<'t> {
    pub link: Link,
    /// For a condition: it governs what follows, and not what went before.
    pub is_leading: bool,
    pub is_a_sequel: bool,
    /// "Be ready to".
    pub is_in_readiness: bool,
    pub lead: Vec<&'t Term>,
    pub head: Option<&'t Term>,
    pub rest: Vec<&'t Term>,
}

impl<'t> Clause<'t> {
    fn of(segment: &Segment, terms: &'t [Term]) -> Self {
        let Range { start, end } = segment.terms;
        let cut = segment.head.unwrap_or(end);
        let link = match segment.link {
            // "The house being carried, ...".
            Link::Opens | Link::Then if segment.head.is_some_and(|head| terms[head].is(Word::Being)) => {
                Link::Sub(Sub::When)
            }
            link => link,
        };
        Self {
            link,
            is_leading: !matches!(segment.outer, Link::Comma | Link::Sub(_)),
            is_a_sequel: [link, segment.outer].contains(&Link::Then),
            is_in_readiness: false,
            lead: terms[start..cut].iter().collect(),
            head: segment.head.map(|head| &terms[head]),
            rest: terms[(cut + 1).min(end)..end].iter().collect(),
        }
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = &'t Term> + Clone + '_ {
        self.lead.iter().copied().chain(self.head).chain(self.rest.iter().copied())
    }

    pub fn has(&self, word: Word) -> bool {
        self.terms().any(|term| term.is(word))
    }

    /// In bytes.
    pub fn span(&self) -> Range<usize> {
        let mut words = self.terms().filter(|term| !term.is(Word::Comma));
        // "General:" is no part of what follows it.
        let opening = words.clone().find(|term| !term.is(Word::Courtesy));
        let first = opening.or_else(|| words.clone().next()).map_or(0..0, |term| term.span.clone());
        first.start..words.next_back().map_or(first.end, |term| term.span.end)
    }

    fn is_main(&self) -> bool {
        !matches!(self.link, Link::Sub(_) | Link::Aside | Link::Participle)
    }

    fn ends_in_readiness(&self) -> bool {
        self.terms()
            .rfind(|term| !term.is_idle() && !term.is(Word::Comma))
            .is_some_and(|last| last.is(Word::Ready))
    }
}

pub fn clauses(terms: &[Term]) -> Vec<Clause<'_>> {
    let (segments, mut all) = (segments(terms), Vec::<Clause<'_>>::new());
    // The words so far of a clause whose verb is yet to come, and the place of the last that had one.
    let (mut waiting, mut main, mut end): (Option<Clause<'_>>, Option<usize>, usize) = (None, None, 0);
    for (place, segment) in segments.iter().enumerate() {
        let (next, mut clause) = (segments.get(place + 1), Clause::of(segment, terms));
        let with_its_link = &terms[std::mem::replace(&mut end, segment.terms.end)..segment.terms.end];
        if let Some(last) = all.last_mut().filter(|last| goes_on(last, segment, terms, waiting.is_some())) {
            last.rest.extend(with_its_link);
        } else if !(clause.is_main()
            || clause.link == Link::Participle && waiting.is_some() && main.is_none())
        {
            let has_a_clause_next = next.is_some_and(|next| {
                next.link == Link::Comma || next.link == Link::Infinitive && next.has_a_comma
            });
            clause.is_leading |= main.is_none()
                || waiting.is_some()
                || segment.outer == Link::Comma && has_a_clause_next && segment.head.is_some();
            // Its own first word belongs to what the writer is shown.
            clause.lead.splice(
                ..0,
                with_its_link.iter().filter(|term| {
                    term.span.start < terms[segment.terms.start.min(terms.len() - 1)].span.start
                        && !term.is(Word::Comma)
                }),
            );
            all.push(clause);
        } else if segment.head.is_some() && clause.link != Link::Participle {
            let before = waiting.as_ref().or(main.and_then(|main| all.get(main)));
            let is_ready = segment.link == Link::Infinitive && before.is_some_and(Clause::ends_in_readiness);
            if let Some(mut first) = waiting.take() {
                first.lead.extend(with_its_link.iter().take(with_its_link.len() - clause.rest.len() - 1));
                clause = Clause {
                    link: first.link,
                    is_a_sequel: first.is_a_sequel || clause.is_a_sequel,
                    lead: first.lead,
                    ..clause
                };
            }
            main = Some(all.len());
            all.push(Clause { is_in_readiness: is_ready, ..clause });
        } else if let Some(first) = &mut waiting {
            first.lead.extend(with_its_link);
        } else if let Some(owner) =
            owner(&all, main, segment, terms).filter(|_| !leads_up(segment, next, terms))
        {
            all[owner].rest.extend(with_its_link);
        } else if clause.link == Link::Then
            && next.is_some_and(|next| next.link != Link::Comma && next.link != Link::Infinitive)
            && has_a_place(&clause)
        {
            main = Some(all.len());
            all.push(clause);
        } else {
            waiting = Some(clause);
        }
    }
    if let Some(last) =
        waiting.filter(|last| !last.terms().all(|term| term.is_idle() || term.is(Word::Comma)))
    {
        // "Not until dark" and the like come after the words that they limit.
        let place =
            all.iter().position(|clause| clause.span().start > last.span().start).unwrap_or(all.len());
        all.iter_mut().skip(place).for_each(|later| later.is_leading = false);
        all.insert(place, last);
    }
    all
}

fn has_a_place(clause: &Clause<'_>) -> bool {
    clause.terms().any(|term| matches!(term.sense, Sense::Place(_) | Sense::Word(Word::Compass(_))))
}

/// Whether a segment is more of the condition or the remark before it.
fn goes_on(last: &Clause<'_>, segment: &Segment, terms: &[Term], is_one_waiting: bool) -> bool {
    let own = &terms[segment.terms.clone()];
    let head = segment.head.map(|head| &terms[head]);
    let names_another =
        own.iter().take(segment.head.map_or(0, |head| head - segment.terms.start)).any(|term| {
            matches!(term.sense, Sense::Force(Role::Other, _) | Sense::Word(Word::Enemy | Word::The))
        });
    let is_a_statement =
        head.is_some_and(|head| names_another || !matches!(head.verb(), Some((_, Form::Base))));
    let is_inside = last.is_leading && matches!(last.link, Link::Sub(_)) && !segment.has_a_comma;
    // "If pressed, Rains and Ector are to retire".
    let is_after_the_one_waiting = terms[..segment.terms.start]
        .iter()
        .rev()
        .nth(1)
        .is_some_and(|before| before.span.start >= last.span().end);
    let starts_a_manner = own
        .first()
        .is_some_and(|first| matches!(first.word(), Some(Word::How(_) | Word::Ready | Word::Facing)));
    match segment.link {
        _ if last.is_main() => false,
        Link::Infinitive => {
            !(segment.has_a_comma && (is_one_waiting || last.is_leading)) && !last.ends_in_readiness()
        }
        Link::That | Link::Participle => !segment.has_a_comma,
        Link::And | Link::Or if is_one_waiting && last.is_leading && is_after_the_one_waiting => false,
        Link::And | Link::Or => {
            // "Where a guide will meet you and lead you on".
            let is_foretold = last.link == Link::Aside && last.has(Word::Will) && !segment.has_a_comma;
            is_inside
                || is_foretold
                || is_a_statement
                || head.is_none() && !starts_a_manner && !segment.has_a_comma
        }
        _ => false,
    }
}

/// The clause that words with no verb would add to.
fn owner(all: &[Clause<'_>], main: Option<usize>, segment: &Segment, terms: &[Term]) -> Option<usize> {
    let first = terms[segment.terms.clone()].iter().find(|term| !term.is_idle());
    let is_a_manner = first.is_some_and(|first| {
        matches!(
            first.word(),
            Some(Word::How(_) | Word::Not | Word::Only | Word::Facing | Word::NoSkirmishers)
        )
    });
    let last = all.last().filter(|last| !(last.is_leading && matches!(last.link, Link::Sub(_))))?;
    let is_joined = matches!(segment.link, Link::Comma | Link::And | Link::Or | Link::That)
        || segment.link == Link::But && is_a_manner;
    let is_for_the_step = is_a_manner
        || first
            .is_some_and(|first| matches!(first.prep(), Some(Prep::To | Prep::By | Prep::Via | Prep::With)));
    if last.is_main() || is_for_the_step { main } else { Some(all.len() - 1) }.filter(|_| is_joined)
}

/// Whether words with no verb begin the next clause: "and at seven, attack".
fn leads_up(segment: &Segment, next: Option<&Segment>, terms: &[Term]) -> bool {
    let own = &terms[segment.terms.clone()];
    let is_bidding =
        own.iter().any(|term| matches!(term.word(), Some(Word::Ready | Word::Bids | Word::Will)));
    let Some(next) = next else { return false };
    let opens_with = |segment: &Segment| terms[segment.terms.clone()].iter().find(|term| !term.is_idle());
    let is_its_subject =
        opens_with(next).is_some_and(|first| matches!(first.word(), Some(Word::Will | Word::Should)));
    let is_a_circumstance = opens_with(segment).is_none_or(|first| {
        first.prep().is_some()
            || matches!(first.word(), Some(Word::Hinge | Word::Tomorrow(_) | Word::Today(_) | Word::State(_)))
    });
    let has_a_time = own
        .iter()
        .any(|term| matches!(term.sense, Sense::Time(_) | Sense::Word(Word::Hinge | Word::State(_))));
    match next.link {
        Link::Infinitive | Link::Sub(_) | Link::That => is_bidding,
        Link::Comma => {
            next.head.is_some()
                && (is_its_subject
                    || is_a_circumstance && (segment.link == Link::And || has_a_time)
                    || is_bidding)
        }
        Link::And => {
            let is_a_part = |term: &Term| matches!(term.sense, Sense::Force(Role::Part, _));
            segment.has_a_comma
                && opens_with(segment).is_some_and(is_a_part)
                && opens_with(next).is_some_and(is_a_part)
                && next.head.is_some()
        }
        _ => false,
    }
}
