//! Closes and publishes turns as they fall due, and reminds players before they do.

use std::{collections::BTreeMap, ops::Range, sync::Arc, time::Duration};

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::{StreamExt, stream};
use tokio::{
    sync::{Semaphore, watch},
    time::timeout,
};

use crate::{
    app::{App, Result, guarded},
    jobs::{self, Task},
};

/// One can be played while another is stored.
const GAMES_AT_ONCE: usize = 3;
/// A turn that takes longer goes on by itself, and the next game is begun.
const SHORT_TURN: Duration = Duration::from_millis(250);
/// With the long turns. More would take too much memory, and too many of the pages' connections.
const MOST_AT_ONCE: usize = 8;
const AFTER_A_FAILURE: TimeDelta = TimeDelta::minutes(1);

/// One game's turn, which gives how long the game is then to rest.
type Run = Task<TimeDelta>;

pub struct Scheduler {
    /// A game that failed rests a while, and holds up no other. A clock that is put back ends the rest.
    resting: BTreeMap<String, Range<DateTime<Utc>>>,
    long_runs: BTreeMap<String, Run>,
    room: Arc<Semaphore>,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self {
            resting: BTreeMap::new(),
            long_runs: BTreeMap::new(),
            room: Arc::new(Semaphore::new(MOST_AT_ONCE)),
        }
    }
}

impl Scheduler {
    pub async fn step(&mut self, app: &Arc<App>) {
        let ended: Vec<_> = self.long_runs.extract_if(.., |_, run| run.is_finished()).collect();
        for (game, run) in ended {
            let rest = run.await;
            self.resting.insert(game, app.now()..app.now() + rest);
        }
        self.resting.retain(|_, rest| rest.contains(&app.now()));
        if let Err(why) = self.run_due_games(app).await.and(app.pacing.send_reminders().await) {
            tracing::error!("the schedule cannot be read: {}", why.cause());
        }
    }

    /// Waits for the turns that are still being played.
    pub async fn finish(self) {
        for run in self.long_runs.into_values() {
            run.await;
        }
    }

    async fn run_due_games(&mut self, app: &Arc<App>) -> Result<()> {
        let mut due = app.turns.due_games().await?;
        due.retain(|game| !self.resting.contains_key(game) && !self.long_runs.contains_key(game));
        // Only after the games are listed, so that the fetch begins after each one's deadline.
        let is_mail_read = due.is_empty() || app.mailbox.empty().await.is_ok();
        let begin = |game: String| {
            let (app, room) = (app.clone(), self.room.clone());
            async move {
                let (place, id) = (room.acquire_owned().await, game.clone());
                let mut run = jobs::start(Some(&game), async move {
                    let _place = place;
                    run_game(&app, &id, is_mail_read).await
                });
                (game, timeout(SHORT_TURN, &mut run).await.map_err(|_| run))
            }
        };
        let mut runs = stream::iter(due).map(begin).buffer_unordered(GAMES_AT_ONCE);
        while let Some((game, ran)) = runs.next().await {
            match ran {
                Ok(rest) => drop(self.resting.insert(game, app.now()..app.now() + rest)),
                Err(run) => drop(self.long_runs.insert(game, run)),
            }
        }
        Ok(())
    }
}

async fn run_game(app: &App, game: &str, is_mail_read: bool) -> TimeDelta {
    let ran = if is_mail_read {
        guarded(app.turns.run_due_game(game)).await
    } else {
        guarded(app.turns.tell_of_waiting(game)).await
    };
    if let Err(why) = &ran {
        tracing::error!("game {game} could not run its turn, and will be tried again: {}", why.cause());
    }
    match (is_mail_read, ran) {
        (true, Ok(())) => TimeDelta::zero(),
        (true, Err(_)) => AFTER_A_FAILURE,
        (false, _) => TimeDelta::from_std(app.settings.imap_poll * 2).unwrap_or(AFTER_A_FAILURE),
    }
}

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    let mut scheduler = Scheduler::default();
    loop {
        scheduler.step(&app).await;
        tokio::select! {
            () = tokio::time::sleep(super::BETWEEN_STEPS) => {}
            _ = stop.changed() => return scheduler.finish().await,
        }
    }
}

#[cfg(test)]
mod tests;
