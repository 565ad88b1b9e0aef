//! Emptying the IMAP mailbox into the store.

mod look;
mod passing_over;

use std::sync::Arc;

use look::Look;
use tokio::sync::Mutex;

use super::inbox::Inbox;
use crate::{
    app::base::{Error, Result, Shared, guarded, trouble::Trouble},
    mail::mailbox::{Connection, Mailbox},
    store::{Time, inbound::mailboxes},
};

pub struct MailFetcher {
    shared: Arc<Shared>,
    inbox: Arc<Inbox>,
    connection: Mutex<Option<Connection>>,
    trouble: Trouble,
}

const MOST_FAULTS: usize = 100;

impl MailFetcher {
    pub(in crate::app) fn new(shared: Arc<Shared>, inbox: Arc<Inbox>) -> Self {
        Self { shared, inbox, connection: Mutex::default(), trouble: Trouble::default() }
    }

    /// When this succeeds, every mail that was in the mailbox as it was called has been acted on,
    /// or else has been passed over and the administrator told.
    pub async fn empty(&self) -> Result<()> {
        if let Some(connection) = self.connection.lock().await.as_mut() {
            connection.hang_up();
        }
        self.poll().await
    }

    /// The same without a new login, and so it may miss a new folder: see [`Connection::hang_up`].
    pub async fn poll(&self) -> Result<()> {
        let fetched = match &self.shared.settings.mailbox {
            Some(mailbox) => self
                .fetch_mail(mailbox)
                .await
                .map_err(|why| why.context(format!("the mailbox at {} cannot be read", mailbox.server))),
            None => Ok(()),
        };
        self.trouble.note(&fetched);
        self.read_past_faults().await?;
        fetched.map_err(Error::Internal)
    }

    /// A mail for a game that is failing uses up its tries at once, and so holds up no other game's deadline.
    async fn read_past_faults(&self) -> Result<()> {
        for _ in 0..MOST_FAULTS {
            match guarded(self.inbox.read_new()).await {
                Err(fault @ Error::Internal(_)) => {
                    tracing::error!("a mail could not be read: {}", fault.cause())
                }
                read => return read,
            }
        }
        guarded(self.inbox.read_new()).await
    }

    /// Why the last try to fetch mail failed, if it did.
    pub fn trouble(&self) -> Option<String> {
        self.trouble.get()
    }

    /// Whether the next fetch can do without a login.
    pub async fn is_logged_in(&self) -> bool {
        self.connection.lock().await.as_ref().is_some_and(Connection::is_logged_in)
    }

    /// For whoever runs the command line, and so owns the data folder.
    pub async fn console_mail_since(&self, since: Time) -> Result<Vec<Vec<u8>>> {
        Ok(mailboxes::kept_since(&mut *self.shared.store.glance().await?, since).await?)
    }

    async fn fetch_mail(&self, mailbox: &Mailbox) -> anyhow::Result<()> {
        let mut kept = self.connection.lock().await;
        let connection = kept.get_or_insert_with(|| mailbox.connection());
        connection.wake().await;
        let was_kept = connection.is_logged_in();
        let looked = Look::take(&self.shared, connection).await;
        // An old session may be refused what a new one is given.
        if looked.is_err() && was_kept && !connection.is_logged_in() {
            return Look::take(&self.shared, connection).await;
        }
        looked
    }
}
