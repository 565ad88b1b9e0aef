//! Files that wait for their moderator to accept them.

use chrono::TimeDelta;
use sqlx::{query, query_as};

use super::{Db, Result, Time};
use crate::scenario::File;

const KEPT_FOR: TimeDelta = TimeDelta::days(1);
/// Enough for a few tabs, and so that nobody can fill the disk with them.
const KEPT_FOR_EACH: u32 = 4;

pub async fn add(db: &mut Db, id: &str, account: &str, files: &[File], now: Time) -> Result<()> {
    for file in files {
        query("INSERT INTO uploads (id, account_id, name, bytes, made_at) VALUES (?, ?, ?, ?, ?)")
            .bind(id)
            .bind(account)
            .bind(&file.name)
            .bind(&file.bytes)
            .bind(now)
            .execute(&mut *db)
            .await?;
    }
    query(
        "DELETE FROM uploads WHERE made_at < ?1 OR account_id = ?2 AND id NOT IN
         (SELECT id FROM uploads WHERE account_id = ?2 GROUP BY id ORDER BY max(number) DESC LIMIT ?3)",
    )
    .bind(now - KEPT_FOR)
    .bind(account)
    .bind(KEPT_FOR_EACH)
    .execute(db)
    .await
    .map(drop)
}

pub async fn get(db: &mut Db, id: &str, account: &str) -> Result<Vec<File>> {
    let rows = query_as("SELECT name, bytes FROM uploads WHERE id = ? AND account_id = ? ORDER BY number")
        .bind(id)
        .bind(account)
        .fetch_all(db)
        .await?;
    Ok(rows.into_iter().map(|(name, bytes)| File { name, bytes }).collect())
}

pub async fn remove(db: &mut Db, id: &str) -> Result<()> {
    query("DELETE FROM uploads WHERE id = ?").bind(id).execute(db).await.map(drop)
}
