//! A moderator's or host's changes to when turns close, and what comes of them.

use adjutant_rules::model::clock::{State, Turn};
use chrono::{NaiveDateTime, TimeDelta};
use chrono_tz::Tz;

use super::{App, Caller, Error, Result};
use crate::{
    report::mails::Undone,
    schedule::{self, Schedule, Then},
    store::{
        Db, Time,
        games::{self, Game},
        seats::{self, Tenure},
    },
};

const SAY_DONE_AGAIN: &str = "From now on a turn closes as soon as every player is done. \
    If you had said that you were done with this turn, say so again when you are ready for it to close.";

pub enum Pace {
    Schedule(Schedule),
    Pause,
    Resume,
    /// A new deadline for this turn alone.
    Deadline(Time),
    /// The same, as a local time, and only if the game is still at that turn. With no zone, in the schedule's.
    LocalDeadline {
        turn: Turn,
        local: NaiveDateTime,
        zone: Option<Tz>,
    },
    /// Gives up this turn's own deadline for the schedule's.
    AsScheduled,
}

/// When a game's turns close, at one moment.
#[derive(PartialEq)]
pub struct Timing {
    pub schedule: Schedule,
    /// Only while it is running.
    pub deadline: Option<Time>,
    pub paused: bool,
    pub held: bool,
}

/// What a change of pace did.
pub struct Paced {
    pub before: Timing,
    pub after: Timing,
    pub has_moved_deadline: bool,
    pub has_cleared_done_marks: bool,
    pub has_mailed_players: bool,
}

impl Game {
    fn timing(&self) -> Timing {
        let paused = self.paused_at.is_some();
        Timing {
            schedule: self.schedule.clone(),
            deadline: self.deadline.filter(|_| !paused && self.shown_state() == State::Open),
            paused,
            held: self.held,
        }
    }

    /// The open turn has a deadline of its own. One that the schedule would never give needs no mark to tell that.
    pub(super) fn has_moved_deadline(&self) -> bool {
        let is_own = |deadline| self.deadline_moved_in == Some(self.turn) || !self.schedule.gives(deadline);
        self.shown_state() == State::Open && self.deadline.is_some_and(is_own)
    }

    fn has_begun_to_close_early(&self, before: &Self) -> bool {
        self.shown_state() == State::Open && self.schedule.close_early && !before.schedule.close_early
    }

    fn change_schedule(&mut self, mut schedule: Schedule, now: Time) {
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

    fn follow_schedule(&mut self, now: Time) {
        self.deadline_moved_in = None;
        self.open_turn(now);
    }

    fn resume(&mut self, now: Time) {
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

    fn move_deadline(&mut self, deadline: Time, now: Time) -> Result<()> {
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

impl App {
    pub async fn schedule(&self, caller: &Caller, game: &str) -> Result<Schedule> {
        let visit = caller.visit(&mut *self.store.read().await?, game).await?;
        caller.require(visit.is_moderator() || visit.game.is_sealed())?;
        Ok(visit.game.schedule)
    }

    pub async fn set_pace(&self, caller: &Caller, game: &str, pace: Pace) -> Result<Paced> {
        let mut tx = self.write_in(game).await?;
        let before = caller.manage(&mut tx, game).await?;
        let mails_players = if before.held && matches!(pace, Pace::Resume) {
            self.let_go_on(&mut tx, before.clone()).await?
        } else if before.is_sealed() {
            before.require_current(before.turn)?;
            self.pace_openly(&mut tx, before.clone(), pace).await?
        } else {
            before.require_current(before.turn)?;
            self.pace_moderated(&mut tx, &before, pace).await?
        };
        let after = games::get(&mut tx, game).await?.ok_or(Error::NotFound)?;
        let has_players = !seats::of_game(&mut tx, game, Tenure::Holding).await?.is_empty();
        self.commit(tx).await?;
        Ok(Paced {
            before: before.timing(),
            after: after.timing(),
            has_moved_deadline: after.has_moved_deadline(),
            has_cleared_done_marks: has_players && after.has_begun_to_close_early(&before),
            has_mailed_players: has_players && mails_players,
        })
    }

    /// Says whether the players are mailed.
    async fn pace_moderated(&self, db: &mut Db, before: &Game, pace: Pace) -> Result<bool> {
        let mut game = before.clone();
        self.apply_pace(&mut game, pace)?;
        games::save(db, &game).await?;
        let (old, new) = (before.timing(), game.timing());
        let subject = match (old.paused, new.paused) {
            _ if game.shown_state() != State::Open => return Ok(false),
            (false, true) => "the schedule is paused",
            (true, false) => "the schedule is running again",
            _ if old.deadline != new.deadline => "the deadline has changed",
            _ if old.schedule.close_early == new.schedule.close_early => return Ok(false),
            _ if new.schedule.close_early => "the turn can close early",
            _ => "the turn will not close early",
        };
        let mut words = vec![format!("This is for turn {}.", game.turn)];
        words.extend(clear_old_done_marks(db, before, &game).await?);
        self.tell_players_until(db, &game, Undone::ByAnyRewind, subject, &words).await?;
        Ok(true)
    }

    pub(super) fn apply_pace(&self, game: &mut Game, pace: Pace) -> Result<()> {
        let now = self.now();
        match pace {
            Pace::Schedule(schedule) => {
                schedule.check().map_err(Error::invalid)?;
                game.change_schedule(schedule, now);
            }
            Pace::Pause => game.paused_at = game.paused_at.or(Some(now)),
            Pace::Resume => game.resume(now),
            Pace::Deadline(deadline) => game.move_deadline(deadline, now)?,
            Pace::LocalDeadline { turn, local, zone } => {
                game.require_current(turn)?;
                let deadline = schedule::instant(local, zone.unwrap_or(game.schedule.zone))
                    .ok_or_else(|| Error::invalid("There is no such time in the game's zone."))?;
                game.move_deadline(deadline, now)?;
            }
            Pace::AsScheduled if game.has_moved_deadline() => game.follow_schedule(now),
            Pace::AsScheduled => {}
        }
        Ok(())
    }
}

/// A player who said that he was done before that could close the turn may mean to write more.
/// Gives what all are to be told, whoever was done, since that is no player's to know.
pub(super) async fn clear_old_done_marks(db: &mut Db, before: &Game, game: &Game) -> Result<Option<String>> {
    if !game.has_begun_to_close_early(before) {
        return Ok(None);
    }
    for seat in seats::of_game(db, &game.id, Tenure::Holding).await? {
        seats::set_done(db, &seat.id, None).await?;
    }
    Ok(Some(SAY_DONE_AGAIN.to_owned()))
}
