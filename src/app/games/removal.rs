//! Putting a game away, which touches one person's list, and deleting it, which touches everybody in it.

use adjutant_rules::model::clock::State;

use super::Games;
use crate::{
    app::base::{Caller, Error, Result, access::Visit, heading::shown_heading},
    report::{Heading, mails},
    store::{
        Db, accounts,
        removal::{self, Sweep},
    },
};

/// What deleting a game would mean.
pub struct Deletion {
    pub heading: Heading,
    /// The others who would lose it, and be told so.
    pub others: Vec<String>,
    /// Why it cannot be deleted yet.
    pub obstacle: Option<&'static str>,
}

impl Visit {
    /// The addresses under which he has his part in the game.
    fn own_addresses(&self) -> Vec<&str> {
        let member = self.role.map(|_| self.name.as_str());
        self.seats.iter().chain(&self.left).map(|seat| seat.email.as_str()).chain(member).collect()
    }

    pub(super) async fn has_put_away(&self, db: &mut Db) -> Result<bool> {
        Ok(removal::is_put_away(db, &self.game.id, &self.own_addresses()).await?)
    }
}

async fn deletion(db: &mut Db, caller: &Caller, game: &str) -> Result<Deletion> {
    let game = caller.manage(db, game).await?;
    let mut others = removal::people(db, &game.id).await?;
    others.retain(|email| email != caller.address());
    let is_theirs_too = game.is_sealed() && game.state != State::Ended && !others.is_empty();
    let obstacle = is_theirs_too.then_some(
        "A sealed game belongs to all who have played in it, so it can be deleted only once it has ended. \
         Propose the end on the Host page, or put the game away.",
    );
    Ok(Deletion { heading: shown_heading(db, &game).await?, others, obstacle })
}

impl Games {
    /// Keeps a game out of the caller's list, or brings it back. The game itself goes on.
    pub async fn put_away(&self, caller: &Caller, game: &str, is_put_away: bool) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        let visit = caller.visit(&mut tx, game).await?;
        for email in visit.own_addresses() {
            removal::set_put_away(&mut tx, game, email, is_put_away).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn deletion(&self, caller: &Caller, game: &str) -> Result<Deletion> {
        deletion(&mut *self.shared.store.read().await?, caller, game).await
    }

    /// The game is gone for everybody when this returns. Its rows are left for [`Self::clear_deleted`].
    pub async fn delete(&self, caller: &Caller, game: &str, is_confirmed: bool) -> Result<Deletion> {
        let mut tx = self.shared.store.write().await?;
        let deletion = deletion(&mut tx, caller, game).await?;
        if let Some(obstacle) = deletion.obstacle {
            return Err(Error::conflict(obstacle));
        }
        if !is_confirmed {
            return Err(Error::invalid("Deleting a game cannot be undone, so you must confirm it."));
        }
        for email in &deletion.others {
            let (account, mail) = (
                accounts::ensure(&mut tx, email).await?,
                mails::deleted(email, &deletion.heading, caller.address())?,
            );
            // It belongs to no game, so that it outlasts this one.
            self.shared.post.mail_account(&mut tx, None, &account, &mail).await?;
        }
        removal::mark_deleted(&mut tx, game).await?;
        self.shared.commit(tx).await?;
        Ok(deletion)
    }

    /// Works in many short transactions, so that other games go on. If it is cut short, the next call goes on from there.
    pub async fn clear_deleted(&self) -> Result<()> {
        let games = removal::deleted(&mut *self.shared.store.glance().await?, self.shared.now()).await?;
        for game in games {
            let sweeps = Sweep::all(&mut *self.shared.store.glance().await?).await?;
            for sweep in sweeps {
                let mut has_more = true;
                while has_more {
                    let mut tx = self.shared.store.write().await?;
                    has_more = sweep.clear_some(&mut tx, &game).await?;
                    tx.commit().await?;
                }
            }
        }
        Ok(())
    }
}
