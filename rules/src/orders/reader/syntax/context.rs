//! Terms whose sense depends on those around them.

use super::terms::{Role, Sense, Term};
use crate::orders::reader::lexicon::{Act, Form, Prep, Word};

pub fn in_context(mut terms: Vec<Term>, prose: &str) -> Vec<Term> {
    name_crossings(&mut terms);
    weigh_otherwise(&mut terms);
    weigh_before(&mut terms, prose);
    repeat_verbs(resolve_which(terms))
}

/// "Where the pike crosses the lane" and "where they cross" are places, and no clauses.
fn name_crossings(terms: &mut [Term]) {
    for start in 0..terms.len() {
        if !terms[start].is(Word::Where) {
            continue;
        }
        let next: Vec<usize> =
            (start + 1..terms.len()).take(7).filter(|&at| !terms[at].is(Word::The)).collect();
        let is_a_place = |at: usize| matches!(terms[at].sense, Sense::Place(_));
        let meets = |at: usize| matches!(terms[at].verb(), Some((Act::Cross | Act::Join, _)));
        let (verb, stands_for) = match next[..] {
            [one, verb, other, ..] if is_a_place(one) && meets(verb) && is_a_place(other) => {
                (verb, Word::Prep(Prep::With))
            }
            [one, _, other, verb, ..] if is_a_place(one) && is_a_place(other) && meets(verb) => {
                (verb, Word::Filler)
            }
            _ => continue,
        };
        (terms[start].sense, terms[verb].sense) = (Sense::Word(Word::Crossing), Sense::Word(stands_for));
    }
}

/// It hinges on something unsaid, but not in "and otherwise harassing him" or "otherwise hold your ground".
fn weigh_otherwise(terms: &mut [Term]) {
    for at in 0..terms.len() {
        if terms[at].is(Word::Otherwise) {
            let next = terms[at + 1..].iter().take(4).find_map(Term::verb);
            terms[at].sense = Sense::Word(match next {
                Some((_, Form::Ing)) => Word::Filler,
                Some((Act::Hold | Act::Keep | Act::Wait, _)) => Word::So,
                _ => Word::Hinge,
            });
        }
    }
}

/// "The hill, which you will hold" is "the hill, then you will hold it". Any other "which" opens a remark.
fn resolve_which(terms: Vec<Term>) -> Vec<Term> {
    let (mut all, mut verb_at) = (Vec::with_capacity(terms.len()), None);
    for (at, mut term) in terms.iter().cloned().enumerate() {
        if term.is(Word::Which) {
            let next: Vec<usize> = (at + 1..terms.len()).take(6).filter(|&at| !terms[at].is_idle()).collect();
            verb_at = match next[..] {
                [who, will, verb, ..]
                    if matches!(terms[who].word(), Some(Word::You | Word::He))
                        && terms[will].is(Word::Will) =>
                {
                    terms[verb].verb().map(|_| verb)
                }
                _ => None,
            };
            term.sense = Sense::Word(if verb_at.is_some() { Word::Then } else { Word::Aside });
        }
        let object = (verb_at == Some(at)).then(|| Term { sense: Sense::Word(Word::It), ..term.clone() });
        all.extend([term].into_iter().chain(object));
    }
    all
}

/// "Wait for Wood before you attack" is "wait, then attack". After any other verb, "before you attack" orders nothing.
fn weigh_before(terms: &mut [Term], prose: &str) {
    let mut is_waiting = false;
    for at in 0..terms.len() {
        let says_before = || prose[terms[at].span.clone()].to_lowercase().starts_with("before");
        match (&terms[at].sense, terms.get(at + 1).and_then(Term::verb)) {
            (Sense::Word(Word::Ahead | Word::Aside), Some((act, Form::Base | Form::Ing)))
                if says_before() =>
            {
                terms[at].sense = Sense::Word(if is_waiting { Word::Then } else { Word::Aside });
                terms[at + 1].sense = Sense::Verb(act, Form::Base);
            }
            (Sense::Verb(act, _), _) => is_waiting = *act == Act::Wait,
            (Sense::Word(Word::Stop | Word::Question), _) => is_waiting = false,
            _ => {}
        }
    }
}

/// Whether the terms begin "Cruft to", or "one brigade at".
fn posts_a_part(terms: &[Term]) -> bool {
    let is_an_attribute =
        |term: &&Term| matches!(term.sense, Sense::Number(_) | Sense::Word(Word::The | Word::A | Word::Your));
    let mut next = terms.iter().take(4).skip_while(is_an_attribute);
    let is_a_part = |term: &Term| {
        matches!(
            term.sense,
            Sense::Force(Role::Part, _) | Sense::Word(Word::Unit(_) | Word::Arm(_) | Word::Rest)
        )
    };
    next.next().is_some_and(is_a_part)
        && matches!(next.next().and_then(Term::prep), Some(Prep::To | Prep::Toward | Prep::At | Prep::On))
        && next.next().is_none_or(|after| after.verb().is_none())
}

/// In "send Cruft to the ford and Hazen to the hill", the verb is meant twice.
fn repeat_verbs(terms: Vec<Term>) -> Vec<Term> {
    let (mut all, mut posting): (Vec<Term>, Option<&Term>) = (Vec::with_capacity(terms.len()), None);
    for (at, term) in terms.iter().enumerate() {
        all.push(term.clone());
        match term.sense {
            Sense::Verb(_, form) => {
                posting = Some(term).filter(|_| form == Form::Base && posts_a_part(&terms[at + 1..]))
            }
            Sense::Word(Word::And | Word::Comma) => {
                let verb = posting.filter(|_| posts_a_part(&terms[at + 1..]));
                all.extend(verb.map(|verb| {
                    let start = terms[at + 1].span.start;
                    Term { span: start..start, ..verb.clone() }
                }));
            }
            Sense::Word(Word::Stop | Word::Question | Word::Sub(_) | Word::Aside) => posting = None,
            _ => {}
        }
    }
    all
}
