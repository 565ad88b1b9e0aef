//! The open turn's deadline, as the schedule or a hand sets it.

use adjutant_rules::model::clock::State;
use chrono::TimeDelta;

use crate::{
    app::base::{Error, Result},
    schedule::{Schedule, Then},
    store::{Time, games::Game},
};

impl Game {
    /// Each new deadline has one reminder, at most halfway back to now, so that it never follows a report at once.
    pub(in crate::app) fn set_deadline(&mut self, deadline: Option<Time>, now: Time) {
        let ahead = self.schedule.reminder();
        self.deadline = deadline;
        self.remind_at =
            deadline.zip(ahead).map(|(deadline, ahead)| deadline - ahead.min((deadline - now) / 2));
    }

    /// The open turn has a deadline of its own. One that the schedule would never give needs no mark to tell that.
    pub(in crate::app) fn has_moved_deadline(&self) -> bool {
        let is_own = |deadline| self.deadline_moved_in == Some(self.turn) || !self.schedule.gives(deadline);
        self.shown_state() == State::Open && self.deadline.is_some_and(is_own)
    }

    pub(in crate::app) fn change_schedule(&mut self, mut schedule: Schedule, now: Time) {
        let is_same_grid = schedule.has_grid_of(&self.schedule);
        if is_same_grid {
            schedule.counted_from = self.schedule.counted_from;
        }
        let keeps_deadline = self.has_moved_deadline();
        self.publish_due &= schedule.then == Then::Publish;
        let before = std::mem::replace(&mut self.schedule, schedule);
        if keeps_deadline {
            self.deadline_moved_in = Some(self.turn);
        }
        if self.state == State::Open && !is_same_grid && !keeps_deadline {
            self.follow_schedule(now);
        } else if before.reminder() != self.schedule.reminder()
            && (self.remind_at.is_some() || before.reminder().is_none())
        {
            self.set_deadline(self.deadline, now);
        }
    }

    pub(in crate::app) fn follow_schedule(&mut self, now: Time) {
        self.deadline_moved_in = None;
        self.open_turn(now);
    }

    pub(in crate::app) fn move_deadline(&mut self, deadline: Time, now: Time) -> Result<()> {
        self.require_writable(self.shown_turn)?;
        if deadline <= now || deadline > now + TimeDelta::days(3660) {
            return Err(Error::invalid("The new deadline must be in the future, and within ten years."));
        }
        self.paused_at = None;
        if self.deadline != Some(deadline) {
            self.deadline_moved_in = Some(self.turn);
            self.set_deadline(Some(deadline), now);
        }
        Ok(())
    }
}
