//! Closes and publishes turns as they fall due.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{DateTime, TimeDelta, Utc};
use tokio::sync::watch;

use crate::app::App;

const AFTER_A_FAILURE: TimeDelta = TimeDelta::minutes(1);

#[derive(Default)]
pub struct Scheduler {
    /// A game that failed rests a while, and holds up no other.
    resting: BTreeMap<String, DateTime<Utc>>,
}

impl Scheduler {
    pub async fn step(&mut self, app: &App) {
        self.resting.retain(|_, until| *until > app.now());
        let due = app.due_games().await.unwrap_or_else(|why| {
            tracing::error!("the schedule cannot be read: {}", why.cause());
            Vec::new()
        });
        for game in due {
            if !self.resting.contains_key(&game)
                && let Err(why) = app.run_due_game(&game).await
            {
                tracing::error!(
                    "game {game} could not run its turn, and will be tried again: {}",
                    why.cause()
                );
                self.resting.insert(game, app.now() + AFTER_A_FAILURE);
            }
        }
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
