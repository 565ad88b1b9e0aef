//! Requests that have been acted on, with what came of each.

use sqlx::{query, query_as};

use super::{Db, Result};

/// The fingerprint and result of the request that had this key.
pub async fn earlier(db: &mut Db, key: &str) -> Result<Option<(String, String)>> {
    query_as("SELECT fingerprint, result FROM requests WHERE key = ?").bind(key).fetch_optional(db).await
}

pub async fn record(db: &mut Db, key: &str, fingerprint: &str, result: &str) -> Result<()> {
    query("INSERT INTO requests VALUES (?, ?, ?)")
        .bind(key)
        .bind(fingerprint)
        .bind(result)
        .execute(db)
        .await
        .map(drop)
}
