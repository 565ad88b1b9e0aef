//! The log of the moderator's rulings. One that is undone stays in it.

use std::ops::RangeInclusive;

use adjutant_rules::{
    log::ruling::Ruling,
    model::{clock::Turn, ids::DispatchId},
};
use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{
    Db, Result, Time,
    body::{Body, bodies, body},
};
use crate::format::Verbatim;

#[derive(Clone, FromRow)]
pub struct Logged {
    pub id: String,
    pub turn: Turn,
    /// It corrects the turn's start.
    pub corrects: bool,
    #[sqlx(try_from = "Body<Ruling>", rename = "body")]
    pub ruling: Ruling,
    /// Whose dispatch it bears on; known only in the log.
    #[sqlx(default)]
    pub about: Option<String>,
    /// What stood before it, in words.
    pub original: Option<String>,
    pub reason: Option<String>,
    pub made_by: String,
    pub made_at: Time,
    pub undone_at: Option<Time>,
    /// A rewind undid it, and it is offered back.
    pub shelved: bool,
}

pub async fn add(db: &mut Db, game: &str, logged: &Logged) -> Result<()> {
    query("INSERT INTO rulings (id, game_id, turn, corrects, dispatch_id, body, original, reason, made_by, made_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
        .bind(&logged.id).bind(game).bind(logged.turn).bind(logged.corrects).bind(logged.ruling.dispatch().map(DispatchId::as_str))
        .bind(body(&logged.ruling)).bind(&logged.original).bind(&logged.reason).bind(&logged.made_by).bind(logged.made_at)
        .execute(db).await.map(drop)
}

pub async fn get(db: &mut Db, game: &str, id: &str) -> Result<Option<Logged>> {
    query_as("SELECT * FROM rulings WHERE game_id = ? AND id = ?")
        .bind(game)
        .bind(id)
        .fetch_optional(db)
        .await
}

pub async fn undo(db: &mut Db, id: &str, now: Time) -> Result<()> {
    query("UPDATE rulings SET undone_at = ? WHERE id = ? AND undone_at IS NULL")
        .bind(now)
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

/// `except` is the id of one to leave out.
pub async fn corrections(db: &mut Db, game: &str, turn: Turn, except: Option<&str>) -> Result<Vec<Ruling>> {
    query_scalar("SELECT body FROM rulings WHERE game_id = ? AND turn = ? AND corrects AND undone_at IS NULL AND id IS NOT ? ORDER BY number")
        .bind(game).bind(turn).bind(except).fetch_all(db).await.map(bodies)
}

/// The inputs to one turn: its own rulings, and the earlier ones on dispatches that are still live.
pub async fn in_force(
    db: &mut Db,
    game: &str,
    turn: Turn,
    live: &[&DispatchId],
    except: Option<&str>,
) -> Result<Vec<Ruling>> {
    query_scalar(
        "SELECT body FROM rulings WHERE NOT corrects AND undone_at IS NULL AND id IS NOT ?4 AND (game_id = ?1 AND turn = ?2
                  OR dispatch_id IN (SELECT value FROM json_each(?3)) AND +game_id = ?1 AND turn < ?2) ORDER BY number",
    )
    .bind(game)
    .bind(turn)
    .bind(Json(live))
    .bind(except)
    .fetch_all(db)
    .await
    .map(bodies)
}

/// The rulings of the game `?1`, each with whose dispatch it bears on.
macro_rules! logged {
    ($which:literal) => {
        concat!(
            "SELECT *, (SELECT format('%s to %s', d.body ->> 'from_name', d.body ->> 'to_name') FROM dispatches d
                        WHERE d.id = dispatch_id AND d.game_id = ?1) AS about
             FROM rulings WHERE game_id = ?1 AND ", $which, " ORDER BY number"
        )
    };
}

pub async fn log(db: &mut Db, game: &str, turn: Option<Turn>) -> Result<Vec<Logged>> {
    query_as(logged!("(?2 IS NULL OR turn = ?2)")).bind(game).bind(turn).fetch_all(db).await
}

#[derive(FromRow)]
pub struct Published {
    pub turn: Turn,
    #[sqlx(json, rename = "body")]
    pub ruling: Verbatim<Ruling>,
    pub reason: Option<String>,
}

/// Those that stand in the turns before `turn`.
pub async fn published(db: &mut Db, game: &str, turn: Turn) -> Result<Vec<Published>> {
    query_as("SELECT turn, body, reason FROM rulings WHERE game_id = ? AND turn < ? AND undone_at IS NULL ORDER BY number")
        .bind(game).bind(turn).fetch_all(db).await
}

pub async fn shelved(db: &mut Db, game: &str) -> Result<Vec<Logged>> {
    query_as(logged!("shelved")).bind(game).fetch_all(db).await
}

/// Undoes the rulings of abandoned turns, once their dispatches are shelved, and returns how many are offered back.
/// One on a dispatch that will never go is not, and the waiver of one that was heard stays with it.
pub async fn shelve(db: &mut Db, game: &str, turns: RangeInclusive<Turn>, now: Time) -> Result<usize> {
    let offered: Vec<bool> = query_scalar(
        "WITH gone AS (SELECT id FROM dispatches WHERE game_id = ?1 AND turn >= ?2 AND status <> 'standing')
         UPDATE rulings SET undone_at = ?4, shelved = dispatch_id IS NULL OR dispatch_id NOT IN gone
         WHERE game_id = ?1 AND turn BETWEEN ?2 AND ?3 AND undone_at IS NULL
         AND (body ->> 'kind' <> 'waiver' OR dispatch_id IN gone) RETURNING shelved",
    )
    .bind(game)
    .bind(turns.start())
    .bind(turns.end())
    .bind(now)
    .fetch_all(db)
    .await?;
    Ok(offered.into_iter().filter(|offered| *offered).count())
}

/// It has its old place among its turn's rulings, so a use of an aid has its old dice.
pub async fn put_back(db: &mut Db, id: &str) -> Result<()> {
    query("UPDATE rulings SET undone_at = NULL, shelved = 0 WHERE id = ? AND shelved")
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

pub async fn take_off_shelf(db: &mut Db, id: &str) -> Result<()> {
    query("UPDATE rulings SET shelved = 0 WHERE id = ?").bind(id).execute(db).await.map(drop)
}

pub async fn on_dispatches(db: &mut Db, game: &str, ids: &[&DispatchId]) -> Result<Vec<Logged>> {
    query_as("SELECT * FROM rulings WHERE dispatch_id IN (SELECT value FROM json_each(?)) AND +game_id = ? AND undone_at IS NULL ORDER BY number")
        .bind(Json(ids)).bind(game).fetch_all(db).await
}

/// Changes to forces made in setting up become part of the first world. Sightings stay as they are.
pub async fn settle_corrections(db: &mut Db, game: &str) -> Result<()> {
    query(
        "DELETE FROM rulings WHERE game_id = ? AND corrects AND body ->> 'kind' NOT IN ('seen', 'sightings')",
    )
    .bind(game)
    .execute(db)
    .await
    .map(drop)
}
