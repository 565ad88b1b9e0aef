//! Whether a clause bids the reader's troops do something, or only tells of it.

use super::{
    draft::Draft,
    flow::{Flow, Made},
    reading::{Doer, Reading},
};
use crate::{
    model::intent::Verb,
    orders::reader::{
        lexicon::{Act, Form, Prep, Word},
        syntax::{
            clauses::{Clause, Link},
            terms::{Role, Sense, Term},
        },
    },
};

impl Reading<'_> {
    pub fn doer_of(&mut self, clause: &Clause<'_>, flow: &Flow, has_a_modal: bool, is_passive: bool) -> Doer {
        let form = clause.head.and_then(Term::verb).map(|(_, form)| form);
        let is_bidden = clause.lead.iter().any(|term| term.is(Word::Bids) || term.is(Word::Ready));
        let is_his = |term: &&Term| term.is(Word::You) || matches!(term.sense, Sense::Force(Role::Reader, _));
        let is_a_place = |term: &&Term| {
            matches!(term.sense, Sense::Place(_) | Sense::Word(Word::Feature(_) | Word::Ground))
                || term.is(Word::It) && is_bidden
        };
        let is_to_be_held = matches!(clause.head.and_then(Term::verb), Some((Act::Hold | Act::Abandon, _)))
            && flow.subject == Doer::Other;
        let follows_a_remark = clause
            .lead
            .iter()
            .rfind(|term| !term.is_idle())
            .is_some_and(|last| last.is(Word::Comma) || last.is(Word::Then))
            && clause.lead.iter().any(|term| term.sense == Sense::Unknown && !term.is_idle())
            && !has_a_modal;
        self.remember(&clause.lead);
        let named = self.subject(&clause.lead);
        let is_reported =
            matches!(clause.link, Link::That | Link::Opens) && matches!(flow.last, Made::News) && !is_bidden;
        let doer = match named {
            _ if is_reported => return Doer::Other,
            // "You will be supported" is news, and "the ford must be held" is not.
            _ if is_passive && clause.lead.iter().any(is_his) => Doer::Other,
            _ if is_passive
                && (clause.lead.iter().any(is_a_place)
                    || clause.link == Link::And && named.is_none() && has_a_modal && is_to_be_held)
                && !clause.has(Word::Prep(Prep::By))
                && !clause.has(Word::Enemy) =>
            {
                Doer::Whole
            }
            Some(_)
                if is_passive
                    && !matches!(
                        clause.head.and_then(Term::verb),
                        Some((Act::Move | Act::Send | Act::Withdraw | Act::Form | Act::Hold | Act::Keep, _))
                    ) =>
            {
                Doer::Other
            }
            // "The rebels look shaky, drive them out".
            Some(Doer::Other) if form == Some(Form::Base) && follows_a_remark => Doer::Whole,
            Some(doer) => doer,
            None => {
                let strange = clause
                    .lead
                    .iter()
                    .rev()
                    .take_while(|term| !term.is(Word::Comma))
                    .any(|term| term.sense == Sense::Unknown && !term.is_idle());
                let is_plural = clause
                    .lead
                    .iter()
                    .rfind(|term| !term.is_idle())
                    .is_some_and(|last| last.sense == Sense::Unknown && last.ends_in_s);
                let inherits = match clause.link {
                    Link::Opens | Link::But | Link::So | Link::Meanwhile => {
                        has_a_modal && !strange && flow.has_a_modal
                    }
                    Link::Comma | Link::Then => {
                        flow.subject != Doer::Other
                            || flow.has_a_modal
                            || has_a_modal
                            || form == Some(Form::Third)
                    }
                    _ => true,
                };
                return match () {
                    () if !is_bidden
                        && (strange && (has_a_modal || form == Some(Form::Third)) || is_plural) =>
                    {
                        Doer::Other
                    }
                    () if inherits && !is_bidden => flow.subject.clone(),
                    () if form == Some(Form::Third) => Doer::Other,
                    () => Doer::Whole,
                };
            }
        };
        if !clause.lead.iter().any(|term| term.is(Word::I) || term.is(Word::We)) || doer != Doer::Other {
            self.antecedents.subject = doer.clone();
        }
        doer
    }

    /// "To cover the trains" and "driving in his pickets" only say why or how, unless they have a place or a friend of their own.
    pub fn is_an_order(&self, clause: &Clause<'_>, draft: &Draft, flow: &Flow) -> bool {
        let (step, last) = (&draft.step, self.drafts.last().filter(|_| matches!(flow.last, Made::Step)));
        let is_exact =
            draft.fault.is_none() && (step.has_a_point() || step.force.is_some() || step.flank.is_some());
        let has_only_set_off = last
            .is_some_and(|last| last.step.verb == Verb::Move && (!last.step.has_a_place() || last.is_vague));
        let is_extending = last.is_some_and(|last| last.act == Act::Extend && !last.step.has_a_place());
        match clause.link {
            _ if clause.is_in_readiness || flow.is_negated => true,
            Link::And | Link::Or if flow.is_in_a_purpose && clause.lead.iter().all(|term| term.is_idle()) => {
                false
            }
            Link::Participle => {
                draft.act == Act::Leave
                    || draft.act == Act::Keep && step.who.is_some()
                    || is_exact
                        && (step.verb.takes_a_friend() && has_only_set_off
                            || step.verb == Verb::Screen && is_extending)
            }
            Link::Infinitive if flow.has_turned_to_the_enemy && step.verb.is_an_attack() => false,
            Link::Infinitive if is_extending => is_exact && step.verb == Verb::Screen,
            Link::Infinitive => {
                let goes = last.is_some_and(|last| !last.step.verb.lasts() && last.step.verb != Verb::Scout);
                let is_the_same = last.is_some_and(|last| {
                    last.step.verb == step.verb
                        || last.step.verb == Verb::Withdraw && step.verb == Verb::Delay
                });
                let has_a_foe = step.verb.is_aimed_at_the_enemy()
                    && draft.fault.is_none()
                    && last.is_some_and(|last| last.step.verb == Verb::Move);
                has_only_set_off
                    && (draft.fault.is_none() || step.verb != Verb::Move)
                    && step.verb != Verb::Screen
                    || is_exact
                        && (has_only_set_off || goes && (step.verb != Verb::Screen || step.beside.is_some()))
                    || has_a_foe
                    || is_the_same && step.verb != Verb::Hold
            }
            _ => true,
        }
    }
}
