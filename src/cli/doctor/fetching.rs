//! Reading the mailbox as the server does, but keeping nothing.

use std::collections::BTreeMap;

use chrono::{TimeDelta, Utc};

use crate::mail::mailbox::{Connection, Cursor, Fault, Folder, Mailbox};

/// Of the mail of the last two days.
const MOST_FROM_A_FOLDER: usize = 20;

pub struct Reader {
    connection: Connection,
    cursors: BTreeMap<String, Cursor>,
}

impl Reader {
    pub fn new(mailbox: &Mailbox) -> Self {
        Self { connection: mailbox.connection(), cursors: BTreeMap::new() }
    }

    pub fn mailbox(&self) -> &Mailbox {
        &self.connection.mailbox
    }

    pub fn folders_read(&self) -> usize {
        self.cursors.len()
    }

    /// What has come since the last call; at the first, the latest mail.
    pub async fn new_mail(&mut self) -> Result<Vec<(Folder, Vec<u8>)>, Fault> {
        self.connection.hang_up();
        let mut come = Vec::new();
        for folder in self.connection.folders().await? {
            let cursor = self.cursors.entry(folder.name.clone()).or_default();
            let places = self.connection.new_mail(&folder, *cursor, Utc::now() - TimeDelta::days(2)).await?;
            for &place in &places[places.len().saturating_sub(MOST_FROM_A_FOLDER)..] {
                come.push((folder.clone(), self.connection.fetch(&folder, place).await?.raw));
                *cursor = place;
            }
        }
        Ok(come)
    }
}
