//! A server's clock that ran ahead, and has been put right, leaves deadlines that it set far off.

use adjutant_rules::model::clock::State;
use chrono::TimeDelta;

use super::Pacing;
use crate::{
    app::base::{Error, Result, guarded, post::notices::Notice},
    schedule,
    store::{
        Time,
        games::{self, Game},
        outbox, requests,
    },
};

/// A smaller step moves no deadline by much.
const LEAST_STEP: TimeDelta = TimeDelta::hours(1);

impl Pacing {
    /// Mail that is dated in the future shows it, also after a restart. Each game is told once.
    pub async fn tell_of_clock_put_back(&self) -> Result<()> {
        let ahead =
            outbox::dated_after(&mut *self.shared.store.glance().await?, self.shared.now() + LEAST_STEP)
                .await?;
        for (id, shown) in ahead {
            let key = format!("clock/{id}/{}", shown.timestamp());
            if requests::earlier(&mut *self.shared.store.glance().await?, &key).await?.is_none()
                && let Err(why) = guarded(self.tell_of_clock(&id, shown, &key)).await
            {
                tracing::error!("game {id} could not be told of the clock: {}", why.cause());
            }
        }
        Ok(())
    }

    async fn tell_of_clock(&self, id: &str, shown: Time, key: &str) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        requests::record(&mut tx, key, "", "").await?;
        let game = games::get(&mut tx, id).await?.ok_or(Error::NotFound)?;
        tracing::warn!("the clock has been put back from {shown}, when game {id} sent mail");
        if let Some(harm) = harm_done(&game, shown, self.shared.now()) {
            let shown = schedule::in_words(shown, game.schedule.zone);
            let words =
                [format!("The server's clock ran ahead, as far as {shown}, and has been put right."), harm];
            let notice = Notice::new("the server's clock was wrong, so check the deadline", &words);
            self.shared.post.tell_moderators(&mut tx, &game, notice).await?;
            self.shared.post.tell_host(&mut tx, &game, notice).await?;
        }
        self.shared.commit(tx).await
    }
}

fn harm_done(game: &Game, shown: Time, now: Time) -> Option<String> {
    let (deadline, turn) = (game.deadline.filter(|&deadline| deadline > now)?, game.shown_turn);
    let in_words = |time| schedule::in_words(time, game.schedule.zone);
    let fair = game.schedule.clone().next_deadline(now);
    match game.shown_state() {
        State::Open if deadline > shown && fair.is_none_or(|fair| fair < deadline) => Some(format!(
            "The deadline for turn {turn} was set by the wrong clock, and is {}. {}It stands until you change it. \
             The turn before may have closed early.",
            in_words(deadline),
            fair.map(|fair| format!("By the schedule it would be {}. ", in_words(fair))).unwrap_or_default()
        )),
        State::Closed if deadline <= shown => Some(format!(
            "Turn {turn} was closed by the wrong clock, before its deadline, {}. Rewind it if the players need their time.",
            in_words(deadline)
        )),
        _ => None,
    }
}
