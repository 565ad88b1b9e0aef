//! After the game, everything is open to everybody who had a part in it.

mod amendments;
mod record;
mod telling;

use std::{sync::Arc, time::Duration};

use adjutant_rules::model::clock::State;
pub(super) use amendments::save_amended;
pub(super) use record::reopen;
use tokio::sync::Mutex;

use super::{App, Caller, Error, Result, heralds::shown_heading};
use crate::{
    jobs::{self, PerGame},
    report::{Heading, story::Edition},
    secret,
    store::{
        Db,
        games::{self, Game},
    },
};

/// The closing mail brings all of a game's players at once.
const KEPT_FOR: Duration = Duration::from_secs(120);

/// Each game's story in each edition, under a hash of what it was made from. Its lock keeps the game
/// to one telling at a time.
pub(super) type Shelves = PerGame<Mutex<Option<(String, Arc<String>)>>>;

impl Caller {
    /// The one gate to the story and the record.
    async fn look_back(&self, db: &mut Db, game: &str) -> Result<Game> {
        let game = self.visit(db, game).await?.game;
        if game.state != State::Ended {
            return Err(Error::conflict("The story opens when the game has ended."));
        }
        Ok(game)
    }
}

impl App {
    /// As HTML, for a page or a file to put its own frame around.
    pub async fn story(
        self: &Arc<Self>,
        caller: &Caller,
        game: &str,
        edition: Edition,
    ) -> Result<(Heading, Arc<String>)> {
        caller.look_back(&mut *self.store.read().await?, game).await?;
        let shelf = self.stories.of(&format!("{game}/{}", edition == Edition::File));
        let mut last = shelf.clone().lock_owned().await;
        let mut tx = self.store.read().await?;
        let game = caller.look_back(&mut tx, game).await?;
        let heading = shown_heading(&mut tx, &game).await?;
        // A rewind changes the secret, and nothing but a rewind changes what was played.
        let battle = games::battle(&mut tx, &game.id).await?;
        drop(tx);
        let sources = (&game.secret, &game.name, &battle);
        let key = secret::hash(serde_json::to_vec(&sources).map_err(|why| Error::Internal(why.into()))?);
        if let Some((_, story)) = last.as_ref().filter(|(kept, _)| *kept == key) {
            return Ok((heading, story.clone()));
        }
        *last = None;
        let app = self.clone();
        // The lock goes with the work, so that a reader who gives up and asks again starts no second telling.
        let told = jobs::see_through(async move {
            let story = Arc::new(telling::tell(&app.store, &game, &battle, edition).await?);
            *last = Some((key, story.clone()));
            tokio::spawn(async move {
                tokio::time::sleep(KEPT_FOR).await;
                drop(shelf);
            });
            Ok((heading, story))
        });
        told.await.ok_or_else(|| Error::Internal(anyhow::anyhow!("it panicked")))?
    }
}
