//! Word of each new turn for the club's chat. It holds nothing secret.

use chrono::TimeDelta;

use super::Games;
use crate::{
    app::base::{Error, Field, Result, Shared, compute, heading::shown_heading},
    report,
    store::{Db, announcements, games::Game, sealed},
};

/// After this an announcement is no longer news.
const ANNOUNCEMENT_LIFE: TimeDelta = TimeDelta::days(1);

pub async fn announce_turn(shared: &Shared, db: &mut Db, game: &Game) -> Result<()> {
    if shared.settings.webhook.is_some() && !game.held && sealed::is_quiet(db, &game.id).await? != Some(true)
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
        announcements::queue(db, &game.id, game.now.turn, &text, shared.now()).await?;
    }
    Ok(())
}

impl Games {
    /// Posts the oldest announcement, and says whether there was one. One that fails is kept.
    pub async fn post_next_announcement(&self) -> Result<bool> {
        let Some(webhook) = self.shared.settings.webhook.clone() else { return Ok(false) };
        let Some((number, text, queued_at)) =
            announcements::oldest(&mut *self.shared.store.read().await?).await?
        else {
            return Ok(false);
        };
        if self.shared.now() - queued_at < ANNOUNCEMENT_LIFE {
            compute(move || webhook.post(&text)).await?.map_err(Error::Internal)?;
        }
        let mut tx = self.shared.store.write().await?;
        announcements::remove(&mut tx, number).await?;
        tx.commit().await?;
        Ok(true)
    }
}
