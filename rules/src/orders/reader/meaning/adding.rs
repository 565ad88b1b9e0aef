//! How a new step stands to those before it: whose it is, and when it starts.

use super::{
    draft::{Draft, with_particulars_of},
    flow::{Flow, Made},
    reading::{Doer, Reading},
};
use crate::{
    model::intent::{self, Trigger, Verb, Who},
    orders::reader::{
        doubt::Reason,
        lexicon::{Act, Last, Sub, Word},
        syntax::clauses::{Clause, Link},
    },
};

impl Reading<'_> {
    /// In "Attack, but wait for my signal", the waiting comes first.
    fn puts_off_the_last(&mut self, wait: &Draft, clause: &Clause<'_>) -> bool {
        let words = self.typed(&wait.words).to_lowercase();
        let is_a_mere_wait = wait.act == Act::Wait && !wait.step.has_a_place() && wait.step.who.is_none();
        let is_a_task =
            |last: &&mut Draft| last.step.verb != Verb::Hold && is_a_mere_wait && !clause.is_a_sequel;
        let (Some(last), Some(awaited)) = (self.drafts.last_mut().filter(is_a_task), wait.step.until.clone())
        else {
            return false;
        };
        let awaits_a_signal = clause.link == Link::Opens
            && last.step.verb.is_an_attack()
            && ["signal", "my word"].iter().any(|sign| words.contains(sign));
        if !(matches!(clause.link, Link::But | Link::First) || words.ends_with(" first") || awaits_a_signal) {
            return false;
        }
        match (wait.fault.clone(), awaited) {
            (Some(why), _) => last.fail(why),
            _ if last.has_a_start() => last.fail(Reason::TwoConditions),
            (None, intent::Condition::Time { at }) => last.step.set_trigger(Trigger::At(at)),
            (None, awaited) => last.step.set_trigger(Trigger::When(awaited)),
        }
        last.words.end = wait.words.end;
        true
    }

    pub fn add(&mut self, mut draft: Draft, clause: &Clause<'_>, flow: &mut Flow) {
        let in_this_sentence = self.drafts.len() > flow.first;
        if self.puts_off_the_last(&draft, clause) {
            return flow.last = Made::News;
        }
        draft.is_a_sequel = clause.is_a_sequel;
        // "Send a brigade to the ford, then attack" is still about the brigade.
        let was_named = draft.step.who.is_some();
        let is_for_the_guns = draft.step.verb == Verb::Bombard
            && self.drafts.last().is_some_and(|last| last.step.who == Some(Who::Guns));
        let carries_on = (matches!(clause.link, Link::Infinitive | Link::Then) || is_for_the_guns)
            && flow.subject == Doer::Whole
            && self.subject(&clause.lead).is_none();
        if let Some(last) = self
            .drafts
            .last_mut()
            .filter(|_| in_this_sentence && carries_on && draft.step.who.is_none() && !clause.has(Word::Rest))
        {
            draft.step.who.clone_from(&last.step.who);
        }
        if !was_named && draft.step.who == Some(Who::Guns) && draft.step.verb.is_an_attack() {
            if clause.link == Link::Then {
                // "Shell him for an hour, then assault": the whole command waits on its guns.
                let guns = self.drafts[flow.first..].iter_mut().filter(|one| one.step.who == Some(Who::Guns));
                guns.chain([&mut draft]).for_each(|one| one.step.who = None);
            } else {
                draft.step.verb = Verb::Bombard;
            }
        }
        if draft.act == Act::Leave
            && !draft.step.has_a_place()
            && let Some(parts) = draft.step.who.as_ref().and_then(|who| self.named(who))
        {
            return self.leave.extend(parts);
        }
        match clause.link {
            Link::First => self.drafts[flow.first..]
                .iter_mut()
                .chain([&mut draft])
                .for_each(|one| one.fail(Reason::OutOfOrder)),
            Link::Or => self.drafts[flow.first..]
                .last_mut()
                .into_iter()
                .chain([&mut draft])
                .for_each(|one| one.fail(Reason::Limited)),
            _ if flow.is_permitted && draft.step.verb.is_an_attack() => {
                draft.fault = Some(Reason::Permission)
            }
            _ => {}
        }
        if clause.is_in_readiness {
            let stopgap = Draft::new(Verb::Hold, Act::Hold, draft.words.clone());
            self.drafts.extend(draft.step.who.is_none().then_some(Draft { is_a_stopgap: true, ..stopgap }));
            draft.step.set_trigger(Trigger::When(intent::Condition::Ordered));
            (draft.is_tied, flow.is_in_readiness) = (true, true);
        } else if draft.step.verb.is_an_attack()
            && clause.has(Word::Any)
            && self.drafts.iter().any(|earlier| earlier.act != Act::Advance)
            && !draft.has_a_start()
            && self.condition_to_come.is_none()
        {
            // "Attack any enemy whom you meet".
            (draft.is_vague, draft.step.by, draft.step.flank) = (false, None, None);
            draft.step.set_goal(None);
            draft.step.set_trigger(Trigger::If(intent::Condition::EnemyAppears));
        }
        if let Some(condition) = self.condition_to_come.take() {
            draft.words.start = draft.words.start.min(condition.words.start);
            draft.is_a_sequel |= condition.is_a_sequel;
            let had_a_fault = draft.fault.take();
            self.govern(&mut draft, &condition, true);
            let is_a_start = !matches!(condition.sub, Sub::Until | Sub::Unless) || draft.fault.is_some();
            flow.governed = is_a_start.then(|| draft.fault.clone().map_or(Ok(()), Err));
            draft.fault = draft.fault.or(had_a_fault);
        } else if !clause.is_in_readiness {
            draft.is_tied = in_this_sentence && (flow.governed.is_some() || flow.is_in_readiness);
            draft.fault = draft.fault.or(flow.governed.clone().and_then(Result::err));
        }
        if let Some((_, manner)) = self.manner_to_come.take_if(|_| !draft.is_a_stopgap) {
            draft.step = with_particulars_of(&draft.step, &manner);
        }
        let is_unjoined = !draft.is_a_sequel && !draft.has_a_start() && draft.step.who.is_some();
        let beside_another = self.drafts.last().is_some_and(|last| {
            last.step.who != draft.step.who && last.step.who.is_none() && !last.is_a_stopgap
        });
        draft.step.meanwhile = is_unjoined
            && (beside_another
                || clause.link == Link::Meanwhile
                || self
                    .drafts
                    .last()
                    .is_some_and(|last| last.step.meanwhile && last.step.who != draft.step.who));
        if self.last_order == Some(Last::GoAhead) && clause.has(Word::Last(Last::GoAhead)) {
            self.last_order = None;
        }
        flow.last = Made::Step;
        self.drafts.push(draft);
    }
}
