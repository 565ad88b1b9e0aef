//! The two ways to write to a game: a small change under the lock, or a large one that is worked out first.

use adjutant_rules::model::ids::ForceId;
use tokio::sync::OwnedMutexGuard;

use super::{Caller, Error, Field, Result, Shared, access::Visit, field_cache};
use crate::store::{
    Snapshot, Tx,
    marks::Mark,
    worlds::{self, Stamps},
};

/// A game that changes this often while one thing is worked out is left for the user to try again.
const MOST_TRIES: u32 = 20;

/// A change that is worked out on a snapshot of its game, and stored only if the game is still the same.
///
/// ```text
/// let mut change = self.shared.change(game).await;
/// loop {
///     let mut snapshot = change.read().await?;
///     // Check who asks, and work it out.
///     let Some(mut tx) = change.write(snapshot).await? else { continue };
///     // Store it, commit and return.
/// }
/// ```
pub struct Change<'a> {
    shared: &'a Shared,
    game: &'a str,
    tries: u32,
    /// A game's changes are worked out one at a time, so that none is wasted on another.
    _turn: OwnedMutexGuard<()>,
}

/// The write lock, with what was read of a game on taking it.
struct Locked {
    tx: Tx,
    stamps: Vec<Stamps>,
    /// That of the game's own turn, if it could be brought into memory.
    field: Option<Field>,
}

impl Shared {
    pub async fn change<'a>(&'a self, game: &'a str) -> Change<'a> {
        let _turn = self.changing.of(game).lock_owned().await;
        Change { shared: self, game, tries: 0, _turn }
    }

    /// Takes the write lock for a small change that tells of the game, and so needs its field in memory.
    pub async fn write_in(&self, game: &str) -> Result<Tx> {
        Ok(self.lock(game).await?.tx)
    }

    /// The same for somebody who has a part in the game, with the field of its turn.
    pub async fn write_on_field(&self, caller: &Caller, game: &str) -> Result<(Tx, Visit, Field)> {
        let Locked { mut tx, field, .. } = self.lock(game).await?;
        let visit = caller.visit(&mut tx, game).await?;
        let field = match field {
            Some(field) => field,
            None => Field::load(&mut tx, game, visit.game.turn).await?,
        };
        Ok((tx, visit, field))
    }

    async fn lock(&self, game: &str) -> Result<Locked> {
        let mut fetches_left = 2;
        loop {
            let mut tx = self.store.write().await?;
            let stamps = worlds::present_stamps(&mut tx, game).await?;
            let fields = field_cache::at_hand(game, &stamps);
            if fields.is_some() || fetches_left == 0 {
                return Ok(Locked { tx, stamps, field: fields.and_then(|mut fields| fields.pop()) });
            }
            drop(tx);
            // What is wrong with the game is told later, and only to those who have a part in it.
            let is_fetched = field_cache::fetch(&mut *self.store.read().await?, game).await.is_ok();
            fetches_left = if is_fetched { fetches_left - 1 } else { 0 };
        }
    }
}

impl Change<'_> {
    pub async fn read(&mut self) -> Result<Snapshot> {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return Err(Error::Unavailable(
                "The game kept changing while that was worked out, so nothing was done. Try again."
                    .to_owned(),
            ));
        }
        Ok(self.shared.store.read().await?)
    }

    /// Takes the write lock, unless the game is no longer as the snapshot has it.
    pub async fn write(&self, snapshot: Snapshot) -> Result<Option<Tx>> {
        self.write_for(snapshot, None).await
    }

    /// The same for a change that also rests on what a force has written for the turn.
    pub async fn write_for(&self, mut snapshot: Snapshot, writer: Option<&ForceId>) -> Result<Option<Tx>> {
        let stamps = worlds::present_stamps(&mut snapshot, self.game).await?;
        let then = Mark::of(&mut snapshot, self.game, stamps, writer).await?;
        drop(snapshot);
        let Locked { mut tx, stamps, .. } = self.shared.lock(self.game).await?;
        Ok((Mark::of(&mut tx, self.game, stamps, writer).await? == then).then_some(tx))
    }
}
