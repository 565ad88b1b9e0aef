//! Who has a part in a sealed game, and whether it mails him.

use sqlx::{query, query_scalar};

use super::{Db, Result};

/// The sealed games, not yet ended, that an address hosts or has ever played in.
pub async fn entered_by(db: &mut Db, email: &str) -> Result<Vec<String>> {
    query_scalar(
        "SELECT id FROM games WHERE host NOT NULL AND state <> 'ended'
         AND (host = ?1 OR id IN (SELECT game_id FROM seats WHERE email = ?1 AND played)) ORDER BY rowid",
    )
    .bind(email)
    .fetch_all(db)
    .await
}

/// The server's administrators who host a game or have ever played in it.
pub async fn administrators_in(db: &mut Db, game: &str) -> Result<Vec<String>> {
    query_scalar(
        "SELECT email FROM accounts WHERE admin
         AND email IN (SELECT host FROM games WHERE id = ?1 UNION SELECT email FROM seats WHERE game_id = ?1 AND played) ORDER BY email",
    )
    .bind(game)
    .fetch_all(db)
    .await
}

/// Whether a host does without mail. There is no answer, and mail always goes, once anybody else has had a seat.
pub async fn is_quiet(db: &mut Db, game: &str) -> Result<Option<bool>> {
    query_scalar(
        "SELECT quiet FROM games WHERE id = ?1 AND host NOT NULL
         AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = ?1 AND played AND email <> host)",
    )
    .bind(game)
    .fetch_optional(db)
    .await
}

pub async fn set_quiet(db: &mut Db, game: &str, is_quiet: bool) -> Result<()> {
    query("UPDATE games SET quiet = ? WHERE id = ?").bind(is_quiet).bind(game).execute(db).await.map(drop)
}

pub async fn has_mailed(db: &mut Db, game: &str) -> Result<bool> {
    query_scalar("SELECT EXISTS (SELECT 1 FROM outbox WHERE game_id = ?)").bind(game).fetch_one(db).await
}
