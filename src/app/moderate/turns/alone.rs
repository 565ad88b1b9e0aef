//! The turns of a player who is alone in his game.

use super::{Turns, WAIT_FOR_MAIL};
use crate::{
    app::base::{Caller, Error, Result, mail_limit::with_mail_limit},
    store::{
        games, sealed,
        seats::{self, Tenure},
    },
};

/// What came of a player's saying that he is done.
pub enum PlayedOn {
    No,
    Yes,
    /// The mailbox may hold an order of his, and cannot be read.
    WaitsForMail,
}

impl Turns {
    /// A sealed game's only player need not wait for the scheduler.
    pub async fn play_on_alone(&self, caller: &Caller, id: &str) -> Result<PlayedOn> {
        let mut tx = self.shared.store.read().await?;
        let visit = caller.visit(&mut tx, id).await?;
        if !visit.game.is_sealed()
            || seats::of_game(&mut tx, id, Tenure::Holding).await?.len() != visit.seats.len()
        {
            return Ok(PlayedOn::No);
        }
        let may_have_replied = games::due(&mut tx, id, self.shared.now()).await?.is_some()
            && sealed::has_mailed(&mut tx, id).await?;
        drop(tx);
        if may_have_replied && !self.has_read_the_mailbox().await {
            return Ok(PlayedOn::WaitsForMail);
        }
        // A batch of opening turns is played to its end.
        loop {
            let due = games::due(&mut *self.shared.store.read().await?, id, self.shared.now()).await?;
            if due.is_none() {
                let game =
                    games::get(&mut *self.shared.store.read().await?, id).await?.ok_or(Error::NotFound)?;
                return Ok(if game.shown_turn == visit.game.shown_turn {
                    PlayedOn::No
                } else {
                    PlayedOn::Yes
                });
            }
            self.run_due_game(id).await?;
        }
    }

    /// If not, the scheduler plays the turn as soon as it has. The answers to other people's mail do not
    /// count against the caller's limit.
    async fn has_read_the_mailbox(&self) -> bool {
        let reading = with_mail_limit(|| true, self.mailbox.empty());
        matches!(tokio::time::timeout(WAIT_FOR_MAIL, reading).await, Ok(Ok(())))
    }
}
