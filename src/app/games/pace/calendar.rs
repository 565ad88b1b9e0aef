//! The feed of deadlines for a calendar program.

use adjutant_rules::model::clock::State;

use super::Pacing;
use crate::{
    app::base::{Error, Result, heading::shown_heading},
    report, secret,
    store::{Time, games},
};

const DEADLINES_FORESEEN: usize = 8;

impl Pacing {
    /// The open turn's deadline, and those that the schedule would give after it.
    pub async fn calendar(&self, game: &str, key: &str) -> Result<String> {
        let mut tx = self.shared.store.read().await?;
        let game = games::get(&mut tx, game)
            .await?
            .filter(|game| secret::hash(game.calendar_key()) == secret::hash(key));
        let mut game = game.ok_or(Error::NotFound)?;
        let heading = shown_heading(&mut tx, &game).await?;
        let is_running = !heading.paused && matches!(heading.state, State::Open | State::Closed);
        let first = is_running
            .then(|| game.schedule.next_deadline(heading.deadline.unwrap_or(self.shared.now())))
            .flatten();
        let foreseen: Vec<Time> = std::iter::successors(first, |&last| game.schedule.next_deadline(last))
            .take(DEADLINES_FORESEEN)
            .collect();
        Ok(report::player::calendar::feed(
            &heading,
            &foreseen,
            &self.shared.settings.base_url,
            self.shared.now(),
        ))
    }
}
