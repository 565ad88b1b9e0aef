//! Emptying the IMAP mailbox into the store.

mod look;
mod passing_over;

use std::sync::PoisonError;

use self::look::Look;
use super::{App, Error, Result, guarded};
use crate::{
    mail::mailbox::{Connection, Mailbox},
    store::{Time, inbound::mailboxes},
};

const MOST_FAULTS: usize = 100;

impl App {
    /// When this succeeds, every mail that was in the mailbox as it was called has been acted on,
    /// or else has been passed over and the administrator told.
    pub async fn empty_mailbox(&self) -> Result<()> {
        if let Some(connection) = self.connection.lock().await.as_mut() {
            connection.hang_up();
        }
        self.poll_mailbox().await
    }

    /// The same without a new login, and so it may miss a new folder: see [`Connection::hang_up`].
    pub async fn poll_mailbox(&self) -> Result<()> {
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

    /// Whether the next fetch can do without a login.
    pub async fn is_logged_in_to_mailbox(&self) -> bool {
        self.connection.lock().await.as_ref().is_some_and(Connection::is_logged_in)
    }

    /// For whoever runs the command line, and so owns the data folder.
    pub async fn console_mail_since(&self, since: Time) -> Result<Vec<Vec<u8>>> {
        Ok(mailboxes::kept_since(&mut *self.store.glance().await?, since).await?)
    }

    async fn fetch_mail(&self, mailbox: &Mailbox) -> anyhow::Result<()> {
        let mut kept = self.connection.lock().await;
        let connection = kept.get_or_insert_with(|| mailbox.connection());
        connection.wake().await;
        let was_kept = connection.is_logged_in();
        let looked = Look::take(self, connection).await;
        // An old session may be refused what a new one is given.
        if looked.is_err() && was_kept && !connection.is_logged_in() {
            return Look::take(self, connection).await;
        }
        looked
    }
}
