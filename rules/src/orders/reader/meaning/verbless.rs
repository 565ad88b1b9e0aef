//! Clauses whose verb is missing, or is not known.

use super::{
    draft::{Draft, with_particulars_of},
    flow::{Flow, Made},
    reading::{Doer, Reading},
};
use crate::{
    model::intent::{Care, Verb},
    orders::reader::{
        doubt::Reason,
        lexicon::{Act, Prep, Word},
        syntax::{
            clauses::{Clause, Link},
            mentions::{Mention, Site, Spot, mentions},
            terms::{Role, Sense, Term},
        },
    },
};

impl Reading<'_> {
    /// "Keep out of sight", "be ready", "thence to the mill", or words that are not known at all.
    pub fn without_a_verb(&mut self, clause: &Clause<'_>, flow: &mut Flow) {
        let all = Clause {
            head: None,
            lead: Vec::new(),
            rest: clause.lead.iter().chain(&clause.rest).copied().collect(),
            ..*clause
        };
        let says = |is_such: fn(Word) -> bool| all.terms().filter_map(Term::word).any(is_such);
        let found = mentions(&all.rest, false);
        let is_a_place = |spot: &Spot<'_>| {
            matches!(spot, Spot::Site(_) | Spot::Off { .. })
                && !matches!(spot, Spot::Site(Site::Writer | Site::Unknown))
        };
        let goes_somewhere = found.iter().any(|mention| {
            is_a_place(&mention.spot)
                && (matches!(mention.prep, Some(Prep::To | Prep::Toward)) || clause.is_a_sequel)
        });
        let opening = all
            .terms()
            .find(|term| {
                !term.is_idle()
                    && !matches!(
                        term.sense,
                        Sense::Force(..) | Sense::Word(Word::Comma | Word::Troops | Word::Unit(_))
                    )
            })
            .and_then(Term::word);
        let last_act = self.drafts.last().map(|last| last.act).filter(|_| clause.is_a_sequel);
        let act = match () {
            () if flow.subject == Doer::Other && !goes_somewhere
                || flow.is_negated && !says(|word| matches!(word, Word::How(_))) =>
            {
                None
            }
            () if goes_somewhere
                && (clause.is_a_sequel
                    || matches!(opening, Some(Word::Prep(Prep::To) | Word::Back | Word::Ahead))) =>
            {
                Some(if matches!(last_act, Some(Act::Withdraw | Act::Scout)) {
                    last_act.unwrap_or(Act::Move)
                } else {
                    Act::Move
                })
            }
            () if opening == Some(Word::Ahead) => Some(Act::Advance),
            () if says(|word| matches!(word, Word::How(_) | Word::Facing | Word::Ready)) => Some(Act::Hold),
            () => None,
        };
        let subject = if flow.subject == Doer::Other { Doer::Whole } else { flow.subject.clone() };
        let Some(mut draft) = act.and_then(|act| self.step(&all, act, &subject, false)) else {
            flow.last = Made::Nothing;
            let names_a_doer = all.terms().any(|term| {
                matches!(
                    term.sense,
                    Sense::Force(Role::Other, _) | Sense::Word(Word::Enemy | Word::I | Word::We)
                )
            });
            if goes_somewhere && !names_a_doer && !flow.is_negated
                || clause.has(Word::Hinge) && clause.terms().count() < 3
            {
                let fault = Some(Reason::UnknownVerb);
                return self.add(
                    Draft { fault, ..Draft::new(Verb::Move, Act::Move, clause.span()) },
                    clause,
                    flow,
                );
            }
            return self.remark(clause);
        };
        if draft.step.verb != Verb::Hold
            || draft.fault.is_some()
            || draft.step.has_a_place()
            || draft.step.who.is_some()
            || self.condition_to_come.is_some()
        {
            return self.add(draft, clause, flow);
        }
        self.throughout.hidden |= draft.step.hidden;
        self.throughout.not_beyond = draft.step.not_beyond.clone().or(self.throughout.not_beyond.take());
        self.throughout.care =
            draft.step.care.filter(|&care| care == Care::AvoidAFight).or(self.throughout.care);
        let is_of_a_march = draft.step.quick || draft.step.care == Some(Care::FeelForward);
        match self
            .drafts
            .iter_mut()
            .rev()
            .find(|last| !last.is_a_stopgap && (clause.link != Link::Opens || !last.stands_by()))
        {
            Some(last) if !clause.is_a_sequel => {
                (last.step, last.words.end) = (
                    with_particulars_of(&last.step, &draft.step),
                    if last.words.end + 3 >= draft.words.start { draft.words.end } else { last.words.end },
                );
            }
            _ if is_of_a_march => self.manner_to_come = Some((draft.words, draft.step)),
            _ => {
                draft.is_a_stopgap = !clause.is_a_sequel && !draft.step.has_a_front();
                self.manner_to_come = draft.is_a_stopgap.then(|| (0..0, draft.step.clone()));
                self.add(draft, clause, flow);
            }
        }
    }
}

/// A verb that is not known is taken for a march, if it leads to a named place. No other task is ever guessed.
pub fn by_its_place(clause: &Clause<'_>) -> Option<Act> {
    let is_a_goal = |mention: &Mention<'_>| {
        mention.prep == Some(Prep::To) && matches!(mention.spot, Spot::Site(Site::Place(..)))
    };
    let mut nouns = clause.rest.iter().filter(|term| !term.is_idle());
    let is_of_a_thing =
        nouns.next().is_some_and(|first| matches!(first.word(), Some(Word::The | Word::A | Word::Any)))
            && nouns.next().is_some_and(|noun| noun.sense == Sense::Unknown);
    (mentions(&clause.rest, false).iter().any(is_a_goal) && !is_of_a_thing && !clause.has(Word::Enemy))
        .then_some(Act::Move)
}
