//! A moderator's or host's changes to when turns close, and what comes of them.

mod calendar;
mod clock;
mod held;
mod reminders;
mod sealed;

use std::sync::Arc;

use adjutant_rules::model::clock::{State, Turn};
use chrono::NaiveDateTime;
use chrono_tz::Tz;

use crate::{
    app::base::{Caller, Error, Result, Shared, post::notices::Notice},
    report::mails::Undone,
    schedule::{self, Schedule},
    store::{
        Db, Time,
        games::{self, Game},
        seats::{self, Tenure},
    },
};

pub struct Pacing {
    pub(in crate::app) shared: Arc<Shared>,
}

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

impl Pace {
    fn apply(self, game: &mut Game, now: Time) -> Result<()> {
        match self {
            Self::Schedule(schedule) => {
                schedule.check().map_err(Error::invalid)?;
                game.change_schedule(schedule, now);
            }
            Self::Pause => game.pause(now),
            Self::Resume => game.resume(now),
            Self::Deadline(deadline) => game.move_deadline(deadline, now)?,
            Self::LocalDeadline { turn, local, zone } => {
                game.require_current(turn)?;
                let deadline = schedule::instant(local, zone.unwrap_or(game.schedule.zone))
                    .ok_or_else(|| Error::invalid("There is no such time in the game's zone."))?;
                game.move_deadline(deadline, now)?;
            }
            Self::AsScheduled if game.has_moved_deadline() => game.follow_schedule(now),
            Self::AsScheduled => {}
        }
        Ok(())
    }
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

    fn has_begun_to_close_early(&self, before: &Self) -> bool {
        self.shown_state() == State::Open && self.schedule.close_early && !before.schedule.close_early
    }
}

impl Pacing {
    pub async fn schedule(&self, caller: &Caller, game: &str) -> Result<Schedule> {
        let visit = caller.visit(&mut *self.shared.store.read().await?, game).await?;
        caller.require(visit.is_moderator() || visit.game.is_sealed())?;
        Ok(visit.game.schedule)
    }

    pub async fn set(&self, caller: &Caller, game: &str, pace: Pace) -> Result<Paced> {
        let mut tx = self.shared.write_in(game).await?;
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
        self.shared.commit(tx).await?;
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
        pace.apply(&mut game, self.shared.now())?;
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
        let notice = Notice::new(subject, &words).undone(Undone::ByAnyRewind);
        self.shared.post.tell_players(db, &game, notice).await?;
        Ok(true)
    }
}

/// A player who said that he was done before that could close the turn may mean to write more.
/// Gives what all are to be told, whoever was done, since that is no player's to know.
async fn clear_old_done_marks(db: &mut Db, before: &Game, game: &Game) -> Result<Option<String>> {
    if !game.has_begun_to_close_early(before) {
        return Ok(None);
    }
    for seat in seats::of_game(db, &game.id, Tenure::Holding).await? {
        seats::set_done(db, &seat.id, None).await?;
    }
    Ok(Some(SAY_DONE_AGAIN.to_owned()))
}
