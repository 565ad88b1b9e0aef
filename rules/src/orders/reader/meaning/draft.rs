//! A step as it is being read, and when two clauses are one step.

use std::ops::Range;

use crate::{
    model::intent::{Care, Condition, FlatStep, Hand, Shape, Verb},
    orders::reader::{doubt::Reason, lexicon::Act},
};

#[derive(Clone)]
pub struct Draft {
    pub step: FlatStep,
    pub act: Act,
    /// The bytes of the order that made it.
    pub words: Range<usize>,
    pub fault: Option<Reason>,
    /// It begins "then", or the like.
    pub is_a_sequel: bool,
    /// It is under the same condition as the step before.
    pub is_tied: bool,
    /// It stands only if the order has nothing else for the command to do.
    pub is_a_stopgap: bool,
    /// Its place is only implied, or is a mere direction, and gives way to any that the next clause has.
    pub is_vague: bool,
}

impl Draft {
    pub fn new(verb: Verb, act: Act, words: Range<usize>) -> Self {
        Self {
            step: FlatStep::to(verb),
            act,
            words,
            fault: None,
            is_a_sequel: false,
            is_tied: false,
            is_a_stopgap: false,
            is_vague: false,
        }
    }

    /// Keeps the first fault, so that reading can go on to the end of the clause.
    pub fn or_fault<T>(&mut self, found: Result<T, Reason>) -> Option<T> {
        found.map_err(|why| self.fault.get_or_insert(why)).ok()
    }

    pub fn fail(&mut self, why: Reason) {
        self.fault.get_or_insert(why);
    }

    pub fn has_a_start(&self) -> bool {
        self.step.at.is_some() || self.step.when.is_some()
    }

    pub fn stands_by(&self) -> bool {
        let Self { step, .. } = self;
        step.standing || step.when == Some(Condition::Ordered) || step.who.is_some() && self.has_a_start()
    }

    /// In "Take the hill. Go in at eight", the second only says when the first is to begin.
    fn start_of(&self, first: &Self) -> Option<FlatStep> {
        let (next, last) = (&self.step, &first.step);
        let is_the_same = next.verb.is_an_attack()
            && next.verb == last.verb
            && next.who == last.who
            && !next.has_a_place()
            && next.flank.is_none();
        let is_sound = self.fault.is_none() && first.fault.is_none();
        (is_the_same
            && is_sound
            && self.has_a_start()
            && !first.has_a_start()
            && !self.is_a_sequel
            && !next.standing
            && last.has_a_place()
            && !self.is_tied)
            .then(|| FlatStep { at: next.at, when: next.when.clone(), ..with_particulars_of(last, next) })
    }

    /// "Take the pike and move to the ford" is one step, and so is "hold the ford and entrench".
    pub fn joined_to(&self, first: &Self) -> Option<Self> {
        let (next, last) = (&self.step, &first.step);
        if let Some(step) = self.start_of(first) {
            return Some(Self { step, words: first.words.start..self.words.end, ..first.clone() });
        }
        let is_apart = self.is_a_sequel
            || self.has_a_start()
            || next.who != last.who
            || first.stands_by() && !self.is_tied;
        (!is_apart
            && self.fault.is_none()
            && first.fault.is_none()
            && !self.is_a_stopgap
            && !first.is_a_stopgap)
            .then_some(())?;
        let has_no_place = |draft: &Self| !draft.step.has_a_place() || draft.is_vague;
        let only_sets_off = last.verb == Verb::Move && has_no_place(first) && last.until.is_none();
        let (kept, added) = match (last.verb, next.verb) {
            (Verb::Move, Verb::Move)
                if has_no_place(self) && next.has_a_way() && !last.has_a_way() && !next.across =>
            {
                (last, next)
            }
            _ if only_sets_off
                && last.flank.is_none()
                && (next.has_a_point() || !last.has_a_place() || next.verb.takes_a_friend()) =>
            {
                (next, last)
            }
            (Verb::Move, Verb::Move | Verb::Attack)
                if only_sets_off && next.flank.is_none() && last.flank.is_some() && next.enemy.is_none() =>
            {
                (next, last)
            }
            // "Advance and attack", or "mass the guns and shell him".
            (Verb::Move, Verb::Attack) if only_sets_off && last.hand == Some(Hand::Front) => (next, last),
            // "Ride to the ford, and see what is there".
            (Verb::Move, Verb::Scout)
                if (self.is_vague && next.hand == Some(Hand::Front)
                    || next.place.is_some() && next.place == last.place)
                    && last.beside.is_none() =>
            {
                let step = FlatStep { verb: Verb::Scout, ..with_particulars_of(last, next) };
                return Some(Self { step, words: first.words.start..self.words.end, ..first.clone() });
            }
            (Verb::Hold | Verb::Move, Verb::Support)
                if last.beside.as_ref().is_some_and(|beside| {
                    beside.side == Hand::Rear && next.force.as_ref() == Some(&beside.force)
                }) =>
            {
                (next, last)
            }
            (Verb::Follow, Verb::Support) if last.force == next.force => (next, last),
            (Verb::Hold, Verb::Bombard) if first.act == Act::Form && !last.has_a_place() => (next, last),
            (Verb::Hold, Verb::Screen)
                if matches!(last.shape, Some(Shape::Extend(_)))
                    && !last.has_a_place()
                    && next.place.is_some() =>
            {
                let step = FlatStep { place: next.place.clone(), ..last.clone() };
                return Some(Self { step, words: first.words.start..self.words.end, ..first.clone() });
            }
            (Verb::Hold, Verb::Hold) if next.to.is_some() || !last.has_a_place() && last.shape.is_none() => {
                (next, last)
            }
            (one, other)
                if one == other
                    && !one.takes_a_friend()
                    && has_no_place(self)
                    && next.flank.is_none()
                    && next.yards.is_none() =>
            {
                (last, next)
            }
            (one, other)
                if one == other
                    && (one.is_an_attack() || one == Verb::Withdraw)
                    && has_no_place(first)
                    && last.flank.is_none() =>
            {
                (next, last)
            }
            // "Form on Davis's left, and connect with Negley".
            (Verb::Hold, Verb::Move)
                if self.act == Act::Join
                    && let Some(beside) = &next.beside =>
            {
                let step = FlatStep { keep_with: Some(beside.force.clone()), ..last.clone() };
                return Some(Self { step, words: first.words.start..self.words.end, ..first.clone() });
            }
            (Verb::Withdraw, Verb::Delay) if !next.has_a_place() => {
                let step = FlatStep { verb: Verb::Delay, ..last.clone() };
                return Some(Self { step, words: first.words.start..self.words.end, ..first.clone() });
            }
            _ => return None,
        };
        let is_the_first_kept = std::ptr::eq(kept, last);
        let mut step = with_particulars_of(kept, added);
        (step.at, step.when, step.standing, step.meanwhile) =
            (last.at, last.when.clone(), last.standing, last.meanwhile);
        if last.across && !is_the_first_kept && step.verb.takes_a_place() && !step.has_a_way() {
            step.by.clone_from(&last.place);
        }
        let (act, is_vague) =
            if is_the_first_kept { (first.act, first.is_vague) } else { (self.act, self.is_vague) };
        Some(Self { step, act, is_vague, words: first.words.start..self.words.end, ..first.clone() })
    }
}

/// What the one says, and anything more that the other says of the way, the front and the manner.
pub fn with_particulars_of(kept: &FlatStep, added: &FlatStep) -> FlatStep {
    let mut step = kept.clone();
    if step.verb.takes_a_place() {
        if !step.has_a_way() {
            (step.by, step.road, step.from) = (added.by.clone(), added.road, added.from);
        }
        if added.has_a_front() && (!step.has_a_front() || step.verb == Verb::Hold) {
            (step.facing, step.line) = (added.facing, added.line);
        }
        step.flank = step.flank.or(added.flank.filter(|_| step.from.is_none()));
    }
    let is_free_of_a_place =
        matches!(added.shape, Some(Shape::Pivot(_) | Shape::Extend(_))) && !step.has_a_place();
    if step.verb == Verb::Hold {
        step.shape = step.shape.or(added.shape.filter(|_| is_free_of_a_place));
        step.entrench |= added.entrench;
    }
    if !step.verb.is_of_the_chain() {
        step.at_all_costs |= added.at_all_costs;
        let is_at_odds =
            step.at_all_costs || step.verb.is_an_attack() && added.care == Some(Care::AvoidAFight);
        step.care = step.care.or(added.care.filter(|_| !is_at_odds));
        (step.quick, step.hidden) = (step.quick || added.quick, step.hidden || added.hidden);
        step.refuse = step.refuse.or(added.refuse);
        step.keep_with = step.keep_with.or(added.keep_with.clone());
        step.not_beyond = step.not_beyond.or(added.not_beyond.clone());
        step.until = step.until.or(added.until.clone());
    }
    step
}
