//! Who plays which force.

use std::collections::BTreeSet;

use adjutant_rules::model::{clock::Turn, ids::ForceId};
use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{Db, Result, sessions::Grant};
use crate::secret;

#[derive(Clone, Debug, FromRow, serde::Deserialize)]
pub struct Seat {
    pub id: String,
    pub game_id: String,
    #[sqlx(rename = "force_id", try_from = "String")]
    pub force: ForceId,
    pub email: String,
    #[sqlx(rename = "state")]
    pub tenure: Tenure,
    pub time_zone: Option<String>,
    pub done_turn: Option<Turn>,
    /// Why mail does not reach the player.
    pub trouble: Option<String>,
}

/// One person's part in a seat. A stand-in holds it while its player is away.
#[derive(Clone, Copy, Debug, PartialEq, sqlx::Type, serde::Deserialize)]
#[sqlx(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Tenure {
    Holding,
    Away,
    Ended,
}

impl Seat {
    pub fn new(game: &str, force: &ForceId, email: &str) -> Self {
        Self {
            id: secret::id(),
            game_id: game.to_owned(),
            force: force.clone(),
            email: email.to_owned(),
            tenure: Tenure::Holding,
            time_zone: None,
            done_turn: None,
            trouble: None,
        }
    }
}

pub async fn add(db: &mut Db, new: &Seat) -> Result<()> {
    query(
        "INSERT INTO seats (id, game_id, force_id, email, state, from_turn)
         SELECT ?1, ?2, ?3, ?4, 'holding', shown_turn FROM games WHERE id = ?2",
    )
    .bind(&new.id)
    .bind(&new.game_id)
    .bind(new.force.as_str())
    .bind(&new.email)
    .execute(db)
    .await
    .map(drop)
}

/// A "done" mark does not outlast a change, since what stands for the turn may be another's by then.
pub async fn set_tenure(db: &mut Db, id: &str, tenure: Tenure, has_started: bool) -> Result<()> {
    query("UPDATE seats SET state = ?1, played = ?2 OR ?1 <> 'ended', done_turn = NULL, missed = 0 WHERE id = ?3")
        .bind(tenure)
        .bind(has_started)
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

/// Who plays a force, and then who is away from it.
pub async fn current(db: &mut Db, game: &str, force: &ForceId) -> Result<Vec<Seat>> {
    query_as(
        "SELECT * FROM seats WHERE game_id = ? AND force_id = ? AND state <> 'ended' ORDER BY state = 'away'",
    )
    .bind(game)
    .bind(force.as_str())
    .fetch_all(db)
    .await
}

/// Everybody who has a seat, or has had one since the start, in the order in which they came.
pub async fn ever(db: &mut Db, game: &str) -> Result<Vec<Seat>> {
    query_as("SELECT * FROM seats WHERE game_id = ? AND played ORDER BY rowid").bind(game).fetch_all(db).await
}

pub async fn of_game(db: &mut Db, game: &str, tenure: Tenure) -> Result<Vec<Seat>> {
    query_as("SELECT * FROM seats WHERE game_id = ? AND state = ? ORDER BY rowid")
        .bind(game)
        .bind(tenure)
        .fetch_all(db)
        .await
}

pub async fn of_force(db: &mut Db, game: &str, force: &ForceId, tenure: Tenure) -> Result<Option<Seat>> {
    query_as("SELECT * FROM seats WHERE game_id = ? AND force_id = ? AND state = ?")
        .bind(game)
        .bind(force.as_str())
        .bind(tenure)
        .fetch_optional(db)
        .await
}

/// In the game `?1`. As one row, since each is handed over from another thread.
macro_rules! played_forces {
    () => {
        "SELECT json_group_array(force_id) FROM seats WHERE game_id = ?1 AND state = 'holding'"
    };
}
pub(super) use played_forces;

pub async fn played(db: &mut Db, game: &str) -> Result<BTreeSet<ForceId>> {
    let Json(forces) = query_scalar(played_forces!()).bind(game).fetch_one(db).await?;
    Ok(forces)
}

/// The seats, in any game, that are held by this address or have one of these ids.
pub async fn held(db: &mut Db, email: Option<&str>, ids: &[String]) -> Result<Vec<Seat>> {
    query_as("SELECT * FROM seats WHERE state = 'holding' AND (email = ? OR id IN (SELECT value FROM json_each(?))) ORDER BY rowid")
        .bind(email).bind(Json(ids)).fetch_all(db).await
}

/// The games in which that address, or the owner of one of those seats, has ever played.
pub async fn games_of(db: &mut Db, email: Option<&str>, ids: &[String]) -> Result<Vec<String>> {
    query_scalar("SELECT game_id FROM seats WHERE played AND (email = ? OR id IN (SELECT value FROM json_each(?))) GROUP BY game_id ORDER BY min(rowid)")
        .bind(email).bind(Json(ids)).fetch_all(db).await
}

/// The seat that a link or a mail opens, unless it has passed to another.
pub async fn opened_by(db: &mut Db, grant: &Grant) -> Result<Option<Seat>> {
    Ok(held(db, None, grant.seat_id.as_slice()).await?.pop())
}

pub async fn set_done(db: &mut Db, id: &str, turn: Option<Turn>) -> Result<()> {
    query("UPDATE seats SET done_turn = ? WHERE id = ?").bind(turn).bind(id).execute(db).await.map(drop)
}

/// Nobody is done or has missed a turn, and whoever came later has the seat from this turn.
pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("UPDATE seats SET done_turn = NULL, missed = 0, from_turn = min(from_turn, ?) WHERE game_id = ?")
        .bind(turn)
        .bind(game)
        .execute(db)
        .await
        .map(drop)
}

pub async fn set_trouble(db: &mut Db, id: &str, trouble: Option<&str>) -> Result<()> {
    query("UPDATE seats SET trouble = ? WHERE id = ?").bind(trouble).bind(id).execute(db).await.map(drop)
}

pub async fn set_time_zone(db: &mut Db, id: &str, zone: Option<&str>) -> Result<()> {
    query("UPDATE seats SET time_zone = ? WHERE id = ?").bind(zone).bind(id).execute(db).await.map(drop)
}
