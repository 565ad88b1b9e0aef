//! What has reached each force. A row is hidden from its reader until a report has told it.

use sqlx::{query, query_scalar, types::Json};

use super::{Db, Result, bodies, json};
use crate::game::{clock::Turn, dispatch::Delivery, ids::ForceId};

/// What one turn delivered, as a JSON list, which goes in with one statement.
pub struct Packed {
    played_turn: Turn,
    all: String,
}

impl Packed {
    pub fn new(played_turn: Turn, deliveries: &[Delivery]) -> Result<Self> {
        Ok(Self { played_turn, all: json(&deliveries)? })
    }

    pub async fn save(&self, db: &mut Db, game: &str) -> Result<()> {
        query("INSERT INTO deliveries (game_id, reader, played_turn, body) SELECT ?, value ->> 'reader', ?, value FROM json_each(?)")
            .bind(game)
            .bind(self.played_turn)
            .bind(&self.all)
            .execute(db)
            .await
            .map(drop)
    }
}

/// Words of a conversation, which the hearer has at once.
pub async fn add_spoken(db: &mut Db, game: &str, delivery: &Delivery) -> Result<()> {
    query("INSERT INTO deliveries (game_id, reader, told_turn, body) VALUES (?, ?, ?, ?)")
        .bind(game)
        .bind(delivery.reader.as_str())
        .bind(delivery.arrived.turn)
        .bind(Json(delivery))
        .execute(db)
        .await
        .map(drop)
}

pub async fn tell(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("UPDATE deliveries SET told_turn = ? WHERE game_id = ? AND told_turn IS NULL")
        .bind(turn)
        .bind(game)
        .execute(db)
        .await
        .map(drop)
}

/// What a force has been told from the report of one turn on, oldest first.
pub async fn told(db: &mut Db, game: &str, reader: &ForceId, from_turn: Turn) -> Result<Vec<Delivery>> {
    query_scalar(
        "SELECT body FROM deliveries WHERE game_id = ? AND reader = ? AND told_turn >= ? ORDER BY number",
    )
    .bind(game)
    .bind(reader.as_str())
    .bind(from_turn)
    .fetch_all(db)
    .await
    .map(bodies)
}

/// What the earlier turns of a batch have brought a force, and no report has told yet.
pub async fn untold(db: &mut Db, game: &str, reader: &ForceId) -> Result<Vec<Delivery>> {
    query_scalar(
        "SELECT body FROM deliveries WHERE game_id = ? AND reader = ? AND told_turn IS NULL ORDER BY number",
    )
    .bind(game)
    .bind(reader.as_str())
    .fetch_all(db)
    .await
    .map(bodies)
}

pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    let statements = [
        "DELETE FROM deliveries WHERE game_id = ?1 AND played_turn >= ?2",
        "UPDATE deliveries SET told_turn = iif(played_turn IS NULL, ?2, NULL) WHERE game_id = ?1 AND told_turn > ?2",
    ];
    for statement in statements {
        query(statement).bind(game).bind(turn).execute(&mut *db).await?;
    }
    Ok(())
}
