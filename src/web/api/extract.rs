//! The parts of a request to the API, each refused in the API's own form.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request, State},
    http::{HeaderMap, header::AUTHORIZATION, request::Parts},
    middleware::Next,
    response::Response,
};
use serde::de::DeserializeOwned;

use super::{Answer, Problem, Web};
use crate::{
    app::{App, Caller, Error, RequestKey, with_mail_limit},
    report::wording::Worded,
    web::{body, limits::Client},
};

/// Lets in only a good token, within its account's limits. A bad one counts against where it came from.
pub async fn admit(
    State(web): State<Web>,
    client: Client,
    mut request: Request,
    next: Next,
) -> Answer<Response> {
    let caller = match bearer(request.headers()) {
        Some(token) => web.app.accounts.caller_by_token(token).await,
        None => Err(Error::NotSignedIn),
    };
    web.limits.count_request(caller.as_ref().unwrap_or(&Caller::default()), client)?;
    let caller = caller?;
    let may_mail = web.limits.may_mail(&caller);
    request.extensions_mut().insert(caller);
    Ok(with_mail_limit(may_mail, next.run(request)).await)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// A caller with a good token.
pub struct Call {
    pub app: Arc<App>,
    pub caller: Caller,
    path: String,
    idempotency_key: Option<String>,
}

impl Call {
    pub fn request_key(&self, body: &[u8]) -> Option<RequestKey> {
        self.idempotency_key.as_ref().map(|key| RequestKey::new(&self.caller, &self.path, key, body))
    }
}

impl FromRequestParts<Web> for Call {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, web: &Web) -> Answer<Self> {
        let key = parts.headers.get("idempotency-key").filter(|key| !key.is_empty());
        let idempotency_key = key.map(|key| String::from_utf8_lossy(key.as_bytes()).into_owned());
        let caller = parts.extensions.remove().ok_or(Error::NotSignedIn)?;
        Ok(Self { app: web.app.clone(), caller, path: parts.uri.path().to_owned(), idempotency_key })
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Web> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Web) -> Answer<Self> {
        let query =
            axum::extract::Query::try_from_uri(&parts.uri).map_err(|why| Error::invalid(why.body_text()))?;
        Ok(Self(query.0))
    }
}

/// A body of at most so many bytes.
pub struct Raw<const LIMIT: usize = { body::MOST_BYTES }>(pub Bytes);

impl<const LIMIT: usize> FromRequest<Web> for Raw<LIMIT> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &Web) -> Answer<Self> {
        let (parts, sent) = request.into_parts();
        Ok(Self(body::read(&parts.headers, sent, LIMIT).await?))
    }
}

pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Web> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, web: &Web) -> Answer<Self> {
        let Raw(bytes): Raw = Raw::from_request(request, web).await?;
        let unreadable =
            |why: &dyn std::fmt::Display| Error::Invalid(format!("The body cannot be read: {why}"));
        let json: serde_json::Value =
            serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes))
                .map_err(|why| unreadable(&why))?;
        Ok(Self(adjutant_rules::model::values::read(json).map_err(|why| unreadable(&why.words()))?))
    }
}
