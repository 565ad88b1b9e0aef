//! Accounts, and the ways of signing in.

mod callers;
mod console;
mod creators;
pub(super) mod sign_in;

use std::sync::Arc;

use chrono::TimeDelta;

use crate::{
    address,
    app::base::{Error, Result, Shared},
    store::{
        Db,
        accounts::{self, Account},
        sessions,
    },
};

/// So long after it has expired, a link in an old mail still offers its owner a new one.
const LINK_REMEMBERED: TimeDelta = TimeDelta::days(365);

pub struct Accounts {
    pub(super) shared: Arc<Shared>,
}

impl Accounts {
    /// Done whenever a session or a token is made, so that what is dead cannot pile up.
    async fn forget_expired(&self, db: &mut Db) -> Result<()> {
        Ok(sessions::forget_expired(db, self.shared.now(), self.shared.now() - LINK_REMEMBERED).await?)
    }
}

async fn ensure_account(db: &mut Db, email: &str, admin: bool) -> Result<Account> {
    let account = accounts::ensure(db, &address::parse(email).map_err(Error::invalid)?).await?;
    if admin {
        accounts::make_admin(db, &account.id).await?;
    }
    Ok(account)
}
