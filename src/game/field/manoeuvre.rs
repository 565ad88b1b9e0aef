//! A command's turn: the step in hand, each body's move, and what has come of it.

use super::{
    bound::Bound,
    command::{Body, Command},
    deployment,
    march::Halt,
    mistakes::Manner,
    plan::{Course, Plan, Post, Source},
    tidings::News,
    troop::Drill,
};
use crate::game::{
    forces::Piece,
    intent::{Intent, Task, Verb},
    map::{Heading, Hex},
};

/// Beyond this an enemy has no bearing on how a body moves.
pub(super) const HEEDS_WITHIN: u32 = 16;
/// A move this short is not worth forming column for.
const SHORT_MOVE: u32 = 4;
/// A guide slows for regiments that are farther behind than this.
const STRAGGLING: u32 = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    FoughtOut,
    Arrived,
    NoWay,
    Stalled,
    /// By the enemy.
    Stopped,
    Moving,
}

impl Bound<'_> {
    pub(super) fn manoeuvre(&mut self, command: &Command) {
        let id = self.board[command.head].id.clone();
        let mut plan = self.operations.plans.remove(&id);
        let manner = self.manners.get(&id).copied().unwrap_or_default();
        let task = plan.as_mut().and_then(|plan| self.step_in_hand(command, plan));
        let drill =
            Drill::of(task.as_ref(), plan.as_ref(), manner, self.docked.get(&id).copied().unwrap_or(0));
        self.dice_actions(command, task.is_some());
        self.see_to_casualties(command, drill);
        let has_arrived = plan.as_ref().is_some_and(|plan| plan.step > 0);
        match plan.as_mut().zip(task.as_ref()) {
            _ if self.gives_way_to_impulse(command, manner, drill) => {}
            Some((plan, task)) => self.pursue(command, plan, task, manner, drill),
            None => command.bodies.iter().for_each(|body| {
                self.stand_by(body, drill, plan.is_some() && body.guide() == command.head, has_arrived)
            }),
        }
        let is_on_the_move = task.is_some() || manner.lapse.is_some();
        let joins =
            plan.as_ref().filter(|_| task.is_some_and(|task| task.verb == Verb::Join)).and_then(|plan| {
                match plan.source {
                    Source::Order { from_hex, .. } => from_hex,
                    Source::Leading | Source::Own => None,
                }
            });
        self.bring_up_officers(command, is_on_the_move, joins);
        self.operations.plans.extend(plan.map(|plan| (id, plan)));
    }

    /// Steps that only change the chain of command take no time.
    fn step_in_hand(&mut self, command: &Command, plan: &mut Plan) -> Option<Task> {
        plan.keep_time(self.now);
        loop {
            let task = plan.task().filter(|task| task.at.is_none_or(|time| time <= self.now.time))?.clone();
            if plan.course.is_none() {
                self.change_allegiance(command.head, &task);
            }
            if task.verb == Verb::Detach {
                plan.go_to_step(plan.step + 1);
                continue;
            }
            let mut course =
                plan.course.take().unwrap_or_else(|| Course::of(&self.board, command, plan, &task));
            course.keep_up(&self.board, command, plan, &task);
            plan.course = Some(course);
            return Some(task);
        }
    }

    /// Rules 4, 5, 7 and 10.
    fn change_allegiance(&mut self, head: Piece, task: &Task) {
        let forces = &mut self.board.forces;
        let is_above_him = |id: &_| {
            forces.get(id).is_some_and(|command| {
                command.level > forces[head].level && !forces.is_under(command, &forces[head].id)
            })
        };
        let command = task.force.clone().filter(is_above_him);
        let force = &mut forces[head];
        match task.verb {
            Verb::Detach => force.detached = true,
            Verb::Rejoin => (force.detached, force.attached_to) = (false, None),
            Verb::Attach if command.is_some() => {
                (force.detached, force.attached_to) =
                    (false, command.filter(|id| Some(id) != force.commander.as_ref()))
            }
            _ => {}
        }
    }

    fn pursue(&mut self, command: &Command, plan: &mut Plan, task: &Task, manner: Manner, drill: Drill) {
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
                self.board[body.guide()].hex.distance(if passed == 0 { aim } else { followed.goal }),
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
        self.take_stock(command, plan, task, progress);
    }

    fn take_stock(&mut self, command: &Command, plan: &mut Plan, task: &Task, progress: Progress) {
        let is_last = plan.step + 1 == plan.intent.steps.len();
        let is_open_ended = matches!(task.verb, Verb::Hold | Verb::Support)
            && plan.intent.steps.get(plan.step + 1).is_none_or(|next| next.at.is_some());
        let is_leading = plan.source == Source::Leading;
        let Some(course) = &mut plan.course else { return };
        let news = match progress {
            _ if is_leading => None,
            Progress::Arrived if is_open_ended => (!std::mem::replace(&mut course.has_told_of_arrival, true)
                && (task.has_a_place() || task.verb == Verb::Support || plan.step > 0))
                .then_some(News::InPosition),
            Progress::Stopped if task.verb != Verb::Scout => {
                (!matches!(task.verb, Verb::Attack | Verb::Support)
                    && !std::mem::replace(&mut course.has_told_of_enemy, true))
                .then_some(News::WayBarred)
            }
            Progress::Arrived | Progress::Stopped => {
                plan.go_to_step(plan.step + 1);
                is_last.then_some(News::Finished)
            }
            Progress::FoughtOut => {
                plan.go_to_step(plan.intent.steps.len());
                Some(News::FoughtOut)
            }
            Progress::NoWay => {
                plan.go_to_step(plan.intent.steps.len());
                Some(News::NoWay)
            }
            Progress::Moving | Progress::Stalled => None,
        };
        if let Some(news) = news {
            self.report(command, Some(plan), news);
        }
        if plan.is_done() && matches!(task.verb, Verb::Rejoin | Verb::Attach) {
            // From now on any order to its commander is the newer.
            (plan.since, plan.intent) = (0, Intent::default());
        }
    }

    /// The enemy whom an attacking body goes for: one close at hand, or in its way.
    fn quarry(&self, body: &Body, post: Post, known: &[Hex], drill: Drill) -> Option<Hex> {
        let (here, figures) = (self.board[body.guide()].hex, &self.board.rules.field);
        let reach =
            u32::from(if post.is_reserve { figures.engages_within / 2 } else { figures.engages_within });
        let is_in_the_way = |enemy: Hex| {
            let is_ahead = Heading::between(here, enemy).agreement(Heading::between(here, post.hex)) > 0
                && here.distance(post.hex) > 1;
            enemy.distance(here) <= reach
                && (is_ahead || enemy.distance(post.hex) <= SHORT_MOVE || enemy.distance(here) <= 1)
        };
        known
            .iter()
            .copied()
            .find(|&enemy| is_in_the_way(enemy))
            .filter(|_| drill.attacks && self.board[body.guide()].bears_arms())
    }

    fn move_body(
        &mut self,
        body: &Body,
        post: &mut Post,
        waypoints: &[Hex],
        front: Heading,
        drill: Drill,
        held_back: &[Piece],
    ) -> Progress {
        let (guide, start) = (body.guide(), self.board[body.guide()].hex);
        // A body that is fought out goes into no further attack, wherever that would lead.
        if drill.attacks
            && self.board[guide].bears_arms()
            && body.troops.iter().all(|&piece| self.board.is_spent(piece) || !self.board[piece].bears_arms())
        {
            self.stand_by(body, drill, true, true);
            return Progress::FoughtOut;
        }
        let before: Vec<Hex> = body.troops.iter().map(|&piece| self.board[piece].hex).collect();
        let known = self.enemy_known_to(body);
        let quarry = self.quarry(body, *post, &known, drill);
        let gap = known.first().map_or(u32::MAX, |enemy| enemy.distance(start));
        // Once deployed it is slower to form column again, or it would change at every glimpse.
        let (deploys, is_deployed) =
            (u32::from(self.board.rules.field.deploys_within), !self.board[guide].is_in_column());
        let to_go = if post.passed < waypoints.len() { u32::MAX } else { start.distance(post.hex) };
        let is_near =
            gap <= deploys + if is_deployed { 2 } else { 0 } || drill.attacks && to_go <= deploys / 2;
        let in_line = drill
            .in_line
            .unwrap_or(is_near && (is_deployed || !drill.withdraws) || is_deployed && to_go <= SHORT_MOVE);

        // Under the enemy's eye nobody shuffles for the sake of a hex or two.
        let is_settled = quarry.is_none() && to_go <= if is_near && !drill.withdraws { 2 } else { 0 };
        let halt = match quarry {
            _ if held_back.contains(&guide) => Halt::Short,
            _ if is_settled => Halt::Arrived,
            Some(enemy) => self.move_troops(guide, &[enemy], !in_line, &known, drill).0,
            None => {
                let lags = |&piece: &Piece| {
                    self.board[piece].bears_arms()
                        && !self.board[piece].disrupted
                        && self.board[piece].hex.distance(start) > STRAGGLING
                };
                let drill = if body.troops.iter().any(lags) { drill.slowed(50) } else { drill };
                let stages: Vec<Hex> =
                    waypoints.iter().skip(post.passed).copied().chain([post.hex]).collect();
                let (halt, passed) = self.move_troops(guide, &stages, !in_line, &known, drill);
                post.passed += passed;
                halt
            }
        };

        let here = self.board[guide].hex;
        let is_crowded_out = halt == Halt::Short
            && here == start
            && here.distance(post.hex) <= SHORT_MOVE
            && drill.percent > 0
            && !self.is_checked(guide);
        let has_arrived = quarry.is_none()
            && post.passed >= waypoints.len()
            && (halt == Halt::Arrived || here.distance(post.hex) <= 1 || is_crowded_out);
        let threat = quarry.or(known
            .first()
            .copied()
            .filter(|enemy| enemy.distance(here) <= if has_arrived { SHORT_MOVE } else { deploys }));
        let facing = threat
            .map_or(if has_arrived { front } else { Heading::between(start, post.hex) }, |enemy| {
                Heading::between(here, enemy)
            });
        let deploys_now = drill.in_line != Some(false) && (has_arrived || in_line);
        let others = if deploys_now {
            deployment::places_in_line(&self.board, body, facing)
        } else {
            self.places_in_column(body, post.hex)
        };
        for (piece, hex) in others.into_iter().filter(|(piece, _)| !held_back.contains(piece)) {
            let own = self.board[piece].hex;
            let is_well_enough = is_near && is_settled && own.distance(here) <= 3
                || self.has_a_field_of_fire(piece, here, drill);
            if !is_well_enough {
                self.move_troops(
                    piece,
                    &[hex],
                    !in_line && (!has_arrived || own.distance(hex) > SHORT_MOVE),
                    &known,
                    drill,
                );
            }
        }
        for &piece in &body.troops {
            let is_up = deploys_now && self.board[piece].hex.distance(here) <= SHORT_MOVE;
            self.take_post(piece, is_up.then_some(facing), has_arrived || halt != Halt::Short, drill);
        }

        if quarry.is_some() {
            self.chargers
                .push(body.troops.iter().copied().filter(|piece| !held_back.contains(piece)).collect());
        }
        let has_moved = body.troops.iter().zip(before).any(|(&piece, hex)| self.board[piece].hex != hex);
        let is_closed_up = body.troops.iter().all(|&piece| self.board[piece].hex.distance(here) <= 3);
        match halt {
            _ if has_arrived && (is_closed_up || !has_moved) => Progress::Arrived,
            Halt::NoWay => Progress::NoWay,
            _ if has_moved && (here != start || gap > deploys)
                || drill.percent < 100
                || self.is_checked(guide) =>
            {
                Progress::Moving
            }
            Halt::Enemy | Halt::HeldCrossing { .. } => Progress::Stopped,
            _ if is_near => Progress::Stopped,
            _ => Progress::Stalled,
        }
    }

    /// Each follows the guide, the nearest first. One that is already ahead of it waits.
    fn places_in_column(&self, body: &Body, goal: Hex) -> Vec<(Piece, Hex)> {
        let guide = self.board[body.guide()].hex;
        let is_ahead = |hex: Hex| hex.distance(goal) < guide.distance(goal) && hex.distance(guide) <= 2;
        let mut others: Vec<Piece> =
            body.troops[1..].iter().copied().filter(|&piece| !is_ahead(self.board[piece].hex)).collect();
        others.sort_by_key(|&piece| self.board[piece].hex.distance(guide));
        others.into_iter().map(|piece| (piece, guide)).collect()
    }

    /// Nearest first.
    pub(super) fn enemy_known_to(&self, body: &Body) -> Vec<Hex> {
        let mut known: Vec<Hex> = self
            .board
            .seen_by(&body.troops, HEEDS_WITHIN)
            .into_iter()
            .map(|enemy| self.board[enemy].hex)
            .collect();
        known.dedup();
        known
    }
}
