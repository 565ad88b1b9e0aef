//! What has reached each force. A row is hidden from its reader until a report has told it.

use adjutant_rules::{
    model::{clock::Turn, ids::ForceId},
    state::dispatch::Delivery,
};
use sqlx::{query, query_scalar};

use super::{
    Db, Result,
    body::{bodies, body, joined},
    json,
};
use crate::format::Marked;

/// What one turn delivered, as a JSON list, which goes in with one statement.
pub struct Packed {
    played_turn: Turn,
    all: String,
}

impl Packed {
    pub fn new(played_turn: Turn, deliveries: &[Delivery]) -> Result<Self> {
        Ok(Self { played_turn, all: json(&Marked::each(deliveries))? })
    }

    /// `told` is the turn whose report holds them, unless a batch of turns goes on.
    pub async fn save(&self, db: &mut Db, game: &str, told: Option<Turn>) -> Result<()> {
        query("INSERT INTO deliveries (game_id, reader, played_turn, told_turn, body) SELECT ?, value ->> 'reader', ?, ?, json(value) FROM jsonb_each(?)")
            .bind(game)
            .bind(self.played_turn)
            .bind(told)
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
        .bind(body(delivery))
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

/// The joined bodies of what the force `?3` has been told in the game `?1`, from the report of the turn `?2` on.
macro_rules! told_since {
    () => {
        "SELECT group_concat(body, char(30) ORDER BY number) FROM deliveries WHERE game_id = ?1 AND reader = ?3
         AND told_turn IN (SELECT turn FROM worlds WHERE game_id = ?1 AND turn >= ?2)"
    };
}
pub(super) use told_since;

/// What a force has been told from the report of one turn on, oldest first.
pub async fn told(db: &mut Db, game: &str, reader: &ForceId, from_turn: Turn) -> Result<Vec<Delivery>> {
    joined(query_scalar(told_since!()).bind(game).bind(from_turn).bind(reader.as_str()).fetch_one(db).await?)
}

/// What all the forces that players hold were told in one turn.
pub async fn told_to_players(db: &mut Db, game: &str, turn: Turn) -> Result<Vec<Delivery>> {
    let all = query_scalar(
        "SELECT group_concat(body, char(30) ORDER BY number) FROM deliveries WHERE game_id = ?1 AND told_turn = ?2
         AND +reader IN (SELECT force_id FROM seats WHERE game_id = ?1 AND state = 'holding')",
    );
    joined(all.bind(game).bind(turn).fetch_one(db).await?)
}

/// What the earlier turns of a batch have brought, and no report has told yet.
pub async fn untold(db: &mut Db, game: &str) -> Result<Vec<Delivery>> {
    query_scalar("SELECT body FROM deliveries WHERE game_id = ? AND told_turn IS NULL ORDER BY number")
        .bind(game)
        .fetch_all(db)
        .await
        .map(bodies)
}

pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    let statements = [
        "DELETE FROM deliveries WHERE game_id = ?1 AND (told_turn > ?2 OR told_turn IS NULL) AND played_turn >= ?2",
        "UPDATE deliveries SET told_turn = iif(played_turn IS NULL, ?2, NULL) WHERE game_id = ?1 AND told_turn > ?2",
    ];
    for statement in statements {
        query(statement).bind(game).bind(turn).execute(&mut *db).await?;
    }
    Ok(())
}
