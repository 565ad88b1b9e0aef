//! Who may open games on this server.

use super::{Account, App, Caller, Error, Result};
use crate::{address, store::accounts};

impl App {
    pub async fn creators(&self, caller: &Caller) -> Result<Vec<Account>> {
        caller.require(caller.is_admin())?;
        Ok(accounts::creators(&mut *self.store.read().await?).await?)
    }

    pub async fn allow_creating(&self, caller: &Caller, email: &str, allowed: bool) -> Result<()> {
        caller.require(caller.is_admin())?;
        let mut tx = self.store.write().await?;
        let account = accounts::ensure(&mut tx, &address::parse(email).map_err(Error::invalid)?).await?;
        accounts::allow_creating(&mut tx, &account.id, allowed).await?;
        Ok(tx.commit().await?)
    }
}
