//! What waits to be posted to the club's chat.

use adjutant_rules::model::clock::Turn;
use sqlx::{query, query_as};

use super::{Db, Result, Time};

pub async fn queue(db: &mut Db, game: &str, turn: Turn, text: &str, now: Time) -> Result<()> {
    query("INSERT INTO announcements (game_id, turn, text, queued_at) VALUES (?, ?, ?, ?)")
        .bind(game)
        .bind(turn)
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

pub async fn withdraw_after(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("DELETE FROM announcements WHERE game_id = ? AND turn > ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}
