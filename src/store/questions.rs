//! Players' questions to the moderator.

use adjutant_rules::model::{clock::Turn, ids::ForceId};
use sqlx::{FromRow, query, query_as};

use super::{Db, Result};
use crate::secret;

#[derive(FromRow)]
pub struct Question {
    pub id: String,
    #[sqlx(rename = "force_id", try_from = "String")]
    pub force: ForceId,
    pub turn: Turn,
    pub text: String,
    pub answer: Option<String>,
}

pub async fn add(db: &mut Db, game: &str, force: &ForceId, turn: Turn, text: &str) -> Result<()> {
    query("INSERT INTO questions (id, game_id, force_id, turn, text) VALUES (?, ?, ?, ?, ?)")
        .bind(secret::id())
        .bind(game)
        .bind(force.as_str())
        .bind(turn)
        .bind(text)
        .execute(db)
        .await
        .map(drop)
}

/// Newest first.
pub async fn of_force(db: &mut Db, game: &str, force: &ForceId) -> Result<Vec<Question>> {
    query_as("SELECT * FROM questions WHERE game_id = ? AND force_id = ? ORDER BY number DESC")
        .bind(game)
        .bind(force.as_str())
        .fetch_all(db)
        .await
}

pub async fn unanswered(db: &mut Db, game: &str) -> Result<Vec<Question>> {
    query_as("SELECT * FROM questions WHERE game_id = ? AND answer IS NULL ORDER BY number")
        .bind(game)
        .fetch_all(db)
        .await
}

/// The question, unless it had been answered already.
pub async fn answer(db: &mut Db, game: &str, id: &str, answer: &str) -> Result<Option<Question>> {
    query_as("UPDATE questions SET answer = ? WHERE game_id = ? AND id = ? AND answer IS NULL RETURNING *")
        .bind(answer)
        .bind(game)
        .bind(id)
        .fetch_optional(db)
        .await
}
