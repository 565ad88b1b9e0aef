//! A command's move: the step in hand, what comes before it, each body's part, and what has come of it.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    advance::{Advance, Progress},
    assault::Chargers,
    distress,
    drill::{Drill, Handling},
    impulses, mistakes, officers, stance, steps, targets,
};
use crate::{
    battlefield::{
        board::Board,
        command::{Body, Command},
        field_reports::Unwritten,
        fighting::fray::Fray,
        movement::moves::Moves,
    },
    combat::umpire::Setting,
    log::event::Happening,
    model::{figures::blunders::Lapse, ids::ForceId},
    state::plan::{Course, Plan},
};

/// The moves of one side's commands.
pub struct Manoeuvres<'a> {
    setting: Setting<'a>,
    handling: &'a Handling,
    plans: &'a mut BTreeMap<ForceId, Plan>,
    reports: &'a mut Vec<Unwritten>,
    chargers: Chargers,
}

impl<'a> Manoeuvres<'a> {
    pub fn new(
        setting: Setting<'a>,
        handling: &'a Handling,
        plans: &'a mut BTreeMap<ForceId, Plan>,
        reports: &'a mut Vec<Unwritten>,
    ) -> Self {
        Self { setting, handling, plans, reports, chargers: Chargers::new() }
    }

    pub fn into_chargers(self) -> Chargers {
        self.chargers
    }

    pub fn move_command(
        &mut self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        fray: &mut Fray<'_>,
        command: &Command,
    ) {
        let (id, played) = (board[command.head].id.clone(), self.setting.played);
        let mut plan = self.plans.remove(&id);
        let manner = self.handling.manners.get(&id).copied().unwrap_or_default();
        let docked = self.handling.docked.get(&id).copied().unwrap_or(0);
        let step = plan.as_mut().and_then(|plan| steps::in_hand(board, command, plan));
        let drill = Drill::of(step.as_ref(), plan.as_ref(), manner, docked);
        if board.is_for_fighting() {
            targets::roll_actions(board, &mut moves.budget, fray, command, step.is_some());
        }
        self.see_to_the_troops(board, moves, fray, command, drill);

        let is_overridden = manner
            .lapse
            .is_some_and(|lapse| mistakes::overrides_the_order(board, moves, command, lapse, drill));
        match plan.as_mut().zip(step.as_ref()) {
            _ if is_overridden => {}
            Some((plan, step)) => {
                if let Some(course) = &mut plan.course {
                    self.mind_the_road(board, fray, command, course, manner.lapse);
                    let progress = self.pursue(board, moves, command, course, manner.lapse, drill);
                    if let Some(news) = steps::take_stock(plan, step, progress) {
                        self.reports.extend(Unwritten::of(
                            board,
                            command,
                            Some(plan),
                            news,
                            played,
                            board.now,
                        ));
                    }
                }
            }
            None => self.stand_by(board, moves, command, plan.as_ref(), drill),
        }

        let is_on_the_move = step.is_some() || manner.lapse.is_some();
        let joins = plan.as_ref().zip(step.as_ref()).and_then(|(plan, step)| steps::joins(plan, step));
        officers::bring_up(board, moves, command, played, is_on_the_move, joins);
        self.plans.extend(plan.map(|plan| (id, plan)));
    }

    /// What its units do of their own accord, before any order.
    fn see_to_the_troops(
        &mut self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        fray: &mut Fray<'_>,
        command: &Command,
        drill: Drill,
    ) {
        for &piece in &command.members {
            if board.is_troops(piece) && !self.setting.played.contains(&board[piece].id) {
                if let Some(impulse) = fray.take_impulse(&board[piece]) {
                    impulses::follow(board, moves, &mut self.chargers, piece, impulse, drill);
                }
                distress::see_to(board, moves, command, piece, drill);
            }
        }
    }

    /// Strays come home, but not a unit that is where its own order sent it.
    fn stand_by(
        &self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        command: &Command,
        plan: Option<&Plan>,
        drill: Drill,
    ) {
        let has_arrived = plan.is_some_and(|plan| plan.step > 0);
        for body in &command.bodies {
            let was_sent = plan.is_some() && body.guide() == command.head;
            stance::stand_by(board, moves, body, drill, has_arrived, |board, piece| {
                board.home(piece, self.setting.played).filter(|_| !was_sent && !board[piece].chain.escort)
            });
        }
    }

    /// Takes a wrong turn, or rolls to notice one that he has taken.
    fn mind_the_road(
        &self,
        board: &Board<'_>,
        fray: &mut Fray<'_>,
        command: &Command,
        course: &mut Course,
        lapse: Option<Lapse>,
    ) {
        if lapse == Some(Lapse::WrongTurn) {
            mistakes::take_a_wrong_turn(board, command, course);
        } else if mistakes::is_on_the_wrong_road(course) {
            let (noticed, roll) =
                mistakes::roll_to_notice(&board[command.head], board.rules, self.setting.roller());
            fray.record_roll(&board[command.head], Happening::WrongRoad { noticed }, roll);
            if noticed {
                mistakes::turn_back(board, command, course);
            }
        }
    }

    /// Moves each body along the course, or where a blunder leads instead. The foremost go first.
    fn pursue(
        &mut self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        command: &Command,
        course: &mut Course,
        lapse: Option<Lapse>,
        drill: Drill,
    ) -> Progress {
        let mut mistaken = lapse.and_then(|lapse| mistakes::mistaken_course(board, command, course, lapse));
        let Course { goal, front, waypoints, posts, .. } = mistaken.as_mut().unwrap_or(course);
        let mut bodies: Vec<&Body> = command.bodies.iter().collect();
        bodies.sort_by_key(|body| {
            let passed = posts.get(&board[body.head].id).map_or(0, |post| post.passed);
            let aim = waypoints.first().filter(|_| passed == 0).unwrap_or(goal);
            (Reverse(passed), board.hex(body.guide()).distance(*aim))
        });
        let held_back = &mistakes::held_back(command, lapse);
        let (advance, mut progress) =
            (Advance { waypoints, front: *front, drill, held_back }, Progress::FoughtOut);
        for body in bodies {
            if let Some(post) = posts.get_mut(&board[body.head].id) {
                progress = progress.max(advance.move_body(board, moves, &mut self.chargers, body, post));
            }
        }
        let is_unfinished = mistaken.is_some() || !held_back.is_empty() || command.bodies.is_empty();
        if is_unfinished || progress == Progress::Arrived && mistakes::turn_back(board, command, course) {
            progress = Progress::Moving;
        }
        course.stalled = if progress == Progress::Stalled { course.stalled.saturating_add(1) } else { 0 };
        progress
    }
}
