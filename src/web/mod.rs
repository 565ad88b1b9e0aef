//! The pages and the JSON API: both thin, and both over `app`.

mod account;
mod admin;
mod aids;
mod api;
mod assets;
mod body;
mod compose;
mod gallery;
mod host;
mod mail;
mod moderator;
mod page;
mod player;
mod steps;

use std::{num::NonZeroU32, sync::Arc};

use axum::{
    Router,
    extract::{Path, State},
    http::{HeaderName, HeaderValue, StatusCode, header::CONTENT_TYPE},
    middleware,
    response::{IntoResponse, Response},
    routing::get,
};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tower_http::catch_panic::CatchPanicLayer;

use crate::app::{App, Caller, Error};

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "private, no-cache"),
];

#[derive(Clone)]
struct Web {
    app: Arc<App>,
    limiter: Option<Arc<DefaultKeyedRateLimiter<String>>>,
}

impl Web {
    fn count_request(&self, caller: &Caller) -> Result<(), Error> {
        let Some((limiter, key)) = self.limiter.as_ref().zip(caller.key()) else { return Ok(()) };
        limiter.check_key(&key.to_owned()).map_err(|_| Error::TooFast)
    }
}

pub fn router(app: Arc<App>) -> Router {
    let limit = NonZeroU32::new(app.settings.requests_per_minute);
    let web = Web { app, limiter: limit.map(|limit| Arc::new(RateLimiter::keyed(Quota::per_minute(limit)))) };
    let pages = account::routes()
        .merge(admin::routes())
        .merge(aids::routes())
        .merge(host::routes())
        .merge(mail::routes())
        .merge(player::routes())
        .merge(moderator::routes());
    Router::new()
        .route("/healthz", get(health))
        .route("/calendar/{game}/{key}/deadlines.ics", get(calendar))
        .route("/static/{version}/{name}", get(assets::serve))
        .nest("/api/v1", api::routes())
        .fallback_service(page::serve(web.clone(), pages))
        .with_state(web)
        .layer(CatchPanicLayer::new())
        .layer(middleware::map_response(add_headers))
}

async fn health(State(web): State<Web>) -> Result<&'static str, api::Problem> {
    web.app.check_health().await?;
    Ok("ok")
}

async fn calendar(
    State(web): State<Web>,
    Path((game, key)): Path<(String, String)>,
) -> Result<impl IntoResponse, api::Problem> {
    Ok(([(CONTENT_TYPE, "text/calendar; charset=utf-8")], web.app.calendar(&game, &key).await?))
}

async fn add_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(HeaderName::from_static(name))
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Also logs the cause of the server's own faults, which the user is not told.
fn status_of(error: &Error) -> StatusCode {
    match error {
        Error::NotSignedIn => StatusCode::UNAUTHORIZED,
        Error::NotFound => StatusCode::NOT_FOUND,
        Error::Conflict(_) => StatusCode::CONFLICT,
        Error::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
        Error::Invalid(_) | Error::Faults(_) => StatusCode::UNPROCESSABLE_ENTITY,
        Error::TooFast => StatusCode::TOO_MANY_REQUESTS,
        Error::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        Error::Internal(_) => {
            tracing::error!("a request failed: {}", error.cause());
            StatusCode::INTERNAL_SERVER_ERROR
        }
    }
}
