//! Word of the schedule that holds nothing secret: reminders, the calendar feed and the club's chat.

mod clock;

use adjutant_rules::model::{clock::State, dice::Dice};
use chrono::TimeDelta;

use super::{App, Error, Field, Result, compute, desk, legs};
use crate::{
    report::{self, Heading, mails},
    secret,
    store::{
        Db, Time, announcements,
        games::{self, Game},
        sealed, worlds,
    },
};

const DEADLINES_FORESEEN: usize = 8;
/// After this an announcement is no longer news.
const ANNOUNCEMENT_LIFE: TimeDelta = TimeDelta::days(1);

impl Game {
    /// Each new deadline has one reminder, at most halfway back to now, so that it never follows a report at once.
    pub(super) fn set_deadline(&mut self, deadline: Option<Time>, now: Time) {
        let ahead = self.schedule.reminder();
        self.deadline = deadline;
        self.remind_at =
            deadline.zip(ahead).map(|(deadline, ahead)| deadline - ahead.min((deadline - now) / 2));
    }

    /// A calendar program cannot sign in, so the feed's address is its key.
    pub(super) fn calendar_key(&self) -> String {
        Dice::new(&self.secret).id("calendar").to_string()
    }
}

impl App {
    /// Reminds those who are not done, in every game whose time for that has come.
    pub async fn send_reminders(&self) -> Result<()> {
        let due = games::to_remind(&mut *self.store.read().await?, self.now()).await?;
        for id in due {
            if let Err(why) = super::guarded(self.remind(&id)).await {
                tracing::error!("game {id} could not send its reminders: {}", why.cause());
            }
        }
        Ok(())
    }

    async fn remind(&self, id: &str) -> Result<()> {
        let mut change = self.change(id).await;
        let mut snapshot = change.read().await?;
        let mut game = games::get(&mut snapshot, id).await?.ok_or(Error::NotFound)?;
        if game.remind_at.take().is_none_or(|time| time > self.now()) || game.shown_state() != State::Open {
            return Ok(());
        }
        let mut reminders = Vec::new();
        for desk in desk::load_all(&mut snapshot, &game).await? {
            if desk.holder.as_ref().is_some_and(|holder| !holder.done) {
                let standing = desk::standing(&mut snapshot, &desk).await?;
                let legs = legs::of(&desk, &standing.route).await?;
                reminders.push((mails::reminder(&desk, &standing, &legs), desk));
            }
        }
        // If the game has changed meanwhile, the reminder is still due at the next step.
        let Some(mut tx) = change.write(snapshot).await? else { return Ok(()) };
        games::save(&mut tx, &game).await?;
        for (body, desk) in reminders {
            self.mail_holder(&mut tx, &desk, body).await?;
        }
        self.commit(tx).await
    }

    /// The open turn's deadline, and those that the schedule would give after it.
    pub async fn calendar(&self, game: &str, key: &str) -> Result<String> {
        let mut tx = self.store.read().await?;
        let game = games::get(&mut tx, game)
            .await?
            .filter(|game| secret::hash(game.calendar_key()) == secret::hash(key));
        let mut game = game.ok_or(Error::NotFound)?;
        let heading = shown_heading(&mut tx, &game).await?;
        let is_running = !heading.paused && matches!(heading.state, State::Open | State::Closed);
        let first =
            is_running.then(|| game.schedule.next_deadline(heading.deadline.unwrap_or(self.now()))).flatten();
        let foreseen: Vec<Time> = std::iter::successors(first, |&last| game.schedule.next_deadline(last))
            .take(DEADLINES_FORESEEN)
            .collect();
        Ok(report::player::calendar::feed(&heading, &foreseen, &self.settings.base_url, self.now()))
    }

    pub(super) async fn announce_turn(&self, db: &mut Db, game: &Game) -> Result<()> {
        if self.settings.webhook.is_some()
            && !game.held
            && sealed::is_quiet(db, &game.id).await? != Some(true)
        {
            let Field { battle, world } = Field::load(db, &game.id, game.shown_turn).await?;
            let game = shown_heading(db, game).await?;
            let text = match &world.operations.score.verdict {
                Some(verdict) => {
                    format!("{}: {}", game.name, report::wording::stakes::outcome(verdict, &battle.sides))
                }
                None => format!(
                    "{}: turn {} ({}) is open. {}",
                    game.name,
                    game.now.turn,
                    game.now.time.stamp(),
                    game.status()
                ),
            };
            announcements::queue(db, &game.id, game.now.turn, &text, self.now()).await?;
        }
        Ok(())
    }

    /// Posts the oldest announcement, and says whether there was one. One that fails is kept.
    pub async fn post_next_announcement(&self) -> Result<bool> {
        let Some(webhook) = self.settings.webhook.clone() else { return Ok(false) };
        let Some((number, text, queued_at)) = announcements::oldest(&mut *self.store.read().await?).await?
        else {
            return Ok(false);
        };
        if self.now() - queued_at < ANNOUNCEMENT_LIFE {
            compute(move || webhook.post(&text)).await?.map_err(Error::Internal)?;
        }
        let mut tx = self.store.write().await?;
        announcements::remove(&mut tx, number).await?;
        tx.commit().await?;
        Ok(true)
    }
}

pub(super) async fn shown_heading(db: &mut Db, game: &Game) -> Result<Heading> {
    Ok(game.heading(game.shown_state(), worlds::moment(db, &game.id, game.shown_turn).await?))
}
