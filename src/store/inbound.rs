//! Mail that has come.

pub mod mailboxes;

use adjutant_rules::model::{
    clock::Turn,
    ids::{DispatchId, ForceId},
};
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, query, query_as, query_scalar};

use super::{
    Db, Result, Time,
    body::{bodies, body},
};
use crate::{
    format::{Format, Versioned, upgrades},
    secret,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, sqlx::Type, strum::Display)]
#[sqlx(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum InboundState {
    #[default]
    New,
    Answered,
    /// It waits for the moderator of its game, or with no game for the administrator.
    Tray,
    Ignored,
    Dismissed,
}

#[derive(FromRow)]
pub struct Unread {
    pub id: String,
    pub raw: Vec<u8>,
    pub arrived_at: Time,
    pub too_large: bool,
    pub attempts: u32,
}

/// What was made of a mail.
#[derive(Default, FromRow)]
pub struct Received {
    pub id: String,
    pub arrived_at: Time,
    pub state: InboundState,
    pub identity: Option<String>,
    pub game_id: Option<String>,
    pub force_id: Option<String>,
    pub sender: String,
    pub subject: String,
    pub text: String,
    pub reason: String,
}

/// Something that a player settles for a turn, and may settle otherwise later in it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Matter {
    Order(ForceId),
    Message(ForceId),
    Withdrawal(ForceId),
    Route,
    Conduct,
}

/// What a mail that was acted on changed.
#[derive(Serialize, Deserialize)]
pub struct Changes {
    pub turn: Turn,
    /// By its writer's clock.
    pub dated: Time,
    pub arrived_at: Time,
    pub matters: Vec<Matter>,
    pub dispatches: Vec<DispatchId>,
}

impl Versioned for Changes {
    const FORMAT: Format = upgrades::MAILED_CHANGES;
}

/// The same bytes are kept once, however often they are fetched.
pub async fn keep(db: &mut Db, raw: &[u8], arrived_at: Time, too_large: bool) -> Result<()> {
    query("INSERT OR IGNORE INTO inbound (id, raw_hash, arrived_at, too_large, state, raw) VALUES (?, ?, ?, ?, 'new', ?)")
        .bind(secret::id()).bind(secret::hash(raw)).bind(arrived_at).bind(too_large).bind(raw).execute(db).await.map(drop)
}

pub async fn has_unread(db: &mut Db) -> Result<bool> {
    query_scalar("SELECT EXISTS (SELECT 1 FROM inbound WHERE state = 'new')").fetch_one(db).await
}

/// The oldest unread mail, with this try counted.
pub async fn take_unread(db: &mut Db) -> Result<Option<Unread>> {
    query_as("UPDATE inbound SET attempts = attempts + 1 WHERE number = (SELECT number FROM inbound WHERE state = 'new' ORDER BY arrived_at, number LIMIT 1) RETURNING *")
        .fetch_optional(db).await
}

pub async fn settle(db: &mut Db, mail: &Received) -> Result<()> {
    query("UPDATE inbound SET state = ?, identity = ?, game_id = ?, force_id = ?, sender = ?, subject = ?, text = ?, reason = ? WHERE id = ?")
        .bind(mail.state).bind(&mail.identity).bind(&mail.game_id).bind(&mail.force_id).bind(&mail.sender).bind(&mail.subject)
        .bind(&mail.text).bind(&mail.reason).bind(&mail.id).execute(db).await.map(drop)
}

pub async fn record_changes(db: &mut Db, id: &str, changes: &Changes) -> Result<()> {
    query("UPDATE inbound SET changes = ? WHERE id = ?")
        .bind(body(changes))
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

pub async fn changes(db: &mut Db, game: &str, force: &ForceId, turn: Turn) -> Result<Vec<Changes>> {
    query_scalar("SELECT changes FROM inbound WHERE game_id = ? AND force_id = ? AND changes ->> 'turn' = ?")
        .bind(game)
        .bind(force.as_str())
        .bind(turn)
        .fetch_all(db)
        .await
        .map(bodies)
}

/// The addressee of each of a force's standing orders that came by no mail, and when it was written.
pub async fn unmailed_orders(
    db: &mut Db,
    game: &str,
    force: &ForceId,
    turn: Turn,
) -> Result<Vec<(ForceId, Time)>> {
    let rows: Vec<(String, Time)> = query_as(
        "SELECT to_force, written_at FROM dispatches
         WHERE game_id = ?1 AND from_force = ?2 AND turn = ?3 AND status = 'standing' AND kind = 'order' AND NOT made
         AND id NOT IN (SELECT mailed.value FROM inbound, json_each(changes, '$.dispatches') mailed
                        WHERE inbound.game_id = ?1 AND force_id = ?2)",
    ).bind(game).bind(force.as_str()).bind(turn).fetch_all(db).await?;
    Ok(rows.into_iter().map(|(to, at)| (to.into(), at)).collect())
}

pub async fn is_known(db: &mut Db, identity: &str) -> Result<bool> {
    query_scalar("SELECT EXISTS (SELECT 1 FROM inbound WHERE identity = ?)")
        .bind(identity)
        .fetch_one(db)
        .await
}

pub async fn count_since(db: &mut Db, game: &str, force: &ForceId, since: Time) -> Result<u32> {
    query_scalar("SELECT count(*) FROM inbound WHERE game_id = ? AND force_id = ? AND arrived_at >= ? AND identity NOT NULL")
        .bind(game).bind(force.as_str()).bind(since).fetch_one(db).await
}

pub async fn get(db: &mut Db, id: &str) -> Result<Option<Received>> {
    query_as("SELECT id, arrived_at, state, identity, game_id, force_id, sender, subject, text, reason FROM inbound WHERE id = ?")
        .bind(id).fetch_optional(db).await
}

pub async fn raw(db: &mut Db, id: &str) -> Result<Vec<u8>> {
    query_scalar("SELECT raw FROM inbound WHERE id = ?").bind(id).fetch_one(db).await
}

/// A game's mail, or with no game the mail that belongs to none: the tray first, and then the newest.
pub async fn recent(db: &mut Db, game: Option<&str>) -> Result<Vec<Received>> {
    query_as("SELECT id, arrived_at, state, identity, game_id, force_id, sender, subject, text, reason FROM inbound
              WHERE game_id IS ? AND state <> 'new' ORDER BY state = 'tray' DESC, number DESC LIMIT 100")
        .bind(game).fetch_all(db).await
}

pub async fn tray_count(db: &mut Db, game: &str) -> Result<u32> {
    query_scalar("SELECT count(*) FROM inbound WHERE state = 'tray' AND game_id = ?")
        .bind(game)
        .fetch_one(db)
        .await
}
