//! With no SMTP server, mail goes to files, which the administrator passes on. If he is in a sealed game
//! himself, he passes on nothing of it but links to sign in, and each of those is put on its record.

use std::collections::{BTreeMap, BTreeSet};

use super::Outbox;
use crate::{
    app::base::{Caller, Error, Result},
    store::{
        Db, accounts,
        games::{self, Game},
        host_deeds,
        outbox::Posted,
        sealed, seats,
        sessions::Grant,
    },
};

/// Those whose secrets are kept from the caller, each with the sealed games that the two are in.
async fn fellow_players(db: &mut Db, caller: &Caller) -> Result<BTreeMap<String, Vec<Game>>> {
    let (mut players, own) = (BTreeMap::<_, Vec<_>>::new(), caller.address());
    for id in sealed::entered_by(db, own).await? {
        let game = games::get(db, &id).await?.ok_or(Error::NotFound)?;
        // One who has lost his seat still has a say in the end.
        let seated = seats::ever(db, &id).await?;
        let others: BTreeSet<String> =
            seated.into_iter().map(|seat| seat.email).filter(|email| email != own).collect();
        others.into_iter().for_each(|email| players.entry(email).or_default().push(game.clone()));
    }
    Ok(players)
}

impl Caller {
    /// A link to an account opens all of its seats, whatever the mail that holds it is about.
    pub(super) async fn respect_seals(&self, db: &mut Db, posted: &Posted) -> Result<()> {
        let reader = &posted.mail.to;
        if reader == self.address() {
            return Ok(());
        }
        let entered = sealed::entered_by(db, self.address()).await?;
        if posted.game_id.as_ref().is_some_and(|game| entered.contains(game)) {
            return Err(Error::NotFound);
        }
        if posted.grant.account_id.is_some() && fellow_players(db, self).await?.contains_key(reader) {
            return Err(Error::Conflict(format!(
                "That mail would sign you in as {reader}, who is in a sealed game with you. \
                 To let him in, make him a link on the page of the server's mail."
            )));
        }
        Ok(())
    }
}

impl Outbox {
    /// The players whom an administrator lets in by a link of his making, since he cannot open their mail.
    pub async fn players_to_let_in(&self, caller: &Caller) -> Result<Vec<String>> {
        if !caller.is_admin() || self.shared.settings.relay.is_some() {
            return Ok(Vec::new());
        }
        Ok(fellow_players(&mut *self.shared.store.read().await?, caller).await?.into_keys().collect())
    }

    /// The link leads to the Host page, where the player reads how far the seal holds.
    pub async fn let_player_in(&self, caller: &Caller, email: &str) -> Result<String> {
        caller.require(caller.is_admin() && self.shared.settings.relay.is_none())?;
        let mut tx = self.shared.store.write().await?;
        let shared = fellow_players(&mut tx, caller).await?.remove(email).unwrap_or_default();
        let latest = shared.last().ok_or_else(|| {
            Error::conflict(
                "That address has had no seat in a sealed game of yours, so you can open its mail.",
            )
        })?;
        let words = format!(
            "The administrator, {}, has made a link to pass on to {email}. It signs in once, and whoever uses it can read that player's desk.",
            caller.address()
        );
        for game in &shared {
            host_deeds::add(&mut tx, &game.id, game.shown_turn, &words).await?;
        }
        let grant = Grant::account(&accounts::ensure(&mut tx, email).await?.id);
        let link = self.shared.make_link(&mut tx, &grant, &format!("/games/{}/host", latest.id)).await?;
        tx.commit().await?;
        Ok(link)
    }
}
