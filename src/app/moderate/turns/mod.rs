//! Closing a turn, publishing it and rewinding it.

pub mod alone;
mod publishing;
pub mod rewind;
mod scheduled;

use std::{sync::Arc, time::Duration};

use adjutant_rules::model::clock::{State, Turn};

use super::drafts::Drafts;
use crate::{
    app::{
        base::{Caller, Result, Shared},
        mail::fetcher::MailFetcher,
    },
    store::{
        Db,
        games::{self, Game},
    },
};

pub struct Turns {
    pub(in crate::app) shared: Arc<Shared>,
    pub(in crate::app) drafts: Arc<Drafts>,
    pub(in crate::app) mailbox: Arc<MailFetcher>,
}

const WAIT_FOR_MAIL: Duration = Duration::from_secs(10);

impl Turns {
    /// Returns the version of the draft, unless the turn is published. A repeat changes nothing.
    pub async fn close(&self, caller: &Caller, game: &str, turn: Turn) -> Result<Option<i64>> {
        if caller.moderate(&mut *self.shared.store.read().await?, game).await?.state == State::Open {
            // He may close a turn although the mailbox is down; what comes late goes to his tray.
            let _ = tokio::time::timeout(WAIT_FOR_MAIL, self.mailbox.empty()).await;
        }
        let mut tx = self.shared.write_in(game).await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        if (1..game.turn).contains(&turn) {
            return Ok(None);
        }
        game.require_current(turn)?;
        game.require_started()?;
        if game.close() {
            save_closed(&mut tx, &game).await?;
        }
        let version = games::get(&mut tx, &game.id).await?.map(|game| game.revision);
        tx.commit().await?;
        Ok(version)
    }
}

async fn save_closed(db: &mut Db, game: &Game) -> Result<()> {
    games::save(db, game).await?;
    Ok(games::revise(db, &game.id).await?)
}
