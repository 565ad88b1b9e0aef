//! What surrounds every request: its id, its lines in the log, and the headers of its answer.

use std::{any::Any, time::Duration};

use axum::{
    Router,
    extract::{MatchedPath, Request},
    http::{HeaderName, HeaderValue},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use tower_http::{
    catch_panic::CatchPanicLayer,
    request_id::{MakeRequestId, PropagateRequestIdLayer, RequestId, SetRequestIdLayer},
    trace::TraceLayer,
};
use tracing::{Span, field::Empty};

use super::api::Problem;
use crate::{app::Error, secret};

const HEADERS: [(HeaderName, HeaderValue); 4] = [
    header(
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'",
    ),
    header("x-content-type-options", "nosniff"),
    header("referrer-policy", "same-origin"),
    header("cache-control", "private, no-cache"),
];

const fn header(name: &'static str, value: &'static str) -> (HeaderName, HeaderValue) {
    (HeaderName::from_static(name), HeaderValue::from_static(value))
}

pub fn surround(router: Router) -> Router {
    let log = TraceLayer::new_for_http()
        .make_span_with(span)
        .on_request(())
        .on_response(log_answer)
        .on_eos(())
        .on_failure(());
    router.layer((
        middleware::map_request(forget_claimed_id),
        SetRequestIdLayer::x_request_id(RandomId),
        PropagateRequestIdLayer::x_request_id(),
        middleware::from_fn(finish),
        log,
        CatchPanicLayer::custom(panicked),
    ))
}

/// A client's own id would put his text in the log.
async fn forget_claimed_id(mut request: Request) -> Request {
    request.headers_mut().remove("x-request-id");
    request
}

#[derive(Clone)]
struct RandomId;

impl MakeRequestId for RandomId {
    fn make_request_id<B>(&mut self, _: &axum::http::Request<B>) -> Option<RequestId> {
        secret::id().parse().ok().map(RequestId::new)
    }
}

fn written(id: Option<&RequestId>) -> &str {
    id.and_then(|id| id.header_value().to_str().ok()).unwrap_or_default()
}

/// Ends the words for a fault of the server's own.
pub fn to_quote(id: Option<&RequestId>) -> String {
    format!(" If you report this, quote request {}.", written(id))
}

/// A path can hold a token, and a query what a player wrote, so only the route's pattern is logged.
fn span(request: &Request) -> Span {
    let id = written(request.extensions().get());
    let route = request.extensions().get::<MatchedPath>().map(MatchedPath::as_str);
    let span = tracing::error_span!("request", id, method = %request.method(), route = Empty);
    if let Some(route) = route {
        span.record("route", route);
    }
    span
}

/// For the pages, which are routed only after their span has begun.
pub fn note_route(route: &MatchedPath) {
    Span::current().record("route", route.as_str());
}

fn log_answer<B>(response: &axum::http::Response<B>, taken: Duration, _: &Span) {
    tracing::debug!(status = response.status().as_u16(), microseconds = taken.as_micros() as u64, "answered");
}

fn panicked(_: Box<dyn Any + Send>) -> Response {
    Problem::from(Error::Internal(anyhow::anyhow!("it panicked"))).into_response()
}

async fn finish(request: Request, next: Next) -> Response {
    let id = request.extensions().get::<RequestId>().cloned();
    let mut response = next.run(request).await;
    if let Some(fault) = response.extensions_mut().remove::<Problem>() {
        response = fault.ending_with(&to_quote(id.as_ref())).into_response();
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}
