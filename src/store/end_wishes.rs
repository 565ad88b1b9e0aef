//! Who wishes to end a sealed game early, and who has refused.

use sqlx::{query, query_as, query_scalar};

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

/// Those who have refused, and have not agreed since.
pub async fn refusals(db: &mut Db, game: &str) -> Result<Vec<String>> {
    query_scalar("SELECT email FROM end_refusals WHERE game_id = ? ORDER BY rowid")
        .bind(game)
        .fetch_all(db)
        .await
}

pub async fn set_refused(db: &mut Db, game: &str, email: &str, refuses: bool) -> Result<()> {
    let statement = if refuses {
        "INSERT OR IGNORE INTO end_refusals VALUES (?, ?)"
    } else {
        "DELETE FROM end_refusals WHERE game_id = ? AND email = ?"
    };
    query(statement).bind(game).bind(email).execute(db).await.map(drop)
}
