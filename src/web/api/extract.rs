//! The parts of a request to the API, each refused in the API's own form.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{header::AUTHORIZATION, request::Parts},
};
use serde::de::DeserializeOwned;

use super::{Answer, Problem, Web};
use crate::{
    app::{App, Caller, Error, RequestKey},
    web::body,
};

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
        let header = |name: &str| {
            parts.headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
        };
        let authorization = header(AUTHORIZATION.as_str()).unwrap_or_default();
        let (_, token) = authorization
            .split_once(' ')
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or(Error::NotSignedIn)?;
        let (path, idempotency_key) =
            (parts.uri.path().to_owned(), header("idempotency-key").filter(|key| !key.is_empty()));
        let caller = web.app.caller_by_token(token.trim()).await?;
        web.count_request(&caller)?;
        Ok(Self { app: web.app.clone(), caller, path, idempotency_key })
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
        Ok(Self(serde_path_to_error::deserialize(json).map_err(|why| unreadable(&why))?))
    }
}
