//! A sentence, and how much of it can be trusted once a part is not understood.

use super::{
    ASIDE, Doubt, Reader,
    clause::{Clause, Failure},
    phrases::{CONDITIONS, LEAD_INS, Manner, NEGATIONS, STATEMENTS, VERBS},
    step::Draft,
    tokens::Cursor,
};
use crate::{
    model::clock::GameTime,
    orders::{Intent, Task, Verb, check::MOST_STEPS},
};

const CONDITION: &str =
    "it depends on something that a step cannot wait for; only a time on the clock will do";
const NEGATION: &str = "it says what not to do, and he does only what his steps say";
const FOLLOWS: &str = "it follows on something that was not understood";
const AFTERTHOUGHTS: &str =
    "do this|do so|do it|do that|only|but only|but not|not until|not before|do not do|do not start|this only";
const MOST_CLAUSES: usize = 40;

/// What has been made of an order so far.
#[derive(Default)]
pub struct Reading {
    pub intent: Intent,
    pub doubts: Vec<Doubt>,
    /// A step is missing, so those after it would start from the wrong place.
    has_a_gap: bool,
    /// The words just before were not understood, so "then" and "there" have no meaning.
    is_after_a_doubt: bool,
    next_starts: Option<GameTime>,
}

impl Reading {
    pub fn admit(&mut self, words: Cursor<'_>, why: &str) {
        self.doubts.push(Doubt::new(words.typed(), why));
        self.is_after_a_doubt = true;
    }
}

fn has_a_verb(words: Cursor<'_>) -> bool {
    words.onward().any(|mut here| here.choose(VERBS).is_some())
}

/// "Take the pike and move to the ford" is one step, and so is "hold the ford and face east".
fn joined(first: &Task, draft: &Draft) -> Option<Task> {
    let next = &draft.task;
    let has_a_way = |task: &Task| task.by.is_some() || task.road.is_some();
    if next.at.is_some() {
        None
    } else if first.verb == Verb::Move
        && has_a_way(first)
        && !first.has_a_place()
        && next.has_a_place()
        && !has_a_way(next)
    {
        Some(Task { by: first.by.clone(), road: first.road, at: first.at, ..next.clone() })
    } else if first.verb == Verb::Move
        && next.verb == Verb::Move
        && !has_a_way(first)
        && has_a_way(next)
        && !next.has_a_place()
        && draft.manner == Manner::ByRoad
    {
        Some(Task { by: next.by.clone(), road: next.road, ..first.clone() })
    } else if first.verb == Verb::Hold && next.verb == Verb::Hold && !next.has_a_place() {
        let front = if next.facing.is_some() || next.line.is_some() { next } else { first };
        Some(Task {
            facing: front.facing,
            line: front.line,
            at_all_costs: first.at_all_costs || next.at_all_costs,
            ..first.clone()
        })
    } else {
        None
    }
}

impl Reader<'_> {
    /// Reads up to and past the next stop.
    pub(super) fn sentence(&self, words: &mut Cursor<'_>, reading: &mut Reading) {
        let whole = *words;
        let (mut clauses, mut failed) = (Vec::new(), None);
        while !words.is_at_a_stop() && failed.is_none() {
            let start = *words;
            match self.clause(words) {
                Ok(_) if clauses.len() >= MOST_CLAUSES => {
                    failed = Some((start, Failure::Step("the sentence is too long".to_owned())))
                }
                Ok(Clause::Nothing) => {}
                Ok(clause) => clauses.push((start.before(*words), clause)),
                Err(failure) => failed = Some((start, failure)),
            }
        }
        let Some((start, failure)) = failed else {
            if words.word() == "?" {
                reading.admit(whole.before(*words), ASIDE);
            } else {
                self.keep(clauses, reading);
            }
            return words.skip(1);
        };

        let is_conditional = start.up_to(".|;|?").holds(CONDITIONS);
        let mut rest = start.up_to(if is_conditional { ".|?" } else { ".|;|?" });
        let is_negative = rest.holds(NEGATIONS);
        // "Do not attack, but hold", and "the ford is open, so move".
        let turn = rest.onward().skip(1).find(|here| {
            here.sees(if is_negative { "but" } else { ", so|and so|therefore" })
                && !here.sees(", so that|, so as")
        });
        let turn = turn.filter(|_| !is_conditional && matches!(failure, Failure::NoVerb));
        rest = turn.map_or(rest, |turn| rest.before(turn));
        *words = start;
        words.skip(rest.rest.len());

        // "Attack. Do this only if he weakens."
        if clauses.is_empty()
            && is_conditional
            && rest.sees(AFTERTHOUGHTS)
            && !reading.intent.steps.is_empty()
        {
            let steps = Intent { steps: std::mem::take(&mut reading.intent.steps), ..Intent::default() };
            reading.doubts.push(Doubt::new(steps.in_words(self.view, self.map), CONDITION));
            reading.has_a_gap = true;
        }
        if words.word() == "?" || !clauses.is_empty() && governs(rest, &clauses) {
            reading.admit(whole.before(*words), if words.word() == "?" { ASIDE } else { CONDITION });
            reading.has_a_gap |= !clauses.is_empty();
        } else {
            self.keep(clauses, reading);
            let is_a_step = matches!(failure, Failure::Step(_))
                || !is_negative && !is_conditional && self.may_be_a_step(rest);
            // "If you are pressed:" governs what comes after it.
            reading.has_a_gap |= is_a_step
                || is_conditional
                    && !has_a_verb(rest)
                    && !rest.holds("is|are|was|were|has|have|good morning")
                || rest.holds("as follows|the following");
            let why = match &failure {
                Failure::NoVerb if !has_a_verb(rest) && !is_a_step => ASIDE,
                _ if is_conditional && !rest.sees("the|i|we|he|they") => CONDITION,
                Failure::Step(why) | Failure::Leave(why) => why,
                Failure::NoVerb if is_negative => NEGATION,
                Failure::NoVerb if is_a_step => "no step begins with those words",
                Failure::NoVerb => ASIDE,
            };
            reading.admit(rest, why);
            reading.has_a_gap |= words.word() == "."
                && is_conditional
                && rest.sees("if|when|should|once")
                && !has_a_verb(rest);
        }
        if !words.take(", so|and so|therefore") {
            words.skip(1);
        }
    }

    /// Unknown words that are not news, and name a place or a step, may be a march in other words.
    fn may_be_a_step(&self, words: Cursor<'_>) -> bool {
        let has_ground = |mut here: Cursor<'_>| {
            here.sees("then|await") || here.direction().is_some() || self.names.place(&mut here).is_some()
        };
        let mut start = words;
        while start.take(",|and|but") || start.take(LEAD_INS) {}
        !start.holds(STATEMENTS)
            && !start.sees("the|enemy|our|my|their")
            && start.first(40).onward().any(has_ground)
    }

    fn keep(&self, clauses: Vec<(Cursor<'_>, Clause)>, reading: &mut Reading) {
        let mut clauses = clauses.into_iter().peekable();
        while let Some((words, clause)) = clauses.next() {
            match clause {
                Clause::Leave(parts) => reading.intent.leave.extend(parts),
                Clause::NoSkirmishers => reading.intent.no_skirmishers = true,
                Clause::Nothing => {}
                Clause::Step { mut draft, is_sequel } => {
                    // A road with no goal is no step by itself, so it must be joined before it is checked.
                    while let Some((_, Clause::Step { draft: next, is_sequel })) = clauses.peek()
                        && (!is_sequel
                            || draft.task.road.is_none()
                                && !draft.task.has_a_place()
                                && draft.task.verb == Verb::Move)
                        && let Some(task) = joined(&draft.task, next)
                    {
                        (draft.task, draft.until) = (task, next.until.or(draft.until));
                        clauses.next();
                    }
                    if let Err(why) = self.add(*draft, is_sequel, reading) {
                        reading.admit(words, &why);
                        reading.has_a_gap = true;
                    }
                }
            }
        }
    }

    fn add(&self, mut draft: Draft, is_sequel: bool, reading: &mut Reading) -> Result<(), String> {
        let steps = &mut reading.intent.steps;
        let leans = draft.refers_back || is_sequel && draft.task.at.is_none();
        if reading.has_a_gap || leans && reading.is_after_a_doubt {
            return Err(FOLLOWS.to_owned());
        }
        if draft.refers_back && steps.is_empty() {
            return Err("say which place is meant".to_owned());
        }
        draft.task.at = draft.task.at.or(reading.next_starts);
        let whole = steps.last().filter(|_| !is_sequel).and_then(|last| joined(last, &draft));
        let task =
            whole.as_ref().unwrap_or(&draft.task).checked(self.view, self.to, self.in_person, self.map)?;
        if whole.is_some() {
            steps.pop();
        } else if steps.len() == MOST_STEPS {
            return Err(format!("an order has at most {MOST_STEPS} steps"));
        }
        steps.push(task);
        (reading.next_starts, reading.is_after_a_doubt) = (draft.until, false);
        Ok(())
    }
}

/// Whether words that were not understood may qualify the steps before them in their sentence.
fn governs(mut rest: Cursor<'_>, clauses: &[(Cursor<'_>, Clause)]) -> bool {
    rest.take(",");
    let is_apart = rest.take("and|but|then|and then");
    rest.take(",");
    if rest.sees("not|no ,|rather|i mean|wait|await") && !is_apart || rest.sees("not|wait|await|first") {
        return true;
    }
    // "Hold, and if pressed, withdraw".
    let has_its_own_step = is_apart && rest.sees("if|should|when|once|in case") && has_a_verb(rest);
    // "Hold, and do not attack unless you are attacked".
    let forbidden = rest.attempt(|rest| rest.need("do not|don't").and_then(|()| rest.choose(VERBS)));
    let forbids_another = forbidden.is_some_and(|(verb, _)| {
        verb != Verb::Move
            && !clauses
                .iter()
                .any(|(_, clause)| matches!(clause, Clause::Step { draft, .. } if draft.task.verb == verb))
    });
    rest.holds(CONDITIONS) && !has_its_own_step && !forbids_another
}
