//! Sign-in links and browser sessions. Only hashes of their tokens are kept.

use sqlx::{FromRow, Row, query, query_as, types::Json};

use super::{Db, Result, Time, accounts::Account};
use crate::secret;

/// What a link or session opens: an account or a seat. A link with neither makes the first administrator.
#[derive(Clone, Debug, Default, PartialEq, FromRow)]
pub struct Grant {
    pub account_id: Option<String>,
    pub seat_id: Option<String>,
}

impl Grant {
    pub fn account(id: &str) -> Self {
        Self { account_id: Some(id.to_owned()), seat_id: None }
    }

    pub fn seat(id: &str) -> Self {
        Self { account_id: None, seat_id: Some(id.to_owned()) }
    }
}

#[derive(FromRow)]
pub struct Link {
    #[sqlx(flatten)]
    pub grant: Grant,
    pub destination: String,
    pub expires_at: Time,
    pub spent_at: Option<Time>,
}

pub async fn add_link(db: &mut Db, grant: &Grant, destination: &str, expires_at: Time) -> Result<String> {
    let token = secret::token();
    query("INSERT INTO links (hash, account_id, seat_id, destination, expires_at) VALUES (?, ?, ?, ?, ?)")
        .bind(secret::hash(&token))
        .bind(&grant.account_id)
        .bind(&grant.seat_id)
        .bind(destination)
        .bind(expires_at)
        .execute(db)
        .await?;
    Ok(token)
}

pub async fn link(db: &mut Db, token: &str) -> Result<Option<Link>> {
    query_as("SELECT * FROM links WHERE hash = ?").bind(secret::hash(token)).fetch_optional(db).await
}

pub async fn spend_link(db: &mut Db, token: &str, now: Time) -> Result<()> {
    query("UPDATE links SET spent_at = ? WHERE hash = ?")
        .bind(now)
        .bind(secret::hash(token))
        .execute(db)
        .await
        .map(drop)
}

/// The account that a session holds, if any, and the ids of its seats.
pub async fn held(db: &mut Db, session: &str, now: Time) -> Result<(Option<Account>, Vec<String>)> {
    let rows = query(
        "SELECT s.seat_id, a.* FROM sessions s LEFT JOIN accounts a ON a.id = s.account_id
                      WHERE s.hash = ? AND s.expires_at > ? ORDER BY s.rowid",
    )
    .bind(secret::hash(session))
    .bind(now)
    .fetch_all(db)
    .await?;
    let (mut account, mut seats) = (None, Vec::new());
    for row in rows {
        match row.try_get("seat_id")? {
            Some(seat) => seats.push(seat),
            None => account = Some(Account::from_row(&row)?),
        }
    }
    Ok((account, seats))
}

/// Starts a session under a new token, which takes over what the old one held. It holds one account at most.
pub async fn begin(db: &mut Db, old: Option<&str>, grant: &Grant, expires_at: Time) -> Result<String> {
    let token = secret::token();
    let (hash, old_hash) = (secret::hash(&token), old.map(secret::hash));
    query("DELETE FROM sessions WHERE hash = ? AND (seat_id = ? OR (account_id NOT NULL AND ? NOT NULL))")
        .bind(&old_hash)
        .bind(&grant.seat_id)
        .bind(&grant.account_id)
        .execute(&mut *db)
        .await?;
    query("UPDATE sessions SET hash = ? WHERE hash = ?")
        .bind(&hash)
        .bind(&old_hash)
        .execute(&mut *db)
        .await?;
    query("INSERT INTO sessions VALUES (?, ?, ?, ?)")
        .bind(&hash)
        .bind(&grant.account_id)
        .bind(&grant.seat_id)
        .bind(expires_at)
        .execute(db)
        .await?;
    Ok(token)
}

pub async fn end(db: &mut Db, session: &str) -> Result<()> {
    query("DELETE FROM sessions WHERE hash = ?").bind(secret::hash(session)).execute(db).await.map(drop)
}

/// How many of each were still good.
pub struct Revoked {
    pub tokens: u64,
    pub sessions: u64,
    pub links: u64,
}

/// Ends all that opens an account, any seat at its address, or one of these seats.
/// A link is only spent, so that its owner can still have a new one mailed from it.
pub async fn revoke(db: &mut Db, account: Option<&Account>, seats: &[String], now: Time) -> Result<Revoked> {
    let (id, email) = (account.map(|account| &account.id), account.map(|account| &account.email));
    let tokens = query("DELETE FROM api_tokens WHERE account_id = ?").bind(id).execute(&mut *db).await?;
    let sessions = query(
        "DELETE FROM sessions WHERE account_id = ? OR seat_id IN
                          (SELECT id FROM seats WHERE email = ? UNION SELECT value FROM json_each(?))",
    )
    .bind(id)
    .bind(email)
    .bind(Json(seats))
    .execute(&mut *db)
    .await?;
    let links = query("UPDATE links SET spent_at = ?1 WHERE spent_at IS NULL AND expires_at > ?1 AND (account_id = ?2
                       OR seat_id IN (SELECT id FROM seats WHERE email = ?3 UNION SELECT value FROM json_each(?4)))")
        .bind(now).bind(id).bind(email).bind(Json(seats)).execute(db).await?;
    Ok(Revoked {
        tokens: tokens.rows_affected(),
        sessions: sessions.rows_affected(),
        links: links.rows_affected(),
    })
}

pub async fn forget_expired(db: &mut Db, now: Time, links_before: Time) -> Result<()> {
    query("DELETE FROM api_tokens WHERE expires_at <= ?").bind(now).execute(&mut *db).await?;
    query("DELETE FROM sessions WHERE expires_at <= ?").bind(now).execute(&mut *db).await?;
    query("DELETE FROM links WHERE expires_at <= ?").bind(links_before).execute(db).await.map(drop)
}
