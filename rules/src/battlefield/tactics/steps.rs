//! A command's turn: the step in hand, each body's move, and what has come of it.

use super::{advance::Progress, mistakes::Manner};
use crate::{
    battlefield::{
        bound::Bound,
        command::{Body, Command},
        field_reports::News,
        movement::moves::Drill,
    },
    model::{
        forces::Piece,
        intent::{Intent, Step, Task, Trigger, Verb},
    },
    state::plan::{Course, Plan, Source},
};

impl Bound<'_> {
    pub(crate) fn manoeuvre(&mut self, command: &Command) {
        let id = self.board[command.head].id.clone();
        let mut plan = self.operations.plans.remove(&id);
        let manner = self.manners.get(&id).copied().unwrap_or_default();
        let step = plan.as_mut().and_then(|plan| self.step_in_hand(command, plan));
        let drill =
            Drill::of(step.as_ref(), plan.as_ref(), manner, self.docked.get(&id).copied().unwrap_or(0));
        self.dice_actions(command, step.is_some());
        self.see_to_casualties(command, drill);
        let has_arrived = plan.as_ref().is_some_and(|plan| plan.step > 0);
        match plan.as_mut().zip(step.as_ref()) {
            _ if self.gives_way_to_impulse(command, manner, drill) => {}
            Some((plan, step)) => self.pursue(command, plan, step, manner, drill),
            None => command.bodies.iter().for_each(|body| {
                self.stand_by(body, drill, plan.is_some() && body.guide() == command.head, has_arrived)
            }),
        }
        let is_on_the_move = step.is_some() || manner.lapse.is_some();
        let joins =
            plan.as_ref().filter(|_| step.is_some_and(|step| step.verb() == Verb::Join)).and_then(|plan| {
                match plan.source {
                    Source::Order { from_hex, .. } => from_hex,
                    Source::Leading | Source::Own => None,
                }
            });
        self.bring_up_officers(command, is_on_the_move, joins);
        self.operations.plans.extend(plan.map(|plan| (id, plan)));
    }

    /// Steps that only change the chain of command take no time.
    fn step_in_hand(&mut self, command: &Command, plan: &mut Plan) -> Option<Step> {
        plan.keep_time(self.now);
        loop {
            let step = plan.in_hand().filter(|step| step.trigger.allows(self.now.time))?.clone();
            if plan.course.is_none() {
                self.change_allegiance(command.head, &step);
            }
            if step.task == Task::Detach {
                plan.go_to_step(plan.step + 1);
                continue;
            }
            let mut course =
                plan.course.take().unwrap_or_else(|| Course::of(&self.board, command, plan, &step));
            course.keep_up(&self.board, command, plan, &step);
            plan.course = Some(course);
            return Some(step);
        }
    }

    /// Rules 4, 5, 7 and 10.
    fn change_allegiance(&mut self, head: Piece, step: &Step) {
        let forces = &mut self.board.forces;
        let is_above_him = |id: &_| {
            forces.get(id).is_some_and(|command| {
                command.level > forces[head].level && !forces.is_under(command, &forces[head].id)
            })
        };
        let command = step.task.friend().cloned().filter(is_above_him);
        let force = &mut forces[head];
        match step.verb() {
            Verb::Detach => force.chain.detached = true,
            Verb::Rejoin => (force.chain.detached, force.chain.attached_to) = (false, None),
            Verb::Attach if command.is_some() => {
                (force.chain.detached, force.chain.attached_to) =
                    (false, command.filter(|id| Some(id) != force.chain.commander.as_ref()))
            }
            _ => {}
        }
    }

    fn pursue(&mut self, command: &Command, plan: &mut Plan, step: &Step, manner: Manner, drill: Drill) {
        let Some(mut course) = plan.course.take() else { return };
        self.mind_the_road(command, &mut course, manner);
        let mut mistaken = self.mistaken_course(command, &course, manner);
        let followed = mistaken.as_mut().unwrap_or(&mut course);

        let mut bodies: Vec<&Body> = command.bodies.iter().collect();
        let aim = followed.waypoints.first().copied().unwrap_or(followed.goal);
        bodies.sort_by_key(|body| {
            let passed = followed.posts.get(&self.board[body.head].id).map_or(0, |post| post.passed);
            (
                std::cmp::Reverse(passed),
                self.board[body.guide()].position.hex.distance(if passed == 0 { aim } else { followed.goal }),
            )
        });
        let held_back = self.held_back(command, manner);
        let mut progress = Progress::FoughtOut;
        for body in bodies {
            let Some(post) = followed.posts.get_mut(&self.board[body.head].id) else { continue };
            progress = progress.max(self.move_body(
                body,
                post,
                &followed.waypoints,
                followed.front,
                drill,
                &held_back,
            ));
        }
        if mistaken.is_some() || !held_back.is_empty() || command.bodies.is_empty() {
            progress = Progress::Moving;
        }
        if progress == Progress::Arrived && self.finds_his_mistake(command, &mut course) {
            progress = Progress::Moving;
        }
        course.stalled = if progress == Progress::Stalled { course.stalled.saturating_add(1) } else { 0 };
        plan.course = Some(course);
        self.take_stock(command, plan, step, progress);
    }

    fn take_stock(&mut self, command: &Command, plan: &mut Plan, step: &Step, progress: Progress) {
        let is_last = plan.step + 1 == plan.intent.steps().len();
        let is_open_ended = matches!(step.verb(), Verb::Hold | Verb::Support)
            && plan.intent.steps().get(plan.step + 1).is_none_or(|next| next.trigger != Trigger::InTurn);
        let is_leading = plan.source == Source::Leading;
        let Some(course) = &mut plan.course else { return };
        let news = match progress {
            _ if is_leading => None,
            Progress::Arrived if is_open_ended => (!std::mem::replace(&mut course.has_told_of_arrival, true)
                && (step.has_a_place() || step.verb() == Verb::Support || plan.step > 0))
                .then_some(News::InPosition),
            Progress::Stopped if step.verb() != Verb::Scout => {
                (!matches!(step.verb(), Verb::Attack | Verb::Support)
                    && !std::mem::replace(&mut course.has_told_of_enemy, true))
                .then_some(News::WayBarred)
            }
            Progress::Arrived | Progress::Stopped => {
                plan.go_to_step(plan.step + 1);
                is_last.then_some(News::Finished)
            }
            Progress::FoughtOut => {
                plan.go_to_step(plan.intent.steps().len());
                Some(News::FoughtOut)
            }
            Progress::NoWay => {
                plan.go_to_step(plan.intent.steps().len());
                Some(News::NoWay)
            }
            Progress::Moving | Progress::Stalled => None,
        };
        if let Some(news) = news {
            self.report(command, Some(plan), news);
        }
        if plan.is_done() && matches!(step.verb(), Verb::Rejoin | Verb::Attach) {
            // From now on any order to its commander is the newer.
            (plan.since, plan.intent) = (0, Intent::STAY);
        }
    }
}
