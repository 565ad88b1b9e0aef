//! As a turn opens, each officer goes over his order: what is over, what is now due, and what he is to hand to a part.

use std::{collections::BTreeMap, ops::Range};

use super::{conditions::Observer, extent::Extent, parts};
use crate::{
    battlefield::{board::Board, command::Command},
    model::{
        ids::ForceId,
        intent::{Condition, Intent, Step, Task, Trigger, Verb},
    },
    state::plan::{Plan, Source},
};

/// Changes the command's own plan, and may give plans to its parts or to a friend whom it relieves.
pub fn go_over(
    board: &Board<'_>,
    command: &Command,
    plans: &mut BTreeMap<ForceId, Plan>,
    is_spoken_for: impl Fn(&ForceId) -> bool,
) {
    let id = &board[command.head].id;
    let Some(mut plan) = plans.remove(id) else { return };
    let has_conditions = plan.intent.steps().iter().any(|step| step.conditions().next().is_some());
    let observer = has_conditions.then(|| Observer::new(board, command));
    let mut review = Review { board, observer: observer.as_ref(), plan: &mut plan, shares: Vec::new() };
    review.end_what_is_over();
    review.plan.keep_time(board.now);
    review.heed_standing_instructions();
    review.start_what_is_due();
    for share in review.shares {
        parts::hand_over(board, command, &plan, share, plans, &is_spoken_for);
    }
    observer.iter().for_each(|observer| observer.take_note(&mut plan));
    plan.watch.has_the_word = false;
    if let Some((friend, back)) =
        relieved(board, command, &plan, plans).filter(|(friend, _)| !is_spoken_for(friend))
    {
        plans.insert(friend, back);
    }
    plans.insert(id.clone(), plan);
}

struct Review<'a> {
    board: &'a Board<'a>,
    observer: Option<&'a Observer<'a>>,
    plan: &'a mut Plan,
    /// The steps that go to parts.
    shares: Vec<Range<usize>>,
}

impl Review<'_> {
    /// The word starts or ends one step, and no more.
    fn finds(&mut self, condition: &Condition) -> bool {
        let is_so = self.observer.is_some_and(|observer| observer.finds(condition, self.plan));
        self.plan.watch.has_the_word &= *condition != Condition::Ordered;
        is_so
    }

    fn is_due(&mut self, trigger: &Trigger) -> bool {
        match trigger {
            Trigger::InTurn | Trigger::Meanwhile => true,
            Trigger::At(time) => *time <= self.board.now.time,
            Trigger::When(condition) | Trigger::If(condition) => self.finds(condition),
        }
    }

    fn end_what_is_over(&mut self) {
        let (now, plan) = (self.board.now, &*self.plan);
        let Some(step) = plan.under_way(now).filter(|_| plan.watch.is_under_way).cloned() else { return };
        let next = plan.following().cloned();
        let has_fired_its_time = matches!(step.verb(), Verb::Bombard | Verb::Demonstrate)
            && next.as_ref().is_some_and(|next| next.trigger == Trigger::InTurn)
            && plan.watch.began.is_some_and(|began| {
                now.time.minutes_since(began) >= self.board.rules.tactics.orders.fires_for_minutes.into()
            });
        if step.until.as_ref().map_or(has_fired_its_time, |until| self.finds(until)) {
            return self.plan.go_on();
        }
        // He does not break off a march for a friend, as he does for the enemy or for a place on his way.
        let cuts_short = |condition: &Condition| {
            step.until.is_none() && (step.verb().lasts() || condition.friend().is_none())
        };
        if let Some(Trigger::When(awaited)) = next.map(|next| next.trigger)
            && cuts_short(&awaited)
            && self.finds(&awaited)
        {
            self.plan.watch.resumes = None;
            self.plan.go_on();
            self.begin();
        }
    }

    fn heed_standing_instructions(&mut self) {
        let standing: Vec<(usize, Step)> =
            self.plan.standing_by().map(|(place, step)| (place, step.clone())).collect();
        for (place, step) in standing {
            if !self.is_due(&step.trigger) {
                continue;
            }
            self.plan.watch.used.insert(place);
            if step.who.is_none() {
                let is_a_sortie = step.verb().is_an_attack()
                    && step.goal().is_none()
                    && matches!(step.trigger, Trigger::If(_));
                self.plan.watch.resumes =
                    self.plan.under_way(self.board.now).filter(|_| is_a_sortie).map(|_| self.plan.step);
                self.plan.go_to_step(place);
                return self.begin();
            }
            self.shares.push(self.plan.share_at(place));
            self.shares.extend(self.plan.shares_beside(place));
            let next = self.plan.after(place);
            if self.plan.intent.steps().get(next).is_some_and(|next| next.trigger.follows_on()) {
                return self.plan.go_to_step(next);
            }
        }
    }

    fn start_what_is_due(&mut self) {
        self.plan.watch.began.get_or_insert(self.board.now.time);
        while let Some(step) = self.plan.in_hand().filter(|_| !self.plan.watch.is_under_way).cloned() {
            if !self.is_due(&step.trigger) {
                return;
            }
            self.begin();
            if step.who.is_some() {
                self.shares.push(self.plan.share_at(self.plan.step));
                self.plan.go_on();
            }
        }
    }

    fn begin(&mut self) {
        (self.plan.watch.is_under_way, self.plan.watch.began) = (true, Some(self.board.now.time));
        self.shares.extend(self.plan.shares_beside(self.plan.step));
    }
}

/// A friend goes back once his relief is close behind him, unless a stranger's order would take him from a task.
fn relieved(
    board: &Board<'_>,
    command: &Command,
    plan: &Plan,
    plans: &BTreeMap<ForceId, Plan>,
) -> Option<(ForceId, Plan)> {
    let Task::Relieve(id) = &plan.under_way(board.now)?.task else { return None };
    let (friend, course) = (board.forces.piece(id)?, plan.course.as_ref()?);
    let his = Extent::of_a_friend(board, friend, command)?;
    let his_step = plans.get(id).and_then(|his| his.under_way(board.now));
    let is_from_above =
        matches!(&plan.source, Source::Order { from, .. } if board.forces.is_under(&board[friend], from));
    let is_free = match his_step.map(Step::verb) {
        None | Some(Verb::Hold) => true,
        Some(Verb::Withdraw) => false,
        Some(_) => is_from_above,
    };
    let near = u32::from(board.rules.field.engages_within);
    let is_in_the_way = his.distance(course.goal) <= 2 && !course.has_told_of_arrival;
    (is_free && is_in_the_way && command.middle(board).distance(course.goal) <= near).then_some(())?;
    let back = board.map().held_within(his.line.stepped(his.rear - i64::from(near), 0).centre);
    Some((id.clone(), Plan::new(Source::Own, Intent::withdraw(back), board.now.turn)))
}
