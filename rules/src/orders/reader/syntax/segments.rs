//! A sentence, cut at each word that may begin a clause.

use std::ops::Range;

use super::terms::{Role, Sense, Term};
use crate::orders::reader::lexicon::{Act, Form, Prep, State, Sub, Word};

/// How a clause is joined to what comes before. Of several such words together, the last of these counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Opens,
    Comma,
    And,
    That,
    Or,
    But,
    So,
    Meanwhile,
    Then,
    First,
    /// "To", before a verb.
    Infinitive,
    Participle,
    Aside,
    Sub(Sub),
}

pub struct Segment {
    pub link: Link,
    /// What the words before its link would have made of it.
    pub outer: Link,
    pub has_a_comma: bool,
    pub terms: Range<usize>,
    /// Its verb, or whatever else makes a statement of it.
    pub head: Option<usize>,
}

impl Link {
    fn weight(self) -> u8 {
        match self {
            Self::Comma => 0,
            Self::And => 1,
            Self::Opens => 2,
            Self::That | Self::Or => 3,
            Self::But | Self::So => 4,
            Self::Meanwhile | Self::Then | Self::First => 5,
            Self::Infinitive | Self::Participle => 6,
            Self::Aside | Self::Sub(_) => 7,
        }
    }
}

impl Segment {
    fn new(link: Link, start: usize) -> Self {
        Self { link, outer: link, has_a_comma: link == Link::Comma, terms: start..start, head: None }
    }

    fn join(&mut self, link: Link) {
        self.has_a_comma |= link == Link::Comma;
        if link.weight() >= self.link.weight() {
            (self.outer, self.link) = (if self.link.weight() < 6 { self.link } else { self.outer }, link);
        }
    }
}

pub fn segments(terms: &[Term]) -> Vec<Segment> {
    let (mut all, mut open) = (Vec::new(), Segment::new(Link::Opens, 0));
    let mut is_empty = true;
    for (at, term) in terms.iter().enumerate() {
        if let Some((link, is_kept)) = link_at(terms, at, &open, is_empty) {
            if is_empty {
                open.join(link);
            } else {
                all.push(std::mem::replace(&mut open, Segment::new(link, at)));
            }
            let start = at + usize::from(!is_kept);
            (open.terms, is_empty) = (start..start, true);
            if !is_kept {
                continue;
            }
        }
        if is_a_head(terms, at, open.link) {
            match open.head.and_then(|head| fresh_start(terms, &open, head, at)) {
                Some(start) => {
                    let link =
                        if matches!(open.link, Link::Sub(_) | Link::Aside) { Link::Comma } else { Link::And };
                    open.terms.end = start;
                    all.push(std::mem::replace(
                        &mut open,
                        Segment { head: Some(at), ..Segment::new(link, start) },
                    ));
                }
                None => open.head = open.head.or(Some(at)),
            }
        }
        open.terms.end = at + 1;
        is_empty &= term.is(Word::Filler);
    }
    all.extend((!open.terms.is_empty()).then_some(open));
    all
}

/// The next few terms that matter.
fn after(terms: &[Term], at: usize) -> impl Iterator<Item = &Term> {
    terms[at + 1..].iter().take(8).filter(|term| !term.is_idle())
}

/// With whether the term is also a part of the new segment.
fn link_at(terms: &[Term], at: usize, open: &Segment, is_empty: bool) -> Option<(Link, bool)> {
    let next = after(terms, at).next();
    let next_verb = next.and_then(Term::verb);
    let before = at.checked_sub(1).map(|before| &terms[before]);
    let link = match terms[at].sense {
        Sense::Word(Word::Comma) => Link::Comma,
        Sense::Word(Word::And) => Link::And,
        Sense::Word(Word::Or) => Link::Or,
        Sense::Word(Word::But) => Link::But,
        Sense::Word(Word::So) => Link::So,
        Sense::Word(Word::Then) => Link::Then,
        Sense::Word(Word::First) => Link::First,
        Sense::Word(Word::Meanwhile) if next.is_some() => Link::Meanwhile,
        Sense::Word(Word::That)
            if next.is_some_and(is_a_subject) || next.is_some_and(|next| next.is(Word::The)) =>
        {
            Link::That
        }
        Sense::Word(Word::That) if next.is_some_and(|next| next.is(Word::Is) || next.is(Word::May)) => {
            Link::Aside
        }
        Sense::Word(Word::Where | Word::Sub(Sub::When)) if is_a_sequel(terms, at) => Link::Then,
        Sense::Word(Word::Aside | Word::Where) => Link::Aside,
        Sense::Word(Word::Sub(Sub::While))
            if after(terms, at).find(|next| !next.is(Word::Your)).is_some_and(is_of_his_command) =>
        {
            Link::Meanwhile
        }
        Sense::Word(Word::Sub(sub)) => Link::Sub(sub),
        Sense::Word(Word::Should)
            if is_empty
                && next_verb.is_none()
                && next.is_some_and(|next| {
                    !next.is(Word::Not) && !next.is(Word::Ready) && !next.is(Word::Be)
                }) =>
        {
            Link::Sub(Sub::If)
        }
        Sense::Word(Word::Should) if next.is_some_and(|next| is_a_subject(next) || next.is(Word::The)) => {
            Link::Sub(Sub::If)
        }
        Sense::Word(Word::Prep(Prep::On))
            if matches!(next_verb, Some((Act::Reach | Act::Take | Act::Strike | Act::Cross, Form::Ing))) =>
        {
            Link::Sub(Sub::When)
        }
        Sense::Word(Word::Prep(Prep::To)) if next_verb.is_some_and(|(_, form)| form == Form::Base) => {
            Link::Infinitive
        }
        Sense::Word(Word::Purpose) if next_verb.is_some() => Link::Infinitive,
        Sense::Word(Word::Purpose) => Link::Aside,
        Sense::Verb(_, Form::Ing) if !is_empty || matches!(open.link, Link::Comma | Link::And) => {
            let is_progressive =
                before.is_some_and(|before| matches!(before.word(), Some(Word::Is | Word::Be | Word::Bids)));
            let is_an_adjective =
                before.is_some_and(|before| is_a_determiner(before) || before.prep().is_some());
            return (!is_progressive && !is_an_adjective && !matches!(open.link, Link::Sub(_)))
                .then_some((Link::Participle, true));
        }
        _ => return None,
    };
    // "In order to", where "to" comes next.
    Some((
        if terms[at].is(Word::Purpose) && next.is_some_and(|next| next.is(Word::Prep(Prep::To))) {
            Link::Comma
        } else {
            link
        },
        false,
    ))
}

/// ", where he will halt", or ", when you will retire".
fn is_a_sequel(terms: &[Term], at: usize) -> bool {
    let mut next = after(terms, at);
    let is_a_pronoun =
        next.next().is_some_and(|one| matches!(one.word(), Some(Word::You | Word::He | Word::It)));
    at > 0
        && is_a_pronoun
        && next.next().is_some_and(|one| one.is(Word::Will))
        && next.next().is_some_and(|one| one.verb().is_some())
}

fn is_a_subject(term: &Term) -> bool {
    matches!(term.sense, Sense::Force(..))
        || matches!(
            term.word(),
            Some(
                Word::You | Word::I | Word::We | Word::He | Word::It | Word::Enemy | Word::Rest | Word::Your
            )
        )
}

fn is_of_his_command(term: &Term) -> bool {
    matches!(
        term.sense,
        Sense::Force(Role::Part, _)
            | Sense::Number(_)
            | Sense::Word(Word::Rest | Word::Unit(_) | Word::Arm(_))
    )
}

fn is_a_determiner(term: &Term) -> bool {
    term.is_possessive
        || matches!(
            term.word(),
            Some(Word::The | Word::A | Word::Any | Word::Your | Word::His | Word::My | Word::That)
        )
}

/// "The attack", "his first advance" and "support is coming" have no verbs in them.
pub fn is_a_noun(terms: &[Term], at: usize) -> bool {
    let mut before = terms[..at].iter().rev().take(3);
    let next = terms.get(at + 1).and_then(Term::word);
    let adjectives =
        before.clone().take_while(|term| term.sense == Sense::Unknown && !term.is_an_adverb).count();
    let governor = before.nth(adjectives.min(2));
    let is_led = |term: &Term| {
        is_a_determiner(term) && !term.is(Word::That)
            || term.prep().is_some_and(|prep| prep != Prep::To)
                && adjectives == 0
                && term.prep() != Some(Prep::Up)
    };
    governor.is_some_and(is_led)
        || terms[at].is_one_word && matches!(next, Some(Word::Is | Word::Will | Word::Prep(Prep::Of)))
}

fn is_a_head(terms: &[Term], at: usize, link: Link) -> bool {
    match terms[at].sense {
        Sense::Verb(_, Form::Ing) => {
            matches!(link, Link::Participle | Link::Sub(_) | Link::Infinitive)
                || at > 0 && terms[at - 1].is(Word::Bids)
        }
        Sense::Verb(..) => !is_a_noun(terms, at),
        // "Will be held" is headed by its verb, and "have Rains attack" by his.
        Sense::Word(Word::Be) => {
            !after(terms, at).next().is_some_and(|next| matches!(next.verb(), Some((_, Form::Past))))
        }
        Sense::Word(Word::Is) => !is_a_bidding_have(terms, at),
        Sense::Word(Word::Says | Word::Being | Word::Idiom | Word::DoSo | Word::Void) => true,
        Sense::Unknown => !matches!(link, Link::Sub(_)) && is_an_unknown_verb(terms, at),
        Sense::Word(Word::State(state)) => {
            matches!(link, Link::Sub(_)) && !matches!(state, State::Daylight | State::Dark)
                || state == State::Sees
        }
        _ => false,
    }
}

/// By its place alone: "do not dawdle", "you will entrain", "and spike the guns".
fn is_an_unknown_verb(terms: &[Term], at: usize) -> bool {
    let (term, next) = (&terms[at], after(terms, at).next());
    let before = terms[..at].iter().rev().take(4).find(|before| !before.is_idle());
    let has_an_object = next.is_some_and(|next| {
        matches!(
            next.word(),
            Some(Word::The | Word::A | Word::Any | Word::Your | Word::His | Word::Him | Word::It)
        )
    });
    let is_followed_by_a_verb = next.is_some_and(|next| next.verb().is_some() || next.is(Word::Be));
    match before.map(|before| (before.word(), before.forbids)) {
        _ if term.is_idle() || term.looks_like_a_name || is_followed_by_a_verb => false,
        Some((Some(Word::Not), forbids)) => forbids,
        Some((Some(Word::Will), _)) => true,
        None | Some((Some(Word::And | Word::Comma | Word::Then | Word::But), _)) => {
            has_an_object && !term.ends_in_s
        }
        _ => false,
    }
}

/// It opens its clause, and troops come next.
fn is_a_bidding_have(terms: &[Term], at: usize) -> bool {
    let opens = terms[..at].iter().rev().take(4).find(|term| !term.is_idle()).is_none_or(|before| {
        matches!(before.word(), Some(Word::Comma | Word::And | Word::Then | Word::But | Word::Will))
    });
    let next = after(terms, at).find(|next| !is_a_determiner(next) || matches!(next.sense, Sense::Force(..)));
    opens && next.is_some_and(|next| is_of_his_command(next) || next.is(Word::Troops))
}

/// Where a second clause begins with no word to mark it: "if pressed fall back".
fn fresh_start(terms: &[Term], open: &Segment, head: usize, at: usize) -> Option<usize> {
    matches!(terms[at].verb(), Some((_, Form::Base))).then_some(())?;
    let is_of_its_lead = |term: &&Term| {
        term.is_idle()
            || matches!(term.sense, Sense::Force(Role::Reader, _))
            || matches!(
                term.word(),
                Some(Word::You | Word::Will | Word::Should | Word::May | Word::Not | Word::Bids)
            )
    };
    let lead = terms[head + 1..at].iter().rev().take(6).take_while(is_of_its_lead).count();
    let (start, before) = (at - lead, &terms[at - lead - 1]);
    // "When the road is clear".
    (!before.is(Word::Is) && !before.is(Word::Be)).then_some(())?;
    let has_a_modal = terms[start..at]
        .iter()
        .any(|term| matches!(term.word(), Some(Word::Will | Word::Should | Word::May)));
    let has_its_own_subject =
        terms[start..at].iter().any(|term| term.is(Word::You) || matches!(term.sense, Sense::Force(..)));
    if has_a_modal && !has_its_own_subject {
        let is_a_subject = is_a_subject(before) && matches!(open.link, Link::Sub(_)) && start - 1 > head;
        return is_a_subject.then_some(start - 1);
    }
    // "When you see the enemy retire, pursue him".
    let is_seen_doing_it = terms[head].is(Word::State(State::Sees))
        && (is_a_subject(before) || before.is(Word::Him))
        && after(terms, at).any(|later| later.is(Word::Comma) || later.verb().is_some());
    let is_an_order =
        matches!(terms[head].verb(), Some((Act::Move | Act::Advance, Form::Base))) && head + 1 == start;
    (matches!(open.link, Link::Sub(_)) && !is_seen_doing_it
        || is_an_order
        || has_a_modal && open.link == Link::Aside)
        .then_some(start)
}
