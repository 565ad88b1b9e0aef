//! A game's states, and every change between them. A use case makes one of these, saves the game and tells of it.
//!
//! ```text
//! Setup --start--> Open --close--> Closed --publish--> Open, at the next turn, or Ended, with a verdict
//! Open, Closed --end--> Ended
//! Open, Closed, Ended --rewind--> Open, at the same turn or an earlier one
//! ```
//!
//! Beside its state, a game can be *paused*, so that its schedule does nothing. One that was restored
//! or imported is also *held*: the store marks it so as it copies the game in, and it stays paused and
//! sends no mail until it is released.

pub mod checks;
mod deadline;

use adjutant_rules::{
    model::clock::{State, Turn},
    state::world::World,
};
use chrono::DateTime;

use super::{Error, Result};
use crate::{
    schedule::{Schedule, Then},
    secret,
    store::{Time, games::Game},
};

impl Game {
    pub(in crate::app) fn set_up(name: String, schedule: Schedule, host: Option<String>) -> Self {
        Self {
            id: secret::id(),
            name,
            state: State::Setup,
            turn: 1,
            shown_turn: 1,
            revision: 0,
            secret: secret::token(),
            schedule,
            deadline: None,
            deadline_moved_in: None,
            remind_at: None,
            paused_at: None,
            publish_due: false,
            held: false,
            rewinding: None,
            host,
        }
    }

    /// In the middle of a batch of opening turns, players see its first turn, closed.
    pub(in crate::app) fn shown_state(&self) -> State {
        if self.state == State::Open && self.turn != self.shown_turn { State::Closed } else { self.state }
    }

    /// It has started, and has not ended.
    pub(in crate::app) fn is_under_way(&self) -> bool {
        matches!(self.state, State::Open | State::Closed)
    }

    pub(in crate::app) fn start(&mut self, now: Time) {
        self.open_turn(now);
    }

    /// Says whether the turn was open.
    pub(in crate::app) fn close(&mut self) -> bool {
        let was_open = self.state == State::Open;
        if was_open {
            self.state = State::Closed;
        }
        was_open
    }

    /// The same at the deadline, after which the schedule may publish the turn as well.
    pub(in crate::app) fn close_on_schedule(&mut self) -> bool {
        let was_open = self.close();
        if was_open {
            self.publish_due = self.schedule.then == Then::Publish;
        }
        was_open
    }

    /// `next` is the world that the closed turn leaves.
    pub(in crate::app) fn publish(&mut self, next: &World, now: Time) {
        (self.turn, self.shown_turn) = (next.now.turn, next.shown_turn());
        self.open_turn(now);
        if next.operations.score.verdict.is_some() {
            self.state = State::Ended;
            self.set_deadline(None, now);
        }
    }

    /// Says whether it had not ended already.
    pub(in crate::app) fn end(&mut self) -> Result<bool> {
        self.require_started()?;
        Ok(std::mem::replace(&mut self.state, State::Ended) != State::Ended)
    }

    /// Whether a rewind to that turn would change anything.
    pub(in crate::app) fn has_way_back_to(&self, turn: Turn) -> Result<bool> {
        if self.state == State::Setup || !(1..=self.turn).contains(&turn) {
            return Err(Error::Conflict(format!("Turn {turn} has not been played.")));
        }
        Ok(turn != self.turn || self.state != State::Open)
    }

    /// A schedule is paused, so that no deadline falls before the moderator is ready.
    pub(in crate::app) fn rewind(&mut self, turn: Turn, shown_turn: Turn, now: Time) {
        (self.turn, self.shown_turn) = (turn, shown_turn);
        (self.state, self.publish_due, self.deadline) = (State::Open, false, None);
        self.paused_at = self.schedule.is_set().then_some(now);
    }

    pub(in crate::app) fn pause(&mut self, now: Time) {
        self.paused_at = self.paused_at.or(Some(now));
    }

    pub(in crate::app) fn resume(&mut self, now: Time) {
        match (self.paused_at.take(), self.shown_state()) {
            (Some(paused_at), State::Open) => {
                let resumed = self.schedule.after_pause(self.deadline, paused_at, now);
                if resumed != self.deadline {
                    self.deadline_moved_in = None;
                    self.set_deadline(resumed, now);
                }
            }
            (Some(_), _) if self.state == State::Open => self.follow_schedule(now),
            _ => {}
        }
    }

    /// Lets a held game go on as after a long pause, so that all have their full time to write again what was lost.
    pub(in crate::app) fn release(&mut self, now: Time) {
        (self.held, self.paused_at) = (false, Some(DateTime::UNIX_EPOCH));
        self.resume(now);
    }

    fn open_turn(&mut self, now: Time) {
        (self.state, self.publish_due) = (State::Open, false);
        let deadline = if self.turn != self.shown_turn {
            // Nobody may write in the middle of a batch, so a schedule has nothing to wait for.
            self.schedule.is_set().then_some(now)
        } else if self.paused_at.is_some() {
            None
        } else {
            self.schedule.next_deadline(now)
        };
        self.set_deadline(deadline, now);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::app::testing::at;

    fn daily() -> Game {
        let schedule = serde_json::from_value(json!({"every_hours": 24})).unwrap();
        Game::set_up("Test".to_owned(), schedule, None)
    }

    fn started() -> Game {
        let mut game = daily();
        game.start(at("2027-01-04T12:00"));
        game
    }

    #[test]
    fn a_game_that_has_not_started_can_be_neither_closed_nor_ended_nor_rewound() {
        let mut game = daily();
        assert!(!game.close() && game.end().is_err() && game.has_way_back_to(1).is_err());
        assert_eq!(game.state, State::Setup);
    }

    #[test]
    fn closing_and_ending_happen_once() {
        let mut game = started();
        assert_eq!([game.close(), game.close()], [true, false]);
        assert_eq!([game.end().unwrap(), game.end().unwrap()], [true, false]);
        assert!(!game.close());
    }

    #[test]
    fn a_rewind_reopens_the_turn_with_its_schedule_paused() {
        let (mut game, now) = (started(), at("2027-01-05T12:00"));
        assert!(!game.has_way_back_to(1).unwrap());
        game.close_on_schedule();
        assert!(game.has_way_back_to(1).unwrap());
        game.rewind(1, 1, now);
        assert_eq!((game.state, game.paused_at, game.deadline), (State::Open, Some(now), None));
        assert!(!game.publish_due);
    }

    #[test]
    fn a_held_game_is_released_with_a_deadline_still_to_come() {
        let (mut game, now) = (Game { held: true, ..started() }, at("2027-02-01T12:00"));
        game.release(now);
        assert!(!game.held && game.paused_at.is_none() && game.deadline > Some(now));
    }
}
