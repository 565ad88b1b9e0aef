//! Games, and where each stands in its turn and its schedule.

use adjutant_rules::model::{
    clock::{State, Turn},
    ids::ForceId,
};
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, query, query_as, query_scalar};

use super::{
    Db, Result, Time,
    body::{Body, body},
};
use crate::{
    format::{Format, Versioned, upgrades},
    scenario::Battle,
    schedule::Schedule,
};

#[derive(Clone, PartialEq, FromRow)]
pub struct Game {
    pub id: String,
    pub name: String,
    #[sqlx(try_from = "String")]
    pub state: State,
    pub turn: Turn,
    pub shown_turn: Turn,
    pub revision: i64,
    pub secret: String,
    #[sqlx(try_from = "Body<Schedule>")]
    pub schedule: Schedule,
    pub deadline: Option<Time>,
    /// The turn whose deadline was set by hand.
    pub deadline_moved_in: Option<Turn>,
    /// Until the reminder of this deadline has gone.
    pub remind_at: Option<Time>,
    pub paused_at: Option<Time>,
    pub publish_due: bool,
    /// The address of its host, while it is sealed.
    pub host: Option<String>,
    /// It was restored or imported, and stays paused and sends no mail until it is let go on.
    pub held: bool,
    /// Set while it is shut, and what a rewind undid is cleared away.
    pub rewinding: Option<i64>,
}

impl Game {
    pub fn is_sealed(&self) -> bool {
        self.host.is_some()
    }
}

pub async fn insert(db: &mut Db, game: &Game, now: Time) -> Result<()> {
    query("INSERT INTO games (id, name, state, turn, shown_turn, secret, schedule, created_at, host) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
        .bind(&game.id).bind(&game.name).bind(game.state.to_string()).bind(game.turn).bind(game.shown_turn)
        .bind(&game.secret).bind(body(&game.schedule)).bind(now).bind(&game.host).execute(db).await.map(drop)
}

/// Writes all but the revision, which only [`revise`] moves. A held game stays paused.
pub async fn save(db: &mut Db, game: &Game) -> Result<()> {
    query("UPDATE games SET name = ?1, state = ?2, turn = ?3, shown_turn = ?4, schedule = ?5, deadline = ?6,
           paused_at = coalesce(?7, iif(?11, paused_at, NULL)), publish_due = ?8, remind_at = ?9, host = ?10, held = ?11,
           deadline_moved_in = ?13 WHERE id = ?12")
        .bind(&game.name).bind(game.state.to_string()).bind(game.turn).bind(game.shown_turn).bind(body(&game.schedule))
        .bind(game.deadline).bind(game.paused_at).bind(game.publish_due).bind(game.remind_at).bind(&game.host).bind(game.held)
        .bind(&game.id).bind(game.deadline_moved_in).execute(db).await.map(drop)
}

/// Marks the draft, if there is one, as changed.
pub async fn revise(db: &mut Db, id: &str) -> Result<()> {
    query("UPDATE games SET revision = revision + 1 WHERE id = ? AND state = 'closed'")
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

pub async fn get(db: &mut Db, id: &str) -> Result<Option<Game>> {
    query_as("SELECT * FROM games WHERE id = ? AND NOT deleted").bind(id).fetch_optional(db).await
}

/// Holds one game, or all, and says how many. One that has ended needs it only if it has mail to send.
pub(super) async fn hold(db: &mut Db, only: Option<&str>, now: Time) -> Result<u64> {
    let held = query(
        "UPDATE main.games SET held = 1, paused_at = coalesce(paused_at, ?2) WHERE (?1 IS NULL OR id = ?1)
         AND (state <> 'ended' OR id IN (SELECT game_id FROM main.outbox WHERE state = 'queued'))",
    );
    Ok(held.bind(only).bind(now).execute(db).await?.rows_affected())
}

/// What can be told of a game however damaged the rest of it is.
#[derive(Clone, FromRow)]
pub struct Named {
    pub id: String,
    pub name: String,
    pub turn: i64,
}

pub async fn name(db: &mut Db, id: &str) -> Result<String> {
    query_scalar("SELECT name FROM games WHERE id = ?").bind(id).fetch_one(db).await
}

pub async fn created_at(db: &mut Db, id: &str) -> Result<Time> {
    query_scalar("SELECT created_at FROM games WHERE id = ?").bind(id).fetch_one(db).await
}

/// Newest first.
pub async fn names(db: &mut Db) -> Result<Vec<Named>> {
    query_as("SELECT id, name, turn FROM games WHERE NOT deleted ORDER BY rowid DESC").fetch_all(db).await
}

/// The games that an account moderates, hosts or observes, newest first.
pub async fn of_member(db: &mut Db, account: &str) -> Result<Vec<String>> {
    query_scalar(
        "SELECT id FROM games WHERE NOT deleted AND (id IN (SELECT game_id FROM members WHERE account_id = ?1)
         OR host = (SELECT email FROM accounts WHERE id = ?1)) ORDER BY created_at DESC",
    )
    .bind(account)
    .fetch_all(db)
    .await
}

/// The games for which the schedule has work. One whose schedule cannot be read is among them, to fail alone.
macro_rules! due {
    ($columns:literal, $which:literal) => {
        concat!(
            "SELECT ", $columns, " FROM games g WHERE ", $which, " AND paused_at IS NULL AND rewinding IS NULL AND (
               state = 'closed' AND publish_due
               OR state = 'open' AND (deadline <= ?1 OR iif(json_valid(schedule), schedule ->> 'close_early' AND
                 (SELECT min(done_turn IS g.turn) FROM seats WHERE game_id = g.id AND state = 'holding'), TRUE)))
             ORDER BY deadline"
        )
    };
}

pub async fn all_due(db: &mut Db, now: Time) -> Result<Vec<String>> {
    query_scalar(due!("id", "TRUE")).bind(now).fetch_all(db).await
}

/// The game, if the schedule has work for it.
pub async fn due(db: &mut Db, id: &str, now: Time) -> Result<Option<Game>> {
    query_as(due!("*", "id = ?2")).bind(now).bind(id).fetch_optional(db).await
}

pub async fn battle(db: &mut Db, game: &str) -> Result<Battle> {
    let Body(battle) =
        query_scalar("SELECT body FROM battles WHERE game_id = ?").bind(game).fetch_one(db).await?;
    Ok(battle)
}

pub async fn save_battle(db: &mut Db, game: &str, battle: &Battle) -> Result<()> {
    query("INSERT OR REPLACE INTO battles (stamp, game_id, body) VALUES (?, ?, ?)")
        .bind(crate::secret::id())
        .bind(game)
        .bind(body(battle))
        .execute(db)
        .await
        .map(drop)
}

#[derive(FromRow)]
pub struct Rewind {
    pub from_turn: Turn,
    pub to_turn: Turn,
    pub reason: String,
    pub made_by: String,
    pub made_at: Time,
}

pub async fn log_rewind(db: &mut Db, game: &Game, to: Turn, reason: &str, by: &str, now: Time) -> Result<()> {
    query("INSERT INTO rewinds VALUES (?, ?, ?, ?, ?, ?)")
        .bind(&game.id)
        .bind(game.turn)
        .bind(to)
        .bind(reason)
        .bind(by)
        .bind(now)
        .execute(db)
        .await
        .map(drop)
}

pub async fn rewinds(db: &mut Db, game: &str) -> Result<Vec<Rewind>> {
    query_as("SELECT * FROM rewinds WHERE game_id = ? ORDER BY rowid").bind(game).fetch_all(db).await
}

/// What a game's moderator has opened to its observers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Opened {
    pub desks: Vec<ForceId>,
    pub true_map: bool,
}

impl Versioned for Opened {
    const FORMAT: Format = upgrades::OPENED;
}

pub async fn opened(db: &mut Db, game: &str) -> Result<Opened> {
    let opened: Option<Body<Opened>> =
        query_scalar("SELECT body FROM opened WHERE game_id = ?").bind(game).fetch_optional(db).await?;
    Ok(opened.map(|Body(opened)| opened).unwrap_or_default())
}

pub async fn save_opened(db: &mut Db, game: &str, opened: &Opened) -> Result<()> {
    query("INSERT OR REPLACE INTO opened VALUES (?, ?)")
        .bind(game)
        .bind(body(opened))
        .execute(db)
        .await
        .map(drop)
}

/// No reply can be older than the first game.
pub async fn first_made(db: &mut Db) -> Result<Option<Time>> {
    query_scalar("SELECT created_at FROM games ORDER BY rowid LIMIT 1").fetch_optional(db).await
}

/// The open games whose reminder is due, and whose deadline has not passed.
pub async fn to_remind(db: &mut Db, now: Time) -> Result<Vec<String>> {
    query_scalar("SELECT id FROM games WHERE remind_at <= ?1 AND deadline > ?1 AND state = 'open' AND paused_at IS NULL").bind(now).fetch_all(db).await
}
