//! Who is behind a token or a session, and signing out.

use super::Accounts;
use crate::{
    app::base::{Caller, Error, Result},
    store::{accounts, sessions},
};

impl Accounts {
    pub async fn caller_by_token(&self, token: &str) -> Result<Caller> {
        let account = accounts::by_token(&mut *self.shared.store.glance().await?, token, self.shared.now())
            .await?
            .ok_or(Error::NotSignedIn)?;
        Ok(Caller { account: Some(account), seats: Vec::new() })
    }

    pub async fn caller_by_session(&self, session: &str) -> Result<Caller> {
        let (account, seats) =
            sessions::held(&mut *self.shared.store.glance().await?, session, self.shared.now()).await?;
        Ok(Caller { account, seats })
    }

    pub async fn sign_out(&self, session: &str) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        sessions::end(&mut tx, session).await?;
        Ok(tx.commit().await?)
    }

    /// A seat's own link reaches no further than that seat, since a moderator can make one.
    pub async fn sign_out_everywhere(&self, caller: &Caller) -> Result<()> {
        caller.require(true)?;
        let mut tx = self.shared.store.write().await?;
        sessions::revoke(&mut tx, caller.account.as_ref(), &caller.seats, self.shared.now()).await?;
        Ok(tx.commit().await?)
    }
}
