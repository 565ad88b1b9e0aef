//! A command's move: the step in hand, what comes before it, each body's part, and what has come of it.

use std::collections::BTreeMap;

use super::{
    assault::Chargers,
    bodies::Bodies,
    defence::Posts,
    distress,
    drill::{Drill, Handling},
    impulses, mistakes, night, officers, steps, targets,
};
use crate::{
    battlefield::{board::Board, command::Command, fighting::fray::Fray, movement::moves::Moves},
    combat::umpire::Setting,
    log::event::Happening,
    model::{
        figures::blunders::Lapse,
        forces::{Level, Piece},
        ids::ForceId,
        intent::{Aim, How, Task},
    },
    state::{course::Course, news::News, plan::Plan},
};

/// The moves of one side's commands.
pub struct Manoeuvres<'a> {
    pub setting: Setting<'a>,
    pub handling: &'a Handling,
    pub plans: &'a mut BTreeMap<ForceId, Plan>,
    /// Of the commands that have no step in hand.
    pub posts: &'a mut Posts,
    pub news: &'a mut Vec<(Piece, News)>,
    pub chargers: Chargers,
}

impl Manoeuvres<'_> {
    pub fn move_command(
        &mut self,
        board: &mut Board<'_>,
        moves: &mut Moves,
        fray: &mut Fray<'_>,
        command: &Command,
    ) {
        let (id, played) = (board[command.head].id.clone(), self.setting.played);
        let mut plan = self.plans.remove(&id);
        // A part shares the mistakes of the officer who has just given it its task.
        let chief =
            plan.as_ref().filter(|plan| plan.since == board.now.turn).and_then(|plan| plan.part_of.as_ref());
        let manner = self.handling.manners.get(chief.unwrap_or(&id)).copied().unwrap_or_default();
        let docked = self.handling.docked.get(&id).copied().unwrap_or(0);
        let step = plan.as_mut().and_then(|plan| steps::in_hand(board, command, plan));
        let mut drill = Drill::of(step.as_ref(), plan.as_ref(), manner, docked);
        let may_fight =
            plan.as_ref().zip(step.as_ref()).is_some_and(|(plan, step)| night::allows(board, plan, step));
        drill.attacks &= may_fight;
        let is_quick = step.as_ref().is_some_and(|step| step.how.is_quick);
        if is_quick {
            drill = drill
                .at(drill.share.percent * u32::from(board.rules.tactics.orders.quick_step_percent) / 100);
        }
        if let Some(step) = &step {
            // A corps that is only told to stay where it is sends nobody to wake its divisions.
            let is_to_stay = step.task == Task::Hold(Aim::default()) && step.how == How::default();
            if !is_to_stay || board[command.head].level <= Level::Division {
                command.members.iter().for_each(|&piece| board.forces[piece].troops.unready = false);
            }
            command.bodies.iter().for_each(|body| drop(self.posts.remove(&board[body.head].id)));
        }
        if drill.attacks || may_fight && step.as_ref().is_some_and(|step| step.verb().is_aimed_at_the_enemy())
        {
            fray.note_assailants(command.troops());
        }
        if board.is_for_fighting() {
            targets::roll_actions(board, &mut moves.budget, fray, command, may_fight);
        }
        self.see_to_the_troops(board, moves, fray, command, drill);

        let is_overridden = manner
            .lapse
            .is_some_and(|lapse| mistakes::overrides_the_order(board, moves, command, lapse, drill));
        match plan.as_mut().zip(step.as_ref()) {
            _ if is_overridden => {}
            Some((plan, step)) => {
                let is_hurried = steps::is_hurried(plan, step);
                if let Some(course) = &mut plan.course {
                    self.mind_the_road(board, fray, command, course, manner.lapse);
                    let mut bodies = Bodies::of(board, moves, command, drill);
                    let progress = bodies.pursue(step, course, manner.lapse, is_hurried);
                    self.chargers.extend(bodies.into_chargers());
                    self.news
                        .extend(steps::take_stock(plan, step, progress).map(|news| (command.head, news)));
                }
            }
            None => Bodies::of(board, moves, command, drill).stand_by(plan.as_ref(), self.posts, played),
        }

        for piece in command.troops().filter(|&piece| is_quick && moves.has_marched(piece)) {
            board.forces[piece].tire(board.rules.field.fatigue.quick_step);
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
            if board.is_troops(piece)
                && !board[piece].troops.unready
                && !self.setting.played.contains(&board[piece].id)
            {
                if let Some(impulse) = fray.take_impulse(&board[piece]) {
                    impulses::follow(board, moves, &mut self.chargers, piece, impulse, drill);
                }
                distress::see_to(board, moves, command, piece, drill);
            }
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
}
