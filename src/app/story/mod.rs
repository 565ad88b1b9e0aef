//! After the game, everything is open to everybody who had a part in it.

mod amendments;
mod record;
mod telling;

use std::{sync::Arc, time::Duration};

pub(super) use amendments::save_amended;
pub(super) use record::reopen;
use tokio::{runtime::Handle, sync::Mutex};

use super::{App, Caller, Error, Result, compute, heralds::shown_heading};
use crate::{
    game::clock::State,
    report::{Heading, story::Edition},
    secret,
    store::{
        Db,
        games::{self, Game},
    },
};

/// The closing mail brings all of a game's players at once.
const KEPT_FOR: Duration = Duration::from_secs(120);

/// The story that was told last, under a hash of what it was made from. Its lock also keeps the
/// server to one telling at a time, which bounds the memory and the connections that they take.
#[derive(Default)]
pub(super) struct LastTold(Arc<Mutex<Option<Told>>>);

type Told = (String, Arc<String>);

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
        &self,
        caller: &Caller,
        game: &str,
        edition: Edition,
    ) -> Result<(Heading, Arc<String>)> {
        caller.look_back(&mut *self.store.read().await?, game).await?;
        let mut last = self.last_told.0.clone().lock_owned().await;
        let mut tx = self.store.read().await?;
        let game = caller.look_back(&mut tx, game).await?;
        let heading = shown_heading(&mut tx, &game).await?;
        // A rewind changes the secret, and nothing but a rewind changes what was played.
        let battle = games::battle(&mut tx, &game.id).await?;
        let sources = (&game.id, &game.secret, &game.name, &battle, edition == Edition::File);
        let key = secret::hash(serde_json::to_vec(&sources).map_err(|why| Error::Internal(why.into()))?);
        if let Some((_, story)) = last.as_ref().filter(|(kept, _)| *kept == key) {
            return Ok((heading, story.clone()));
        }
        *last = None;
        let (runtime, shelf) = (Handle::current(), self.last_told.0.clone());
        // The lock goes with the work, so that a reader who gives up and asks again starts no second telling.
        let story = compute(move || -> Result<Arc<String>> {
            let story = Arc::new(runtime.block_on(telling::tell(&mut tx, &game, &battle, edition))?);
            *last = Some((key.clone(), story.clone()));
            runtime.spawn(async move {
                tokio::time::sleep(KEPT_FOR).await;
                shelf.lock().await.take_if(|(kept, _)| *kept == key);
            });
            Ok(story)
        })
        .await??;
        Ok((heading, story))
    }
}
