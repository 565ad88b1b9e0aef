//! What is done from the command line, by whoever owns the data folder.

use chrono::TimeDelta;

use super::{Accounts, ensure_account};
use crate::{
    address,
    app::base::{Error, Result},
    store::{
        accounts,
        sessions::{self, Grant, Revoked},
    },
};

impl Accounts {
    pub async fn console_link(&self, email: &str, admin: bool) -> Result<String> {
        let mut tx = self.shared.store.write().await?;
        let account = ensure_account(&mut tx, email, admin).await?;
        let link = self.shared.make_link(&mut tx, &Grant::account(&account.id), "/").await?;
        tx.commit().await?;
        Ok(link)
    }

    pub async fn console_token(&self, email: &str, admin: bool, days: u16) -> Result<String> {
        let mut tx = self.shared.store.write().await?;
        let account = ensure_account(&mut tx, email, admin).await?;
        self.forget_expired(&mut tx).await?;
        let expires_at = self.shared.now() + TimeDelta::days(days.into());
        let token = accounts::add_token(&mut tx, &account.id, self.shared.now(), expires_at).await?;
        tx.commit().await?;
        Ok(token)
    }

    pub async fn console_revoke(&self, email: &str) -> Result<Revoked> {
        let email = address::parse(email).map_err(Error::invalid)?;
        let mut tx = self.shared.store.write().await?;
        let account = accounts::by_email(&mut tx, &email).await?;
        let account = account.ok_or_else(|| Error::invalid(format!("There is no account for {email}")))?;
        self.forget_expired(&mut tx).await?;
        let revoked = sessions::revoke(&mut tx, Some(&account), &[], self.shared.now()).await?;
        tx.commit().await?;
        Ok(revoked)
    }
}
