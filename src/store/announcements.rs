//! What waits to be posted to the club's chat.

use sqlx::{query, query_as};

use super::{Db, Result, Time};

pub async fn queue(db: &mut Db, text: &str, now: Time) -> Result<()> {
    query("INSERT INTO announcements (text, queued_at) VALUES (?, ?)")
        .bind(text)
        .bind(now)
        .execute(db)
        .await
        .map(drop)
}

/// The number, text and age of the oldest.
pub async fn oldest(db: &mut Db) -> Result<Option<(i64, String, Time)>> {
    query_as("SELECT number, text, queued_at FROM announcements ORDER BY number LIMIT 1")
        .fetch_optional(db)
        .await
}

pub async fn remove(db: &mut Db, number: i64) -> Result<()> {
    query("DELETE FROM announcements WHERE number = ?").bind(number).execute(db).await.map(drop)
}
