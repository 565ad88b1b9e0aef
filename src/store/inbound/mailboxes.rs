//! How far each IMAP folder has been fetched, and what its server has not handed over.

use std::collections::BTreeMap;

use sqlx::{FromRow, query, query_as, query_scalar};

use crate::{
    secret,
    store::{Db, Result, Time},
};

/// A mail, or with a UID of 0 a whole folder.
#[derive(Clone, Default, FromRow)]
pub struct Unfetched {
    pub folder: String,
    pub uid_validity: u32,
    pub uid: u32,
    pub tries: u32,
    /// Set once it is passed over, and no turn waits for it.
    pub retry_at: Option<Time>,
}

impl Unfetched {
    /// Stands for the hash of the mail, in the tray.
    fn tray_key(&self) -> String {
        secret::hash(format!("unfetched/{}/{}/{}", self.folder, self.uid_validity, self.uid))
    }
}

/// For each folder, its UIDVALIDITY and the last UID fetched under it.
pub async fn cursors(db: &mut Db) -> Result<BTreeMap<String, (u32, u32)>> {
    let rows: Vec<(String, u32, u32)> =
        query_as("SELECT name, uid_validity, last_uid FROM mailboxes").fetch_all(db).await?;
    Ok(rows.into_iter().map(|(name, uid_validity, last_uid)| (name, (uid_validity, last_uid))).collect())
}

pub async fn save_cursor(db: &mut Db, folder: &str, uid_validity: u32, last_uid: u32) -> Result<()> {
    query("INSERT OR REPLACE INTO mailboxes VALUES (?, ?, ?)")
        .bind(folder)
        .bind(uid_validity)
        .bind(last_uid)
        .execute(db)
        .await
        .map(drop)
}

pub async fn unfetched(db: &mut Db) -> Result<Vec<Unfetched>> {
    query_as("SELECT * FROM unfetched").fetch_all(db).await
}

pub async fn save_unfetched(db: &mut Db, it: &Unfetched) -> Result<()> {
    query("INSERT OR REPLACE INTO unfetched VALUES (?, ?, ?, ?, ?)")
        .bind(&it.folder)
        .bind(it.uid_validity)
        .bind(it.uid)
        .bind(it.tries)
        .bind(it.retry_at)
        .execute(db)
        .await
        .map(drop)
}

/// In the administrator's tray, where the mail itself would be if it could not be read.
pub async fn put_in_tray(db: &mut Db, it: &Unfetched, subject: &str, reason: &str, now: Time) -> Result<()> {
    query("INSERT OR REPLACE INTO inbound (id, raw_hash, arrived_at, too_large, state, sender, subject, reason, raw)
           VALUES (?1, ?2, ?3, 0, 'tray', 'the mailbox', ?4, ?5, CAST(?5 AS BLOB))")
        .bind(secret::id()).bind(it.tray_key()).bind(now).bind(subject).bind(reason).execute(db).await.map(drop)
}

/// It has come after all.
pub async fn forget_unfetched(db: &mut Db, it: &Unfetched) -> Result<()> {
    query("DELETE FROM inbound WHERE raw_hash = ?").bind(it.tray_key()).execute(&mut *db).await?;
    query("DELETE FROM unfetched WHERE folder = ? AND uid_validity = ? AND uid = ?")
        .bind(&it.folder)
        .bind(it.uid_validity)
        .bind(it.uid)
        .execute(db)
        .await
        .map(drop)
}

/// The latest mail that has come, newest first and as it came.
pub async fn kept_since(db: &mut Db, since: Time) -> Result<Vec<Vec<u8>>> {
    query_scalar("SELECT raw FROM inbound WHERE number > (SELECT max(number) - 20 FROM inbound) AND arrived_at >= ? ORDER BY number DESC")
        .bind(since).fetch_all(db).await
}
