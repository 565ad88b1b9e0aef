//! The clauses of a sentence: which are orders and which news, and what governs each.

use super::{
    draft::{Draft, with_particulars_of},
    flow::{Flow, Made},
    reading::{Doer, Reading},
    verbless::by_its_place,
};
use crate::{
    model::{
        ids::ForceId,
        intent::{Care, FlatStep, Verb, Who},
    },
    orders::reader::{
        doubt::Reason,
        lexicon::{Act, Form, Last, Prep, Word},
        syntax::{
            clauses::{Clause, Link, clauses},
            terms::{Role, Sense, Term},
        },
    },
};

impl Reading<'_> {
    pub fn sentence(&mut self, terms: &[Term]) {
        let is_asked = terms.last().is_some_and(|last| last.is(Word::Question));
        let terms = terms
            .split_last()
            .filter(|(last, _)| is_asked || last.is(Word::Stop))
            .map_or(terms, |(_, words)| words);
        // "Would you please move up?" is an order.
        let opening: Vec<Word> =
            terms.iter().filter(|term| !term.is_idle()).take(2).filter_map(Term::word).collect();
        let is_asked = is_asked && !matches!(opening[..], [Word::Bids, ..] | [Word::May, Word::You]);
        let (clauses, mut flow) = (clauses(terms), Flow { first: self.drafts.len(), ..Flow::default() });
        // "Do not advance, attack or withdraw".
        let last_or = clauses.iter().rposition(|clause| clause.link == Link::Or).unwrap_or(0);
        // "The order to cross and attack is countermanded".
        let void = clauses.iter().position(|clause| clause.has(Word::Void));
        if void.is_some()
            && terms.iter().any(|term| term.is(Word::Bids) || term.is(Word::Your) || term.is(Word::My))
        {
            self.last_order = Some(Last::Cancel);
        }
        for (place, clause) in clauses.iter().enumerate() {
            let made = self.drafts.len();
            match clause.link {
                _ if is_asked || void.is_some_and(|void| place <= void) => self.remark(clause),
                Link::Sub(sub) => self.condition(sub, clause, &mut flow, &clauses[place + 1..], place == 0),
                Link::Aside => self.remark(clause),
                _ => self.main_clause(clause, &mut flow, place < last_or),
            }
            flow.has_turned_to_the_enemy |=
                matches!(clause.link, Link::Aside | Link::Participle) && clause.has(Word::Enemy);
            flow.in_a_remark_until =
                (clause.link == Link::Participle && self.drafts.len() == made).then(|| clause.span().end);
            self.remember(&clause.terms().collect::<Vec<_>>());
        }
        if clauses.iter().any(|clause| clause.head.is_some() && !matches!(clause.link, Link::Sub(_))) {
            self.condition_to_come.take().into_iter().for_each(|unused| self.pass_over(unused.words));
        }
    }

    /// Courtesies draw no remark.
    pub fn remark(&mut self, clause: &Clause<'_>) {
        let is_courtesy = |term: &Term| {
            term.is_idle()
                || matches!(term.sense, Sense::Force(Role::Reader | Role::Writer, _))
                || term.sense == Sense::Unknown && term.looks_like_a_name && clause.has(Word::Courtesy)
                || matches!(
                    term.word(),
                    Some(
                        Word::Comma
                            | Word::And
                            | Word::The
                            | Word::My
                            | Word::Bids
                            | Word::You
                            | Word::I
                            | Word::Last(_)
                            | Word::NoSkirmishers
                            | Word::Prep(Prep::To | Prep::From | Prep::With)
                    )
                )
        };
        if !clause.terms().all(is_courtesy) {
            self.pass_over(clause.span());
        }
    }

    pub fn remember(&mut self, terms: &[&Term]) {
        let is_about_the_enemy =
            terms.iter().any(|term| term.is(Word::Enemy)) && !terms.iter().any(|term| term.is(Word::Not));
        for (place, term) in terms.iter().enumerate() {
            let is_a_landmark =
                terms.get(place + 1).is_some_and(|next| matches!(next.word(), Some(Word::Hand(_))));
            match &term.sense {
                Sense::Force(Role::Part | Role::Other | Role::Writer, ids) if !is_a_landmark => {
                    self.antecedents.friend = ids.first().cloned()
                }
                Sense::Word(Word::Enemy) => self.antecedents.friend = None,
                Sense::Place(names) if names.len() == 1 => {
                    self.antecedents.places.extend(names.first().cloned());
                    self.antecedents.enemy_at = names.first().cloned().filter(|_| is_about_the_enemy);
                }
                _ => {}
            }
        }
    }

    fn main_clause(&mut self, clause: &Clause<'_>, flow: &mut Flow, is_in_a_list: bool) {
        self.heed_standing_phrases(clause);
        let follows_on = matches!(clause.link, Link::And | Link::Or | Link::Infinitive | Link::Participle);
        if matches!(clause.link, Link::But | Link::So) {
            (flow.governed, flow.is_in_readiness) = (None, false);
        }
        let verb = clause.head.and_then(Term::verb);
        let leads = |word: Word| clause.lead.iter().any(|term| term.is(word));
        let has_a_modal = leads(Word::Will) || leads(Word::Should) || leads(Word::May);
        let is_passive = (leads(Word::Be) || leads(Word::Bids) && !leads(Word::Is))
            && verb.is_some_and(|(_, form)| form == Form::Past);
        let subject = self.doer_of(clause, flow, has_a_modal, is_passive);
        let goes_on = follows_on || clause.link == Link::That || clause.link == Link::Comma && is_in_a_list;
        let only_stays = clause.link == Link::And && matches!(verb, Some((Act::Hold, _)));
        flow.is_negated = leads(Word::Not) || flow.is_negated && goes_on && !only_stays;
        flow.is_permitted = leads(Word::May) || flow.is_permitted && goes_on;
        flow.has_a_modal = has_a_modal || flow.has_a_modal && (goes_on || clause.link == Link::Comma);
        flow.is_in_readiness &= follows_on && !only_stays;
        flow.subject = subject.clone();

        let is_unknown = clause.head.is_some_and(|head| head.sense == Sense::Unknown);
        let act = match verb {
            _ if clause.head.is_none() => return self.without_a_verb(clause, flow),
            None if is_unknown && subject != Doer::Other && !flow.is_negated => by_its_place(clause),
            _ if clause.has(Word::DoSo) && subject != Doer::Other => return self.afterthought(clause, flow),
            Some((act, Form::Base | Form::Third | Form::Ing)) if subject != Doer::Other => Some(act),
            Some((act, Form::Past)) if is_passive && subject != Doer::Other => Some(act),
            _ => None,
        };
        // "Do not give up the ford".
        let is_to_keep = act == Some(Act::Abandon) && std::mem::take(&mut flow.is_negated);
        let act = if is_to_keep { Some(Act::Hold) } else { act };
        let draft = act.and_then(|act| self.step(clause, act, &subject, is_passive));
        match draft.filter(|draft| self.is_an_order(clause, draft, flow)) {
            Some(draft) if flow.is_negated => flow.last = self.ban(draft, clause),
            Some(draft) => self.add(draft, clause, flow),
            // "Attack the hill, but do not start yet": nobody could tell how much that takes back.
            None if flow.is_negated && is_unknown => {
                if let Some(attack) =
                    self.drafts[flow.first..].last_mut().filter(|last| last.step.verb.is_an_attack())
                {
                    attack.fail(Reason::Limited);
                }
                if self.drafts.len() > flow.first {
                    self.doubts.push((clause.span(), Reason::Limited))
                } else {
                    self.remark(clause)
                }
                flow.last = Made::News;
            }
            None if act == Some(Act::Keep) && !flow.is_negated => self.without_a_verb(clause, flow),
            None => {
                let is_about_him =
                    clause.lead.iter().any(|term| matches!(term.sense, Sense::Force(Role::Reader, _)));
                // What follows "hold your fire" is still for him, and what follows "let him come" is not.
                let is_for_him = clause.head.is_some_and(|head| {
                    head.is(Word::Idiom) && !self.typed(&head.span).to_lowercase().starts_with("let")
                });
                if verb.is_none()
                    && !is_unknown
                    && clause.link != Link::Participle
                    && !is_about_him
                    && !is_for_him
                {
                    flow.subject = Doer::Other;
                }
                // In "storm the hill and spike the guns if he wavers", the condition may be meant for both.
                let may_be_of_an_attack = is_unknown
                    && self.drafts[flow.first..].last().is_some_and(|last| last.step.verb.is_an_attack());
                flow.is_in_a_purpose = clause.link == Link::Infinitive && !matches!(flow.last, Made::Step);
                if !matches!(clause.link, Link::Infinitive | Link::Participle) && !may_be_of_an_attack {
                    flow.last = Made::News;
                }
                self.remark(clause);
            }
        }
    }

    fn heed_standing_phrases(&mut self, clause: &Clause<'_>) {
        let terms: Vec<&Term> = clause.terms().collect();
        let is_negated = clause.has(Word::Not);
        for (place, term) in terms.iter().enumerate() {
            match term.word() {
                Some(Word::Last(last)) if !is_negated && !clause.has(Word::Enemy) => {
                    self.last_order = Some(last)
                }
                Some(Word::NoSkirmishers) => self.no_skirmishers = true,
                Some(Word::Except) => {
                    let part = self
                        .troops(&terms[place + 1..])
                        .and_then(|(_, doer)| if let Doer::Part(who) = doer { who.ok() } else { None });
                    self.leave.extend(part.and_then(|who| self.named(&who)).unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    /// The forces that a part is made of, unless its officer is to choose them.
    pub fn named(&self, who: &Who) -> Option<Vec<ForceId>> {
        let check = self.reader.check;
        let his = check
            .view
            .friends
            .iter()
            .filter(|part| part.arm.is_some_and(|arm| who.is_of(arm)) && check.is_under_him(part));
        match who {
            Who::Parts(parts) => Some(parts.clone()),
            Who::SoMany { .. } => None,
            Who::Guns | Who::Cavalry | Who::Wagons => Some(his.map(|part| part.id.clone()).collect()),
        }
    }

    /// "Do this only if he weakens".
    fn afterthought(&mut self, clause: &Clause<'_>, flow: &mut Flow) {
        let Some(mut last) = self.drafts.pop() else { return self.remark(clause) };
        if flow.is_negated || clause.has(Word::Hinge) {
            last.fault.get_or_insert(Reason::Limited);
        } else if let Some(condition) = self.condition_to_come.take() {
            self.govern(&mut last, &condition, false);
        } else if let Some(more) = self.step(clause, Act::Hold, &Doer::Whole, false) {
            last.step = FlatStep {
                at: last.step.at.or(more.step.at),
                when: last.step.when.clone().or(more.step.when.clone()),
                ..with_particulars_of(&last.step, &more.step)
            };
        }
        (flow.first, flow.last) = (self.drafts.len(), Made::Step);
        self.drafts.push(last);
    }

    /// A prohibition sets a bound or a manner where it can. In an order with nothing else to do, he stays.
    fn ban(&mut self, draft: Draft, clause: &Clause<'_>) -> Made {
        let step = &draft.step;
        let goes_beyond = clause.has(Word::Prep(Prep::Beyond))
            || clause.has(Word::Prep(Prep::Across))
            || matches!(draft.act, Act::Cross | Act::Pass);
        let is_unconditional = self.condition_to_come.take().is_none() && step.who.is_none();
        match step.place.clone().or(step.by.clone()).filter(|_| goes_beyond) {
            Some(place) if is_unconditional => self.throughout.not_beyond = Some(place),
            None if goes_beyond => {
                self.doubts.push((draft.words.clone(), draft.fault.clone().unwrap_or(Reason::UnknownPlace)))
            }
            None if draft.act == Act::Engage && is_unconditional => {
                self.throughout.care = Some(Care::AvoidAFight)
            }
            _ => self.pass_over(draft.words.clone()),
        }
        if is_unconditional
            && !matches!(
                draft.act,
                Act::Hold | Act::Wait | Act::Cease | Act::Keep | Act::Form | Act::Dig | Act::Delay
            )
        {
            self.drafts
                .push(Draft { is_a_stopgap: true, ..Draft::new(Verb::Hold, Act::Hold, draft.words.clone()) });
        }
        Made::Ban(Box::new(draft))
    }
}
