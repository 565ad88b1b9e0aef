//! A request that is repeated under one key acts once.

use super::{Caller, Error, Result};
use crate::{
    secret,
    store::{Db, requests},
};

#[derive(Clone)]
pub struct RequestKey {
    key: String,
    fingerprint: String,
}

impl RequestKey {
    /// Keys are the caller's own, so nobody can probe another's.
    pub fn new(caller: &Caller, path: &str, key: &str, body: &[u8]) -> Self {
        let key = secret::hash(format!("{}\n{path}\n{key}", caller.key().unwrap_or_default()));
        Self { key, fingerprint: secret::hash(body) }
    }
}

/// What came of this request the first time, if this is not the first.
pub async fn earlier(db: &mut Db, request: Option<&RequestKey>) -> Result<Option<String>> {
    let Some(request) = request else { return Ok(None) };
    match requests::earlier(db, &request.key).await? {
        Some((fingerprint, _)) if fingerprint != request.fingerprint => {
            Err(Error::invalid("That Idempotency-Key was already used for a different request."))
        }
        earlier => Ok(earlier.map(|(_, result)| result)),
    }
}

pub async fn record(db: &mut Db, request: Option<&RequestKey>, result: &str) -> Result<()> {
    if let Some(request) = request {
        requests::record(db, &request.key, &request.fingerprint, result).await?;
    }
    Ok(())
}
