//! The schedule: setting it, pausing it, and running the turns that it makes due.

use chrono::{NaiveDateTime, TimeDelta};

use super::{App, Caller, Error, Result, access::Moderated, draft::Materials, turns};
use crate::{
    game::clock::{State, Turn},
    schedule::{self, Schedule, Then},
    store::{
        Db, Time,
        games::{self, Game},
        requests,
    },
};

/// A deadline missed by more than this was missed because the server was not running.
const OUTAGE: TimeDelta = TimeDelta::minutes(15);

/// A moderator's or host's change to when turns close.
pub enum Pace {
    Schedule(Schedule),
    Pause,
    Resume,
    /// A new deadline for this turn alone.
    Deadline(Time),
    /// The same, as a time in the schedule's zone, and only if the game is still at that turn.
    LocalDeadline {
        turn: Turn,
        local: NaiveDateTime,
    },
}

impl App {
    pub async fn schedule(&self, caller: &Caller, game: &str) -> Result<Schedule> {
        let visit = caller.visit(&mut *self.store.read().await?, game).await?;
        caller.require(visit.is_moderator() || visit.game.is_sealed())?;
        Ok(visit.game.schedule)
    }

    pub async fn set_pace(&self, caller: &Caller, game: &str, pace: Pace) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut game = caller.manage(&mut tx, game).await?;
        if game.held && matches!(pace, Pace::Resume) {
            return self.let_go_on(tx, game).await;
        }
        game.require_current(game.turn)?;
        if game.is_sealed() {
            self.pace_openly(&mut tx, game, pace).await?;
            return self.commit(tx).await;
        }
        let shown =
            |game: &Game| (game.deadline.filter(|_| game.paused_at.is_none()), game.paused_at.is_some());
        let before = shown(&game);
        self.apply_pace(&mut game, pace)?;
        games::save(&mut tx, &game).await?;

        if game.shown_state() == State::Open && shown(&game) != before {
            let subject = match (before.1, game.paused_at.is_some()) {
                (false, true) => "the schedule is paused",
                (true, false) => "the schedule is running again",
                _ => "the deadline has changed",
            };
            self.tell_players(&mut tx, &game, subject, &[format!("This is for turn {}.", game.turn)]).await?;
        }
        self.commit(tx).await
    }

    pub(super) fn apply_pace(&self, game: &mut Game, pace: Pace) -> Result<()> {
        let now = self.now();
        match pace {
            Pace::Schedule(mut schedule) => {
                schedule.check().map_err(Error::invalid)?;
                let grid = |schedule: &Schedule| {
                    (schedule.zone, schedule.weekdays.clone(), schedule.time, schedule.every_hours)
                };
                // Saving the same days and hours again must not undo an extension.
                let is_same_grid = grid(&schedule) == grid(&game.schedule) && schedule.counted_from.is_none();
                if is_same_grid {
                    schedule.counted_from = game.schedule.counted_from;
                }
                game.publish_due &= schedule.then == Then::Publish;
                let before = std::mem::replace(&mut game.schedule, schedule);
                if game.state == State::Open && !is_same_grid {
                    game.open_turn(now);
                } else if before.reminder() != game.schedule.reminder()
                    && (game.remind_at.is_some() || before.reminder().is_none())
                {
                    let deadline = game.deadline;
                    game.set_deadline(deadline, now);
                }
            }
            Pace::Pause => game.paused_at = game.paused_at.or(Some(now)),
            Pace::Resume => match (game.paused_at.take(), game.shown_state()) {
                (Some(paused_at), State::Open) => {
                    let deadline = game.deadline;
                    let resumed = game.schedule.after_pause(deadline, paused_at, now);
                    if resumed != deadline {
                        game.set_deadline(resumed, now);
                    }
                }
                (Some(_), _) if game.state == State::Open => game.open_turn(now),
                _ => {}
            },
            Pace::LocalDeadline { turn, local } => {
                game.require_current(turn)?;
                let deadline = game
                    .schedule
                    .instant(local)
                    .ok_or_else(|| Error::invalid("There is no such time in the game's zone."))?;
                return self.apply_pace(game, Pace::Deadline(deadline));
            }
            Pace::Deadline(deadline) => {
                game.require_writable(game.shown_turn)?;
                if deadline <= now || deadline > now + TimeDelta::days(3660) {
                    return Err(Error::invalid(
                        "The new deadline must be in the future, and within ten years.",
                    ));
                }
                game.paused_at = None;
                if game.deadline != Some(deadline) {
                    game.set_deadline(Some(deadline), now);
                }
            }
        }
        Ok(())
    }

    pub async fn due_games(&self) -> Result<Vec<String>> {
        Ok(games::all_due(&mut *self.store.glance().await?, self.now()).await?)
    }

    /// Tells the moderator, once for each deadline, that a due turn stays open because of the mailbox.
    pub async fn tell_of_waiting(&self, id: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let Some(game) = games::due(&mut tx, id, self.now()).await?.filter(|game| game.state == State::Open)
        else {
            return Ok(());
        };
        let key = format!("waiting/{id}/{}/{:?}", game.turn, game.deadline);
        if requests::earlier(&mut tx, &key).await?.is_none() {
            requests::record(&mut tx, &key, "", "").await?;
            let (turn, or_else) = if game.is_sealed() {
                (game.shown_turn, "")
            } else {
                (game.turn, "; or close the turn yourself")
            };
            let words = [format!(
                "Turn {turn} is due, but the server cannot read the mailbox, which may hold orders. It will close the turn as soon as it can. \
                 Tell the administrator, who can run `adjutant doctor`{or_else}."
            )];
            let subject = format!("turn {turn} waits for the mailbox");
            self.tell_moderators(&mut tx, &game, &subject, &words).await?;
            self.tell_host(&mut tx, &game, &subject, &words).await?;
        }
        self.commit(tx).await
    }

    /// Runs one turn at most. The next deadline is reckoned from now, so an outage leaves no backlog.
    pub async fn run_due_game(&self, id: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let Some(game) = games::due(&mut tx, id, self.now()).await? else { return Ok(()) };
        let mut game = Moderated::by_schedule(game);
        if game.state == State::Open {
            game.publish_due = game.schedule.then == Then::Publish;
            turns::close(&mut tx, &mut game).await?;
            self.tell_of_closing(&mut tx, &game).await?;
        }
        self.commit(tx).await?;

        let mut tx = self.store.read().await?;
        let Some(game) = games::due(&mut tx, id, self.now()).await?.filter(|game| game.publish_due) else {
            return Ok(());
        };
        let game = Moderated::by_schedule(game);
        let materials = Materials::load(&mut tx, &game).await?;
        drop(tx);
        // If the moderator has changed the draft meanwhile, the game is still due at the next step.
        self.publish(&game, materials).await.map(drop)
    }

    async fn tell_of_closing(&self, db: &mut Db, game: &Moderated) -> Result<()> {
        let (turn, zone) = (game.turn, game.schedule.zone);
        let outage = game.deadline.filter(|&deadline| self.now() - deadline > OUTAGE).map(|deadline| {
            format!(
                "The server was not running at the deadline, {}, or could not read its mailbox. Turn {turn} was closed late, and no further turn is run to catch up. \
                 If players could not reach the server to write, rewind the turn.",
                schedule::in_words(deadline, zone)
            )
        });
        if game.publish_due {
            let Some(outage) = outage else { return Ok(()) };
            return self.tell_moderators(db, game, &format!("turn {turn} ran late"), &[outage]).await;
        }
        let work = if games::battle(db, &game.id).await?.is_built_in() {
            "Look over what the troops have done"
        } else {
            "Move the troops, enter what has changed"
        };
        let waiting = format!("Turn {turn} is closed and rolled. {work}, and publish it.");
        let words: Vec<String> = std::iter::once(waiting).chain(outage).collect();
        self.tell_moderators(db, game, &format!("turn {turn} is waiting for you"), &words).await
    }
}
