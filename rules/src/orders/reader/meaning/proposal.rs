//! From the drafts of a whole order to its steps: joined, put in their order, and checked.

use std::ops::Range;

use super::{
    draft::{Draft, with_particulars_of},
    reading::Reading,
};
use crate::{
    model::intent::{
        Condition, FlatIntent, FlatStep, Intent, LastOrder, MOST_STEPS, Shape, Step, Trigger, Verb,
    },
    orders::reader::{
        doubt::{Choice, Doubt, Reason},
        lexicon::{Act, Last},
    },
};

/// Past so many, the drafts of an order are not looked into.
const MOST_DRAFTS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    pub intent: Option<Intent>,
    /// For each step, the words that made it.
    pub sources: Vec<String>,
    pub doubts: Vec<Doubt>,
    /// Passages that made no step and were never meant to: news, reasons, questions.
    pub news: Vec<String>,
}

/// Whether steps, with nothing said of his last order, are taken as additions to it.
pub fn adds_to_the_last(intent: &Intent) -> bool {
    let goes_on_from_it = |first: &Step| matches!(first.trigger, Trigger::When(Condition::Carried { .. }));
    intent.leaves_him_idle() || intent.steps().first().is_some_and(goes_on_from_it)
}

impl Reading<'_> {
    pub fn finish(mut self) -> Proposal {
        self.condition_to_come.take().into_iter().for_each(|unused| self.pass_over(unused.words));
        let mut drafts = std::mem::take(&mut self.drafts);
        if let Some(last) = drafts.last().filter(|_| drafts.len() > MOST_DRAFTS) {
            self.doubts.push((
                drafts[MOST_DRAFTS].words.start..last.words.end.max(drafts[MOST_DRAFTS].words.end),
                Reason::TooManySteps,
            ));
            drafts.truncate(MOST_DRAFTS);
        }
        let drafts = self.joined(in_their_order(drafts));
        let (steps, mut sources): (Vec<Step>, Vec<String>) = self.checked(drafts).into_iter().unzip();
        let intent = self.intent(steps, &mut sources);
        if intent.is_none() {
            self.doubts.extend(self.manner_to_come.take().map(|(words, _)| (words, Reason::NeedsAStep)));
            self.doubts.retain(|(words, _)| !words.is_empty());
            if self.doubts.is_empty() {
                self.doubts = self.news.drain(..).map(|words| (words, Reason::NoStep)).collect();
            }
        }
        self.doubts.sort_by_key(|(words, _)| words.start);
        let news = self.news.iter().map(|words| self.typed(words)).filter(|words| !sources.contains(words));
        Proposal { intent, news: news.collect(), doubts: self.told_doubts(), sources }
    }

    fn intent(&self, mut steps: Vec<Step>, sources: &mut Vec<String>) -> Option<Intent> {
        let mut flat = FlatIntent {
            no_skirmishers: self.no_skirmishers,
            leave: self.leave.clone(),
            ..FlatIntent::default()
        };
        if steps.is_empty() && self.last_order == Some(Last::Cancel) && self.doubts.is_empty() {
            steps.extend(FlatStep::to(Verb::Hold).parse());
            sources.push(String::new());
        }
        let only_adds = adds_to_the_last(&Intent::passed(steps.clone(), &flat));
        flat.last_order = match self.last_order {
            Some(Last::CarryOn) => Some(LastOrder::CarryOn),
            Some(Last::GoAhead) => Some(LastOrder::GoAhead),
            Some(Last::Cancel) => None,
            None => (only_adds
                && (!steps.is_empty() || flat != FlatIntent::default() && self.doubts.is_empty()))
            .then_some(LastOrder::CarryOn),
        };
        (!steps.is_empty() || flat.last_order.is_some()).then(|| Intent::passed(steps, &flat))
    }

    fn joined(&self, drafts: Vec<Draft>) -> Vec<Draft> {
        let is_a_task = |draft: &Draft| {
            !draft.is_a_stopgap && !draft.stands_by() && draft.step.who.is_none() && !draft.is_tied
        };
        let has_a_task =
            drafts.iter().any(|draft| is_a_task(draft) && !draft.has_a_start() && draft.fault.is_none());
        let mut is_stopped = has_a_task || self.last_order == Some(Last::CarryOn);
        let mut joined: Vec<Draft> = Vec::new();
        for mut draft in drafts {
            if draft.is_a_stopgap
                && (std::mem::replace(&mut is_stopped, true) || draft.fault.is_some())
                && !draft.has_a_start()
            {
                continue;
            }
            match joined.last_mut() {
                Some(last) if let Some(one) = draft.joined_to(last) => *last = one,
                Some(last) => {
                    self.fit_together(last, &mut draft);
                    joined.push(draft);
                }
                None => joined.push(draft),
            }
        }
        joined
    }

    /// Two steps that would be at odds if the second simply followed the first.
    fn fit_together(&self, last: &mut Draft, next: &mut Draft) {
        let is_at_once = !next.is_a_sequel
            && !next.has_a_start()
            && next.step.who.is_none()
            && last.step.who.is_none()
            && !last.stands_by();
        match (last.step.verb, next.step.verb) {
            _ if !is_at_once || last.is_a_stopgap => {}
            // "Fall back, and take position at the knoll".
            (Verb::Withdraw, Verb::Hold | Verb::Rally)
                if !last.step.has_a_place()
                    && last.step.yards.is_none()
                    && next.step.to.is_none()
                    && next.step.has_a_place() =>
            {
                let goal = next.step.parse().ok().and_then(|step| step.goal().cloned());
                last.step.set_goal(goal.as_ref());
            }
            (Verb::Hold, Verb::Hold)
                if last.step.until.is_none()
                    && next.step.has_a_place()
                    && next.step.place != last.step.place =>
            {
                next.fault.get_or_insert(Reason::TwoPlaces);
            }
            (Verb::Hold, Verb::Scout | Verb::Screen)
                if last.step.until.is_none()
                    && let Some(who) = self.detachment() =>
            {
                (next.step.who, next.step.meanwhile, next.is_tied) = (Some(who), true, true);
            }
            _ => {}
        }
    }

    /// A step that is dropped takes with it those that lean on it, and any attack that would start from the wrong place.
    fn checked(&mut self, drafts: Vec<Draft>) -> Vec<(Step, String)> {
        let mut steps: Vec<(Step, String)> = Vec::new();
        let (mut follows_a_doubt, mut has_a_gap) = (false, false);
        for mut draft in drafts {
            if draft.step.who.is_none() && !draft.step.verb.is_of_the_chain() {
                draft.step = with_particulars_of(&draft.step, &self.throughout);
            }
            let is_loose_pivot =
                matches!(draft.step.shape, Some(Shape::Pivot(_))) && !draft.step.has_a_front();
            draft.step.shape = draft.step.shape.filter(|_| !is_loose_pivot);
            draft.step.meanwhile &= draft.step.who.is_some() && !draft.has_a_start();
            let is_only_to_be_ready = draft.is_tied && draft.step.when == Some(Condition::Ordered);
            let leans = follows_a_doubt && (draft.is_a_sequel || draft.is_tied)
                || has_a_gap && draft.step.verb.is_an_attack();
            let step = match draft.fault.take() {
                Some(why) => Err(why),
                None if leans && !draft.has_a_start() => Err(Reason::FollowsADoubt),
                None if steps.len() == MOST_STEPS => Err(Reason::TooManySteps),
                None => self.reader.check.step(&draft.step).map_err(Reason::Refused),
            };
            follows_a_doubt = step.is_err() && draft.step.who.is_none();
            has_a_gap |= follows_a_doubt
                && !draft.has_a_start()
                && (draft.step.verb == Verb::Move || draft.act == Act::Wait || draft.step.verb == Verb::Hold);
            match step {
                Ok(step) => steps.push((step, self.typed(&draft.words))),
                // "Be ready to march" need not say where.
                Err(Reason::Refused(_) | Reason::UnknownFriend) if is_only_to_be_ready => {
                    self.news.push(draft.words)
                }
                Err(why) => self.doubts.push((draft.words, why)),
            }
        }
        steps
    }

    /// Those that follow one another for the same reason are told as one.
    fn told_doubts(&self) -> Vec<Doubt> {
        let mut doubts: Vec<(Range<usize>, &Reason)> = Vec::new();
        for (words, reason) in &self.doubts {
            match doubts.last_mut() {
                Some((last, its))
                    if (*its == reason || *reason == Reason::FollowsADoubt)
                        && words.start <= last.end + 12 =>
                {
                    last.end = last.end.max(words.end)
                }
                _ => doubts.push((words.clone(), reason)),
            }
        }
        let told = |(words, reason): (Range<usize>, &Reason)| Doubt {
            words: self.typed(&words),
            reason: reason.clone(),
            choices: self.choices(reason),
        };
        doubts.into_iter().map(told).collect()
    }

    fn choices(&self, reason: &Reason) -> Vec<Choice> {
        let Reason::Ambiguous { typed, at, names } = reason else { return Vec::new() };
        let earlier = self.prose[..*at].matches(typed.as_str()).count();
        // "Smith's right" keeps its "'s".
        let ending = ["'s", "’s"].into_iter().find(|ending| {
            typed.ends_with(ending) && names.iter().all(|name| self.reader.check.map.place(name).is_none())
        });
        names
            .iter()
            .map(|name| Choice {
                typed: typed.clone(),
                earlier,
                meant: format!("{name}{}", ending.unwrap_or_default()),
            })
            .collect()
    }
}

/// A plain step that is written after a standing instruction is no part of it, and so goes before it.
fn in_their_order(drafts: Vec<Draft>) -> Vec<Draft> {
    let (mut all, mut first_standing, mut is_moving_up) = (Vec::new(), None, false);
    for draft in drafts {
        // "At 7:00 Cruft will cross and attack": the hour is for both.
        let mut his_last = all.iter().rev().take_while(|last: &&Draft| last.step.who == draft.step.who);
        let follows_his_hour = draft.step.who.is_some() && his_last.any(|last| last.step.at.is_some());
        let goes_with_the_last =
            (draft.is_a_sequel || draft.is_tied || draft.step.meanwhile || follows_his_hour)
                && !draft.is_a_stopgap;
        is_moving_up =
            !draft.has_a_start() && first_standing.is_some() && (!goes_with_the_last || is_moving_up);
        match first_standing.as_mut().filter(|_| is_moving_up) {
            Some(place) => {
                all.insert(*place, draft);
                *place += 1;
            }
            None => {
                // What waits for an hour or a friend is in the sequence, and later steps follow it.
                if draft.has_a_start() {
                    first_standing = first_standing.or(Some(all.len())).filter(|_| draft.stands_by());
                }
                all.push(draft);
            }
        }
    }
    all
}
