//! Reminding players of the deadline.

use adjutant_rules::model::clock::State;

use super::Pacing;
use crate::{
    app::base::{Error, Result, desk, guarded, route_cache},
    report::mails,
    store::games,
};

impl Pacing {
    /// Reminds those who are not done, in every game whose time for that has come.
    pub async fn send_reminders(&self) -> Result<()> {
        let due = games::to_remind(&mut *self.shared.store.read().await?, self.shared.now()).await?;
        for id in due {
            if let Err(why) = guarded(self.remind(&id)).await {
                tracing::error!("game {id} could not send its reminders: {}", why.cause());
            }
        }
        Ok(())
    }

    async fn remind(&self, id: &str) -> Result<()> {
        let mut change = self.shared.change(id).await;
        let mut snapshot = change.read().await?;
        let mut game = games::get(&mut snapshot, id).await?.ok_or(Error::NotFound)?;
        if game.remind_at.take().is_none_or(|time| time > self.shared.now())
            || game.shown_state() != State::Open
        {
            return Ok(());
        }
        let mut reminders = Vec::new();
        for desk in desk::load_all(&mut snapshot, &game).await? {
            if desk.holder.as_ref().is_some_and(|holder| !holder.done) {
                let standing = desk::standing(&mut snapshot, &desk).await?;
                let legs = route_cache::of(&desk, &standing.route).await?;
                reminders.push((mails::reminder(&desk, &standing, &legs), desk));
            }
        }
        // If the game has changed meanwhile, the reminder is still due at the next step.
        let Some(mut tx) = change.write(snapshot).await? else { return Ok(()) };
        games::save(&mut tx, &game).await?;
        for (body, desk) in reminders {
            self.shared.post.mail_holder(&mut tx, &desk, body).await?;
        }
        self.shared.commit(tx).await
    }
}
