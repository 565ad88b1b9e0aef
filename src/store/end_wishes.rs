//! Who wishes to end a sealed game early.

use sqlx::{query, query_as};

use super::{Db, Result, Time};

/// Each address with the time of its wish, oldest first.
pub async fn of_game(db: &mut Db, game: &str) -> Result<Vec<(String, Time)>> {
    query_as("SELECT email, made_at FROM end_wishes WHERE game_id = ? ORDER BY made_at")
        .bind(game)
        .fetch_all(db)
        .await
}

pub async fn add(db: &mut Db, game: &str, email: &str, now: Time) -> Result<()> {
    query("INSERT OR IGNORE INTO end_wishes VALUES (?, ?, ?)")
        .bind(game)
        .bind(email)
        .bind(now)
        .execute(db)
        .await
        .map(drop)
}

pub async fn clear(db: &mut Db, game: &str) -> Result<()> {
    query("DELETE FROM end_wishes WHERE game_id = ?").bind(game).execute(db).await.map(drop)
}
