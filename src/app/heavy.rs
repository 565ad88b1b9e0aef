//! Heavy work is done outside the write lock, which every game shares.

use std::panic::{AssertUnwindSafe, Location};

use adjutant_rules::model::ids::ForceId;
use futures_util::FutureExt;
use tokio::sync::OwnedMutexGuard;

use super::{App, Caller, Error, Field, Result, access::Visit, recall};
use crate::{
    jobs,
    store::{Snapshot, Tx, marks::Mark},
};

/// A game that changes this often while one thing is worked out is left for the user to try again.
const MOST_TRIES: u32 = 20;

/// Does rules work, searching, reading or drawing, in the game's own lane. Under the write lock it
/// is a fault: the log says where, and every test of the server fails on that line.
#[track_caller]
pub(super) fn compute<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = Result<T>> {
    if jobs::is_writing() {
        tracing::warn!("heavy work holds the write lock, at {}", Location::caller());
    }
    guarded(jobs::start_beside(async { Ok(work()) }))
}

/// Makes a panic into an error, so that work on one game cannot end a loop that serves them all.
pub async fn guarded<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let panicked = |_| Err(Error::Internal(anyhow::anyhow!("it panicked, as the log shows above")));
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(panicked)
}

/// A change that is worked out on a snapshot of its game, and stored only if the game is still the same.
///
/// ```text
/// let mut change = self.change(game).await;
/// loop {
///     let mut snapshot = change.read().await?;
///     // Check who asks, and work it out.
///     let Some(mut tx) = change.write(snapshot).await? else { continue };
///     // Store it, commit and return.
/// }
/// ```
pub(super) struct Change<'a> {
    app: &'a App,
    game: &'a str,
    writer: Option<&'a ForceId>,
    tries: u32,
    /// A game's changes are worked out one at a time, so that none is wasted on another.
    _turn: OwnedMutexGuard<()>,
}

impl App {
    pub(super) async fn change<'a>(&'a self, game: &'a str) -> Change<'a> {
        let _turn = self.changing.of(game).lock_owned().await;
        Change { app: self, game, writer: None, tries: 0, _turn }
    }

    /// Takes the write lock for a small change to a game, whose field is first brought into memory.
    pub(super) async fn write_in(&self, game: &str) -> Result<Tx> {
        Ok(self.write_at_hand(game).await?.0)
    }

    /// The same for somebody who has a part in the game, with the field of its turn.
    pub(super) async fn write_on_field(&self, caller: &Caller, game: &str) -> Result<(Tx, Visit, Field)> {
        let (mut tx, at_hand) = self.write_at_hand(game).await?;
        let visit = caller.visit(&mut tx, game).await?;
        let field = match at_hand {
            Some(field) => field,
            None => Field::load(&mut tx, game, visit.game.turn).await?,
        };
        Ok((tx, visit, field))
    }

    async fn write_at_hand(&self, game: &str) -> Result<(Tx, Option<Field>)> {
        let mut tx = self.store.write().await?;
        for _ in 0..2 {
            if let Some(mut fields) = recall::at_hand(&mut tx, game).await? {
                return Ok((tx, fields.pop()));
            }
            drop(tx);
            // What is wrong with the game is told later, and only to those who have a part in it.
            let is_fetched = recall::fetch(&mut *self.store.read().await?, game).await.is_ok();
            tx = self.store.write().await?;
            if !is_fetched {
                break;
            }
        }
        Ok((tx, None))
    }
}

impl<'a> Change<'a> {
    /// It also rests on what this force has written for the turn.
    pub fn by(self, writer: &'a ForceId) -> Self {
        Self { writer: Some(writer), ..self }
    }

    pub async fn read(&mut self) -> Result<Snapshot> {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return Err(Error::Unavailable(
                "The game kept changing while that was worked out, so nothing was done. Try again."
                    .to_owned(),
            ));
        }
        Ok(self.app.store.read().await?)
    }

    /// Takes the write lock, unless the game is no longer as the snapshot has it.
    pub async fn write(&self, mut snapshot: Snapshot) -> Result<Option<Tx>> {
        let then = Mark::of(&mut snapshot, self.game, self.writer).await?;
        drop(snapshot);
        let mut tx = self.app.write_in(self.game).await?;
        Ok((Mark::of(&mut tx, self.game, self.writer).await? == then).then_some(tx))
    }
}
