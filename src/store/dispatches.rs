//! What was written: dispatches and routes.

use std::collections::BTreeMap;

use adjutant_rules::{
    model::{
        clock::Turn,
        ids::{DispatchId, ForceId},
    },
    state::{dispatch::Dispatch, route::Stop},
};
use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{
    Db, Result, Time,
    body::{Body, bodies, body, joined},
};
use crate::format::Marked;

#[derive(Clone, Copy, Debug, PartialEq, sqlx::Type, serde::Deserialize)]
#[sqlx(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Standing,
    /// By a second order to the same force in the same turn.
    Cancelled,
    Withdrawn,
    /// Written for a turn that a rewind undid.
    Shelved,
}

#[derive(FromRow)]
pub struct Stored {
    pub status: Status,
    #[sqlx(try_from = "Body<Dispatch>", rename = "body")]
    pub dispatch: Dispatch,
}

/// Stores a dispatch, or rewrites it where it stands.
pub async fn save(db: &mut Db, game: &str, dispatch: &Dispatch, now: Time) -> Result<()> {
    query(
        "INSERT INTO dispatches (id, game_id, turn, from_force, status, made, written_at, body)
           VALUES (?, ?, ?, ?, 'standing', FALSE, ?, ?)
           ON CONFLICT (id, game_id) DO UPDATE SET body = excluded.body, written_at = excluded.written_at",
    )
    .bind(dispatch.id.as_str())
    .bind(game)
    .bind(dispatch.turn)
    .bind(dispatch.from.as_str())
    .bind(now)
    .bind(body(dispatch))
    .execute(db)
    .await
    .map(drop)
}

/// Stores those that a turn has made.
pub async fn add_made(db: &mut Db, game: &str, made: &[Dispatch], now: Time) -> Result<()> {
    query(
        "INSERT INTO dispatches (id, game_id, turn, from_force, status, made, written_at, body)
         SELECT value ->> 'id', ?, value ->> 'turn', value ->> 'from', 'standing', TRUE, ?, json(value) FROM jsonb_each(?) WHERE TRUE
         ON CONFLICT (id, game_id) DO UPDATE SET body = excluded.body, written_at = excluded.written_at",
    )
    .bind(game)
    .bind(now)
    .bind(Json(Marked::each(made)))
    .execute(db)
    .await
    .map(drop)
}

pub async fn set_status(db: &mut Db, game: &str, id: &DispatchId, status: Status) -> Result<()> {
    query("UPDATE dispatches SET status = ? WHERE game_id = ? AND id = ?")
        .bind(status)
        .bind(game)
        .bind(id.as_str())
        .execute(db)
        .await
        .map(drop)
}

pub async fn get(db: &mut Db, game: &str, id: &DispatchId) -> Result<Option<Stored>> {
    query_as("SELECT status, body FROM dispatches WHERE game_id = ? AND id = ? AND status <> 'withdrawn'")
        .bind(game)
        .bind(id.as_str())
        .fetch_optional(db)
        .await
}

pub async fn withdrawn(db: &mut Db, game: &str, id: &DispatchId) -> Result<Option<Dispatch>> {
    let found =
        query_scalar("SELECT body FROM dispatches WHERE game_id = ? AND id = ? AND status = 'withdrawn'");
    Ok(found.bind(game).bind(id.as_str()).fetch_optional(db).await?.map(|Body(dispatch)| dispatch))
}

/// A writer's orders of one turn that his later ones have cancelled, in the order in which they were written.
pub async fn cancelled(db: &mut Db, game: &str, turn: Turn, writer: &ForceId) -> Result<Vec<Dispatch>> {
    query_scalar("SELECT body FROM dispatches WHERE from_force = ? AND game_id = ? AND turn = ? AND status = 'cancelled' ORDER BY number")
        .bind(writer.as_str())
        .bind(game)
        .bind(turn)
        .fetch_all(db)
        .await
        .map(bodies)
}

/// What stands for one turn, in the order in which it was written.
pub async fn of_turn(db: &mut Db, game: &str, turn: Turn, writer: Option<&ForceId>) -> Result<Vec<Dispatch>> {
    let statement = match writer {
        Some(writer) => query_scalar(
            "SELECT group_concat(body, char(30) ORDER BY number) FROM dispatches WHERE from_force = ? AND game_id = ? AND turn = ? AND status = 'standing'",
        )
        .bind(writer.as_str()),
        None => query_scalar("SELECT group_concat(body, char(30) ORDER BY number) FROM dispatches WHERE game_id = ? AND turn = ? AND status = 'standing'"),
    };
    joined(statement.bind(game).bind(turn).fetch_one(db).await?)
}

/// All that a force has written, or has said on a route in a turn that its player has been shown.
pub async fn of_writer(db: &mut Db, game: &str, writer: &ForceId, shown_turn: Turn) -> Result<Vec<Stored>> {
    query_as(
        "SELECT status, body FROM dispatches WHERE game_id = ? AND from_force = ? AND status <> 'withdrawn'
              AND (NOT made OR turn < ?) ORDER BY turn, number",
    )
    .bind(game)
    .bind(writer.as_str())
    .bind(shown_turn)
    .fetch_all(db)
    .await
}

/// As much of the same as a desk shows, for the game `?1`, the turn `?2` and the writer `?3`: the last two turns',
/// what is shelved, the last order to each force, and those named in the list `?4`.
/// It steps from one addressee to the next, and so does not read every order of a long game.
macro_rules! at_hand {
    () => {
        "WITH RECURSIVE ordered (force) AS (
             SELECT ''
             UNION ALL SELECT (SELECT to_force FROM dispatches INDEXED BY last_orders
                 WHERE game_id = ?1 AND from_force = ?3 AND kind = 'order' AND status = 'standing' AND to_force > force
                 ORDER BY to_force LIMIT 1)
             FROM ordered WHERE force NOT NULL)
         SELECT status, body, turn, number FROM dispatches WHERE number IN (
             SELECT number FROM dispatches INDEXED BY dispatches_by_writer WHERE game_id = ?1 AND from_force = ?3 AND turn >= ?2 - 1
             UNION ALL SELECT number FROM dispatches WHERE game_id = ?1 AND from_force = ?3 AND status = 'shelved'
             UNION ALL SELECT number FROM dispatches WHERE id IN (SELECT value FROM json_each(?4))
             UNION ALL SELECT (SELECT number FROM dispatches INDEXED BY last_orders
                 WHERE game_id = ?1 AND from_force = ?3 AND kind = 'order' AND status = 'standing' AND to_force = force
                 AND (NOT made OR turn < ?2) ORDER BY turn DESC, number DESC LIMIT 1)
             FROM ordered)
         AND +game_id = ?1 AND +from_force = ?3 AND status <> 'withdrawn' AND (NOT made OR turn < ?2)"
    };
}
pub(super) use at_hand;

/// The message file: all of it, or what was written in one turn together with the dispatches named.
pub async fn filed(db: &mut Db, game: &str, turn: Option<Turn>, also: &[&DispatchId]) -> Result<Vec<Stored>> {
    query_as(
        "SELECT status, body FROM dispatches WHERE game_id = ?1 AND status IN ('standing', 'cancelled')
              AND (?2 IS NULL OR turn = ?2 OR id IN (SELECT value FROM json_each(?3))) ORDER BY turn, number",
    )
    .bind(game)
    .bind(turn)
    .bind(Json(also))
    .fetch_all(db)
    .await
}

/// The same in order, for a search: each dispatch's id, with its names and words.
pub async fn filed_words(db: &mut Db, game: &str) -> Result<Vec<(String, String)>> {
    query_as(
        "SELECT id, (body ->> 'from_name') || ' ' || (body ->> 'to_name') || ' ' || (body ->> 'text') FROM dispatches
         WHERE game_id = ? AND status IN ('standing', 'cancelled') ORDER BY turn, number",
    )
    .bind(game)
    .fetch_all(db)
    .await
}

/// Keeps what was written for `turn`, the last that is published, and shelves what came later.
/// Words that a player has heard stay said.
pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    let statements = [
        "DELETE FROM dispatches WHERE game_id = ?1 AND turn BETWEEN ?2 AND ?2 + 1 AND made",
        "UPDATE dispatches SET status = iif(status = 'cancelled', 'withdrawn', 'shelved')
         WHERE game_id = ?1 AND turn = ?2 + 1 AND status IN ('standing', 'cancelled') AND NOT body ->> 'heard'",
    ];
    for statement in statements {
        query(statement).bind(game).bind(turn).execute(&mut *db).await?;
    }
    Ok(())
}

pub(super) type Stops = Json<Vec<Body<Stop>>>;

pub async fn save_route(db: &mut Db, game: &str, turn: Turn, force: &ForceId, stops: &[Stop]) -> Result<()> {
    query("INSERT OR REPLACE INTO routes VALUES (?, ?, ?, ?)")
        .bind(game)
        .bind(turn)
        .bind(force.as_str())
        .bind(Json(Marked::each(stops)))
        .execute(db)
        .await
        .map(drop)
}

pub async fn routes(db: &mut Db, game: &str, turn: Turn) -> Result<BTreeMap<ForceId, Vec<Stop>>> {
    let rows: Vec<(String, Stops)> =
        query_as("SELECT force_id, stops FROM routes WHERE game_id = ? AND turn = ?")
            .bind(game)
            .bind(turn)
            .fetch_all(db)
            .await?;
    Ok(rows.into_iter().map(|(force, Json(stops))| (force.into(), bodies(stops))).collect())
}

/// The routes of later turns, each with its turn and rider.
pub async fn routes_after(db: &mut Db, game: &str, turn: Turn) -> Result<Vec<(Turn, ForceId, Vec<Stop>)>> {
    let rows: Vec<(Turn, String, Stops)> = query_as(
        "SELECT turn, force_id, stops FROM routes WHERE game_id = ? AND turn > ? ORDER BY turn, force_id",
    )
    .bind(game)
    .bind(turn)
    .fetch_all(db)
    .await?;
    Ok(rows.into_iter().map(|(turn, force, Json(stops))| (turn, force.into(), bodies(stops))).collect())
}

pub async fn remove_routes_after(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("DELETE FROM routes WHERE game_id = ? AND turn > ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}

/// Keeps words that never left, for their writer to use again.
pub async fn shelve(db: &mut Db, game: &str, unsaid: &[Dispatch], now: Time) -> Result<()> {
    for words in unsaid {
        save(db, game, words, now).await?;
        set_status(db, game, &words.id, Status::Shelved).await?;
    }
    Ok(())
}
