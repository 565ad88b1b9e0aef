//! Closes and publishes turns as they fall due, and reminds players before they do.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::{StreamExt, stream};
use tokio::sync::watch;

use crate::app::{App, Result, guarded};

/// One can be played while another is stored. More would leave the pages no connection to read with.
const GAMES_AT_ONCE: usize = 3;
const AFTER_A_FAILURE: TimeDelta = TimeDelta::minutes(1);

#[derive(Default)]
pub struct Scheduler {
    /// A game that failed rests a while, and holds up no other. A clock that is put back ends the rest.
    resting: BTreeMap<String, Range<DateTime<Utc>>>,
}

impl Scheduler {
    pub async fn step(&mut self, app: &App) {
        self.resting.retain(|_, rest| rest.contains(&app.now()));
        if let Err(why) = self.run_due_games(app).await.and(app.send_reminders().await) {
            tracing::error!("the schedule cannot be read: {}", why.cause());
        }
    }

    async fn run_due_games(&mut self, app: &App) -> Result<()> {
        let mut due = app.due_games().await?;
        due.retain(|game| !self.resting.contains_key(game));
        // Only after the games are listed, so that the fetch begins after each one's deadline.
        let is_mail_read = due.is_empty() || app.empty_mailbox().await.is_ok();
        let run = |game: String| async move {
            let ran = if is_mail_read {
                guarded(app.run_due_game(&game)).await
            } else {
                app.tell_of_waiting(&game).await
            };
            (game, ran)
        };
        let mut runs = stream::iter(due).map(run).buffer_unordered(GAMES_AT_ONCE);
        while let Some((game, ran)) = runs.next().await {
            if let Err(why) = &ran {
                tracing::error!(
                    "game {game} could not run its turn, and will be tried again: {}",
                    why.cause()
                );
            }
            if ran.is_err() || !is_mail_read {
                let rest = if is_mail_read {
                    AFTER_A_FAILURE
                } else {
                    TimeDelta::from_std(app.settings.imap_poll * 2).unwrap_or(AFTER_A_FAILURE)
                };
                self.resting.insert(game, app.now()..app.now() + rest);
            }
        }
        Ok(())
    }
}

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    let mut scheduler = Scheduler::default();
    loop {
        scheduler.step(&app).await;
        tokio::select! {
            () = tokio::time::sleep(super::BETWEEN_STEPS) => {}
            _ = stop.changed() => return,
        }
    }
}

#[cfg(test)]
mod tests;
