//! What has been made of an order so far.

use super::{clause::Clause, draft::Draft};
use crate::{
    model::{
        clock::GameTime,
        ids::ForceId,
        intent::{FlatStep, Intent, MOST_STEPS, Step, Verb},
    },
    orders::{
        check::Check,
        reader::{
            doubt::{Doubt, Passage, Reason},
            syntax::cursor::Cursor,
        },
    },
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    pub intent: Option<Intent>,
    pub doubts: Vec<Doubt>,
}

#[derive(Default)]
pub struct Reading {
    steps: Vec<Step>,
    no_skirmishers: bool,
    leave: Vec<ForceId>,
    doubts: Vec<Doubt>,
    /// A step is missing, so those after it would start from the wrong place.
    pub has_a_gap: bool,
    /// The words just before were not understood, so "then" and "there" have no meaning.
    is_after_a_doubt: bool,
    next_starts: Option<GameTime>,
}

impl Reading {
    pub fn admit(&mut self, words: Cursor<'_>, reason: Reason) {
        self.doubts.push(Doubt { passage: Passage::Typed(words.typed()), reason });
        self.is_after_a_doubt = true;
    }

    /// Gives up the steps so far, which have turned out to hang on a condition.
    pub fn take_back(&mut self) {
        if !self.steps.is_empty() {
            let steps = Intent::passed(std::mem::take(&mut self.steps), false, Vec::new());
            self.doubts.push(Doubt { passage: Passage::Read(steps), reason: Reason::Condition });
            self.has_a_gap = true;
        }
    }

    pub fn keep(&mut self, clauses: Vec<(Cursor<'_>, Clause)>, check: &Check<'_>) {
        let mut clauses = clauses.into_iter().peekable();
        while let Some((words, clause)) = clauses.next() {
            match clause {
                Clause::Leave(parts) => self.leave.extend(parts),
                Clause::NoSkirmishers => self.no_skirmishers = true,
                Clause::Nothing => {}
                Clause::Step { mut draft, is_sequel } => {
                    // A road with no goal is no step by itself, so it must be joined before it is checked.
                    while let Some((_, Clause::Step { draft: next, is_sequel })) = clauses.peek()
                        && (!is_sequel
                            || draft.step.road.is_none()
                                && !draft.step.has_a_place()
                                && draft.step.verb == Verb::Move)
                        && let Some(step) = next.joined_to(&draft.step)
                    {
                        (draft.step, draft.until) = (step, next.until.or(draft.until));
                        clauses.next();
                    }
                    if let Err(reason) = self.add(*draft, is_sequel, check) {
                        self.admit(words, reason);
                        self.has_a_gap = true;
                    }
                }
            }
        }
    }

    fn add(&mut self, mut draft: Draft, is_sequel: bool, check: &Check<'_>) -> Result<(), Reason> {
        let leans = draft.refers_back || is_sequel && draft.step.at.is_none();
        if self.has_a_gap || leans && self.is_after_a_doubt {
            return Err(Reason::FollowsADoubt);
        }
        if draft.refers_back && self.steps.is_empty() {
            return Err(Reason::NeedsAPlace);
        }
        draft.step.at = draft.step.at.or(self.next_starts);
        let whole =
            self.steps.last().filter(|_| !is_sequel).and_then(|last| draft.joined_to(&FlatStep::from(last)));
        let step = check.step(whole.as_ref().unwrap_or(&draft.step)).map_err(Reason::Refused)?;
        if whole.is_some() {
            self.steps.pop();
        } else if self.steps.len() == MOST_STEPS {
            return Err(Reason::TooManySteps);
        }
        self.steps.push(step);
        (self.next_starts, self.is_after_a_doubt) = (draft.until, false);
        Ok(())
    }

    pub fn finish(self) -> Proposal {
        let Self { steps, no_skirmishers, leave, mut doubts, .. } = self;
        let intent = Intent::passed(steps, no_skirmishers, leave);
        if !intent.steps().is_empty() {
            return Proposal { intent: Some(intent), doubts };
        }
        if intent != Intent::STAY {
            doubts.push(Doubt { passage: Passage::Read(intent), reason: Reason::NeedsAStep });
        }
        Proposal { intent: None, doubts }
    }
}
