//! Emptying the IMAP mailbox into the store.

use std::sync::PoisonError;

use chrono::TimeDelta;

use super::{App, Error, Result, guarded};
use crate::{
    mail::mailbox::{Connection, Cursor, Mailbox},
    store::{games, inbound},
};

const MOST_FAULTS: usize = 100;

impl App {
    /// When this succeeds, every mail that was in the mailbox as it was called has been acted on.
    pub async fn empty_mailbox(&self) -> Result<()> {
        let fetched = match &self.settings.mailbox {
            Some(mailbox) => self
                .fetch_mail(mailbox)
                .await
                .map_err(|why| why.context(format!("the mailbox at {} cannot be read", mailbox.server))),
            None => Ok(()),
        };
        *self.mailbox_trouble.lock().unwrap_or_else(PoisonError::into_inner) =
            fetched.as_ref().err().map(|why| format!("{why:#}"));
        self.read_past_faults().await?;
        fetched.map_err(Error::Internal)
    }

    /// A mail for a game that is failing uses up its tries at once, and so holds up no other game's deadline.
    async fn read_past_faults(&self) -> Result<()> {
        for _ in 0..MOST_FAULTS {
            match guarded(self.read_new_mail()).await {
                Err(fault @ Error::Internal(_)) => {
                    tracing::error!("a mail could not be read: {}", fault.cause())
                }
                read => return read,
            }
        }
        guarded(self.read_new_mail()).await
    }

    /// Why the last try to fetch mail failed, if it did.
    pub fn mailbox_trouble(&self) -> Option<String> {
        self.mailbox_trouble.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The connection is kept between polls, since providers frown on a login every few seconds.
    /// It is taken out while in use, so that one whose fetch was cut short is never used again.
    async fn fetch_mail(&self, mailbox: &Mailbox) -> anyhow::Result<()> {
        let mut kept = self.connection.lock().await;
        if let Some(mut connection) = kept.take()
            && self.fetch_over(&mut connection, mailbox).await.is_ok()
        {
            *kept = Some(connection);
            return Ok(());
        }
        let mut connection = mailbox.connect().await?;
        self.fetch_over(&mut connection, mailbox).await?;
        *kept = Some(connection);
        Ok(())
    }

    async fn fetch_over(&self, connection: &mut Connection, mailbox: &Mailbox) -> anyhow::Result<()> {
        let name = mailbox.name();
        let mut tx = self.store.read().await?;
        let (uid_validity, last_uid) = inbound::cursor(&mut tx, &name).await?.unwrap_or_default();
        let first = games::first_made(&mut tx).await?;
        drop(tx);
        let since = first.unwrap_or(self.now()) - TimeDelta::days(2);

        let (uids, uid_validity) = connection.new_mail(Cursor { uid_validity, last_uid }, since).await?;
        for uid in uids {
            let mail = connection.fetch(uid).await?;
            // Stored together, so that a crash can neither skip a mail nor keep it twice.
            let mut tx = self.store.write().await?;
            inbound::keep(&mut tx, &mail.raw, mail.arrived.unwrap_or(self.now()), mail.too_large).await?;
            inbound::save_cursor(&mut tx, &name, uid_validity, uid).await?;
            tx.commit().await?;
        }
        Ok(())
    }
}
