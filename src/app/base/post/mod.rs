//! Mail goes into the outbox in the same transaction as the work that it tells of.

pub mod notices;
pub mod reports;

use super::{Result, clock::Clock, mail_limit};
use crate::{
    report::{
        Desk,
        mails::{Body, Mail},
    },
    store::{Db, accounts::Account, outbox, sessions::Grant},
};

pub struct Post {
    clock: Clock,
    takes_replies: bool,
}

impl Post {
    pub fn new(clock: Clock, takes_replies: bool) -> Self {
        Self { clock, takes_replies }
    }

    pub async fn mail_holder(&self, db: &mut Db, desk: &Desk, body: Body) -> Result<()> {
        let mail = self.addressed(desk, body)?;
        Ok(outbox::queue_all(db, &desk.heading.id, mail.as_slice(), self.clock.now()).await?)
    }

    fn addressed(&self, desk: &Desk, body: Body) -> Result<Option<(Grant, Mail)>> {
        let mail = desk.holder.as_ref().zip(body.for_holder(desk, self.takes_replies)?);
        if mail.is_some() {
            mail_limit::require_allowance()?;
        }
        Ok(mail.map(|(holder, mail)| (Grant::seat(&holder.seat), mail)))
    }

    pub async fn mail_account(
        &self,
        db: &mut Db,
        game: Option<&str>,
        account: &Account,
        mail: &Mail,
    ) -> Result<()> {
        mail_limit::require_allowance()?;
        Ok(outbox::queue(db, game, &Grant::account(&account.id), mail, self.clock.now()).await?)
    }
}
