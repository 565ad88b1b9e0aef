//! Sign-in links and browser sessions. Only hashes of their tokens are kept.

use sqlx::{FromRow, query, query_as};

use super::{Db, Result, Time};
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

pub async fn grants(db: &mut Db, session: &str, now: Time) -> Result<Vec<Grant>> {
    query_as("SELECT * FROM sessions WHERE hash = ? AND expires_at > ?")
        .bind(secret::hash(session))
        .bind(now)
        .fetch_all(db)
        .await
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
