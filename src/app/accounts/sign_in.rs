//! Signing in by a link that is mailed.

use std::sync::Arc;

use chrono::TimeDelta;

use super::{Accounts, ensure_account};
use crate::{
    address,
    app::base::{Caller, Error, Result, desk},
    report::mails,
    store::{
        Db, accounts, games, outbox, seats,
        sessions::{self, Grant, Link},
    },
};

const SESSION_LIFE: TimeDelta = TimeDelta::days(365);
const MOST_LINKS_AN_HOUR: u32 = 5;
const LONGEST_DESTINATION: usize = 2000;

pub enum LinkState {
    /// The browser already holds what the link opens, and can go straight there.
    Held(String),
    Fresh {
        opens: String,
    },
    FirstAdministrator,
    /// Used or expired, but its owner can be sent another.
    Spent,
    Dead,
}

impl Accounts {
    pub async fn first_administrator_link(&self) -> Result<Option<String>> {
        let mut tx = self.shared.store.write().await?;
        if accounts::has_admin(&mut tx).await? {
            return Ok(None);
        }
        let link = self.shared.make_link(&mut tx, &Grant::default(), "/").await?;
        tx.commit().await?;
        Ok(Some(link))
    }

    /// The address is looked up after the answer, so that neither its words nor its speed tell who has an account.
    pub fn ask_for_link(self: &Arc<Self>, email: &str, destination: &str) -> Result<()> {
        let email = address::parse(email).map_err(Error::invalid)?;
        let destination = if destination.len() > LONGEST_DESTINATION { "/" } else { destination }.to_owned();
        let accounts = self.clone();
        let mailing = async move {
            if let Err(why) = accounts.mail_account_link(&email, &destination).await {
                tracing::error!("a sign-in link could not be mailed: {}", why.cause());
            }
        };
        crate::jobs::start(None, mailing).detach();
        Ok(())
    }

    async fn mail_account_link(&self, email: &str, destination: &str) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        if let Some(account) = accounts::by_email(&mut tx, email).await? {
            self.mail_link(&mut tx, &Grant::account(&account.id), email, destination).await?;
        }
        self.shared.commit(tx).await
    }

    /// Sends the owner of a spent link a new one, at his stored address.
    /// Says whether one is sent, which it is not after too many.
    pub async fn renew_link(&self, token: &str) -> Result<bool> {
        let mut tx = self.shared.store.write().await?;
        let link = sessions::link(&mut tx, token).await?.ok_or(Error::NotFound)?;
        let (email, _) = owner(&mut tx, &link).await?.ok_or(Error::NotFound)?;
        let is_sent = self.mail_link(&mut tx, &link.grant, &email, &link.destination).await?;
        self.shared.commit(tx).await.map(|()| is_sent)
    }

    async fn mail_link(&self, db: &mut Db, grant: &Grant, email: &str, destination: &str) -> Result<bool> {
        let now = self.shared.now();
        let sent = outbox::count_since(db, email, mails::SIGN_IN_SUBJECT, now - TimeDelta::hours(1)).await?;
        let may_send = sent < MOST_LINKS_AN_HOUR || self.shared.settings.requests_per_minute == 0;
        if may_send {
            outbox::queue(db, None, grant, &mails::sign_in(email, destination.to_owned())?, now).await?;
        }
        Ok(may_send)
    }

    /// Looking at a link does not spend it, since mail scanners open links.
    pub async fn look_at_link(&self, caller: &Caller, token: &str) -> Result<LinkState> {
        let mut tx = self.shared.store.read().await?;
        match sessions::link(&mut tx, token).await? {
            Some(link) => self.link_state(&mut tx, caller, &link).await,
            None => Ok(LinkState::Dead),
        }
    }

    async fn link_state(&self, db: &mut Db, caller: &Caller, link: &Link) -> Result<LinkState> {
        let is_fresh = link.spent_at.is_none() && link.expires_at > self.shared.now();
        if link.grant == Grant::default() {
            return Ok(if is_fresh && !accounts::has_admin(db).await? {
                LinkState::FirstAdministrator
            } else {
                LinkState::Dead
            });
        }
        let holds_account = caller
            .account
            .as_ref()
            .is_some_and(|account| link.grant.account_id.as_ref() == Some(&account.id));
        let holds_seat =
            caller.held_seats(db).await?.iter().any(|seat| link.grant.seat_id.as_ref() == Some(&seat.id));
        Ok(match owner(db, link).await? {
            None => LinkState::Dead,
            Some(_) if holds_account || holds_seat => LinkState::Held(link.destination.clone()),
            Some((_, opens)) if is_fresh => LinkState::Fresh { opens },
            Some(_) => LinkState::Spent,
        })
    }

    /// Returns the browser's new session and the page to go to. The first administrator gives his address.
    pub async fn spend_link(
        &self,
        session: Option<&str>,
        token: &str,
        email: &str,
    ) -> Result<(String, String)> {
        let mut tx = self.shared.store.write().await?;
        let link = sessions::link(&mut tx, token).await?.ok_or(Error::NotFound)?;
        let grant = match self.link_state(&mut tx, &Caller::default(), &link).await? {
            LinkState::Fresh { .. } => link.grant,
            LinkState::FirstAdministrator => Grant::account(&ensure_account(&mut tx, email, true).await?.id),
            _ => return Err(Error::conflict("That link has been used, or has expired.")),
        };
        sessions::spend_link(&mut tx, token, self.shared.now()).await?;
        self.forget_expired(&mut tx).await?;
        let session = sessions::begin(&mut tx, session, &grant, self.shared.now() + SESSION_LIFE).await?;
        tx.commit().await?;
        Ok((session, link.destination))
    }
}

/// The address of a link's owner, and what the link opens in words; nothing if the seat has passed to another.
async fn owner(db: &mut Db, link: &Link) -> Result<Option<(String, String)>> {
    if let Some(id) = &link.grant.account_id {
        return Ok(accounts::by_id(db, id).await?.map(|account| (account.email.clone(), account.email)));
    }
    let Some(seat) = seats::opened_by(db, &link.grant).await? else {
        return Ok(None);
    };
    let game = games::get(db, &seat.game_id).await?.ok_or(Error::NotFound)?;
    let desk = desk::load(db, &game, &seat.force).await?;
    Ok(Some((seat.email, format!("{} in {}", desk.view.own.name, game.name))))
}
