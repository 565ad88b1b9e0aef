//! Which step a condition governs, and how.

use super::{
    draft::Draft,
    flow::{Flow, Made},
    reading::{Condition, Cue, Doer, Reading},
};
use crate::{
    model::intent::{self, Deed, Trigger, Verb},
    orders::reader::{
        doubt::Reason,
        lexicon::{Act, Sub, Word},
        syntax::{clauses::Clause, terms::Term},
    },
};

impl Reading<'_> {
    pub fn condition(
        &mut self,
        sub: Sub,
        clause: &Clause<'_>,
        flow: &mut Flow,
        later: &[Clause<'_>],
        is_first: bool,
    ) {
        let terms: Vec<&Term> = clause.terms().collect();
        let mut condition = Condition {
            sub,
            cue: self.cue(sub, &terms),
            words: clause.span(),
            is_a_sequel: clause.is_a_sequel,
        };
        if clause.has(Word::Enemy) && self.subject(&clause.lead) == Some(Doer::Other) {
            self.antecedents.subject = Doer::Other;
        }
        let opening = self.prose[condition.words.clone()].to_lowercase();
        let is_an_attack = self.drafts.last().is_some_and(|last| last.step.verb.is_an_attack());
        let is_in_a_remark = flow
            .in_a_remark_until
            .and_then(|end| self.prose.get(end..condition.words.start))
            .is_some_and(|gap| !gap.contains(','));
        // "Polk having called for help" tells what has happened already.
        let is_past = (opening.starts_with("having") || clause.has(Word::Being))
            && !matches!(
                condition.cue,
                Ok(Cue::Reaching(_)
                    | Cue::Taking(_)
                    | Cue::Done
                    | Cue::Is(
                        intent::Condition::FriendReaches { .. }
                            | intent::Condition::Friend { does: Deed::Arrives | Deed::Passes, .. }
                    ))
            );
        if is_past && sub == Sub::When || is_in_a_remark && !is_an_attack {
            return self.pass_over(condition.words);
        }
        let is_an_afterthought = is_first
            && later.is_empty()
            && (opening.starts_with("only") || opening.starts_with("not") || sub == Sub::Unless);
        if is_an_afterthought && !self.drafts.is_empty() {
            (flow.first, flow.last) = (self.drafts.len() - 1, Made::Step);
        } else if clause.is_leading
            && !(matches!(flow.last, Made::Step)
                && (later.is_empty() && (is_an_attack || opening.starts_with("but"))
                    || opening.trim_start_matches("but ").starts_with("not")))
        {
            if let Some(earlier) = self.condition_to_come.take() {
                (condition.words.start, condition.cue) = (earlier.words.start, Err(Reason::TwoConditions));
            }
            self.condition_to_come = Some(condition);
            return;
        }
        match std::mem::take(&mut flow.last) {
            Made::Step => {
                // "Fall back to the wood and hold there if you are pressed".
                let last = self.drafts.len() - 1;
                let only_stays = |draft: &Draft| {
                    draft.step.verb == Verb::Hold && !draft.step.has_a_place() && !draft.is_a_sequel
                };
                let is_for_both = last > flow.first && sub == Sub::If && only_stays(&self.drafts[last]);
                self.drafts[last].is_tied |= is_for_both;
                let mut draft = self.drafts[last - usize::from(is_for_both)].clone();
                draft.words.end = draft.words.end.max(condition.words.end);
                self.govern(&mut draft, &condition, false);
                self.drafts[last - usize::from(is_for_both)] = draft;
                flow.last = Made::Step;
            }
            Made::Ban(mut draft)
                if sub == Sub::Until && matches!(condition.cue, Ok(Cue::Is(_))) && draft.fault.is_none() =>
            {
                draft.words.end = condition.words.end;
                self.govern(&mut draft, &Condition { sub: Sub::When, ..condition }, false);
                if draft.step.parse().is_ok() {
                    self.drafts.push(*draft);
                }
            }
            Made::Ban(_) | Made::News | Made::Nothing => self.pass_over(condition.words),
        }
    }

    /// Gives a step its condition, or the fault of one that was not understood.
    pub fn govern(&mut self, draft: &mut Draft, condition: &Condition, is_leading: bool) {
        use intent::Condition::*;
        let is_ready = draft.step.when == Some(Ordered) && draft.is_tied;
        let last_place = self
            .drafts
            .iter()
            .rev()
            .find(|last| last.words.start < draft.words.start)
            .and_then(|last| last.step.place.clone());
        let awaited = match (condition.sub, condition.cue.clone()) {
            (Sub::While, _) if !draft.step.verb.is_an_attack() && !is_leading => return,
            (Sub::Unless, Ok(Cue::Is(Ordered))) | (_, Err(Reason::Condition) | Ok(Cue::AtNeed))
                if is_ready || condition.cue == Ok(Cue::Is(Ordered)) =>
            {
                return;
            }
            (_, Err(why)) => return draft.fail(why),
            (Sub::If | Sub::When, Ok(Cue::Done)) => return draft.is_a_sequel = true,
            (Sub::When, Ok(Cue::Reaching(place) | Cue::Taking(place)))
                if last_place.as_ref() == Some(&place) && !is_ready =>
            {
                return draft.is_a_sequel = true;
            }
            (Sub::When, Ok(Cue::Reaching(place)))
                if is_leading && self.drafts.iter().all(|earlier| earlier.fault.is_some()) =>
            {
                let mut march = Draft::new(Verb::Move, Act::Reach, condition.words.clone());
                (march.step.place, march.step.who) = (Some(place), draft.step.who.clone());
                self.drafts.push(march);
                (draft.is_a_sequel, draft.words.start) = (true, condition.words.end);
                return;
            }
            (_, Ok(Cue::Reaching(place))) => Reached { place },
            (_, Ok(Cue::Taking(place))) => Carried { place },
            (Sub::If | Sub::When, Ok(Cue::AtNeed))
                if matches!(draft.step.verb, Verb::Withdraw | Verb::Delay) =>
            {
                Pressed
            }
            (Sub::Unless, Ok(Cue::AtNeed)) if draft.step.verb == Verb::Hold => Pressed,
            (_, Ok(Cue::AtNeed | Cue::Done)) => return draft.fail(Reason::Condition),
            (_, Ok(Cue::Is(awaited))) => awaited,
        };
        match (condition.sub, awaited) {
            (Sub::Until | Sub::Unless, awaited) if draft.step.until.is_none() || draft.act == Act::Wait => {
                draft.step.until = Some(awaited)
            }
            (Sub::Until | Sub::Unless, _) => draft.fail(Reason::TwoConditions),
            _ if draft.has_a_start() && !is_ready => draft.fail(Reason::TwoConditions),
            (_, Time { at }) => draft.step.set_trigger(Trigger::At(at)),
            (Sub::If, awaited) if awaited.is_a_chance() => draft.step.set_trigger(Trigger::If(awaited)),
            (_, awaited) => draft.step.set_trigger(Trigger::When(awaited)),
        }
    }
}
