//! Who may open games on this server.

use super::Accounts;
use crate::{
    address,
    app::base::{Caller, Error, Result},
    store::accounts::{self, Account},
};

impl Accounts {
    pub async fn creators(&self, caller: &Caller) -> Result<Vec<Account>> {
        caller.require(caller.is_admin())?;
        Ok(accounts::creators(&mut *self.shared.store.read().await?).await?)
    }

    pub async fn allow_creating(&self, caller: &Caller, email: &str, allowed: bool) -> Result<()> {
        caller.require(caller.is_admin())?;
        let mut tx = self.shared.store.write().await?;
        let account = accounts::ensure(&mut tx, &address::parse(email).map_err(Error::invalid)?).await?;
        accounts::allow_creating(&mut tx, &account.id, allowed).await?;
        Ok(tx.commit().await?)
    }
}
