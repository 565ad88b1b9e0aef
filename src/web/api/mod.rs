//! The JSON API under `/api/v1`.

mod dispatches;
mod extract;
mod file;
mod forces;
mod games;
mod rulings;
mod seats;
mod turns;
mod view;

use axum::{
    Extension, Json, Router,
    body::Bytes,
    http::{
        StatusCode,
        header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE},
    },
    middleware,
    response::{IntoResponse, Response},
    routing::get,
};
use serde::Serialize;
use utoipa::{
    Modify, OpenApi, ToSchema,
    openapi::{
        self, ContentBuilder, Ref, ResponseBuilder,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};
use utoipa_axum::router::OpenApiRouter;

use super::Web;
use crate::app::Error;

const PROBLEM: &str = "application/problem+json";

type Answer<T> = Result<T, Problem>;

#[derive(OpenApi)]
#[openapi(info(title = "Adjutant"), servers((url = "/api/v1")), security(("token" = [])), components(schemas(Problem)))]
struct Description;

/// What every route has in common: its token, and the form of its refusals.
struct Common;

impl Modify for Common {
    fn modify(&self, api: &mut openapi::OpenApi) {
        api.info.license = None;
        api.components
            .get_or_insert_default()
            .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
        let problem = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
        let refusal = ResponseBuilder::new().description("A refusal").content(PROBLEM, problem).build();
        for path in api.paths.paths.values_mut() {
            for operation in [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete]
                .into_iter()
                .flatten()
            {
                for statuses in ["4XX", "5XX"] {
                    operation.responses.responses.insert(statuses.to_owned(), refusal.clone().into());
                }
            }
        }
    }
}

pub fn routes(web: &Web) -> Router<Web> {
    let parts = [
        games::routes(),
        dispatches::routes(),
        file::routes(),
        forces::routes(),
        rulings::routes(),
        seats::routes(),
        turns::routes(),
        view::routes(),
    ];
    let (router, mut description) = parts
        .into_iter()
        .fold(OpenApiRouter::with_openapi(Description::openapi()), OpenApiRouter::merge)
        .split_for_parts();
    Common.modify(&mut description);
    file::leave_out_incidents(&mut description);
    let description = Bytes::from(serde_json::json!(description).to_string());
    router
        .route_layer(middleware::from_fn_with_state(web.clone(), extract::admit))
        .route("/openapi.json", get(([(CONTENT_TYPE, "application/json")], description)))
        .fallback(async || Problem::from(Error::NotFound))
        .layer(middleware::map_response(refusals_as_problems))
}

/// The router's own refusals, of a path that cannot be read or a method that it lacks.
async fn refusals_as_problems(response: Response) -> Response {
    match response.status() {
        StatusCode::BAD_REQUEST => Problem::from(Error::NotFound).into_response(),
        status @ StatusCode::METHOD_NOT_ALLOWED => {
            Problem::new(status, "This path does not take that method.".to_owned()).into_response()
        }
        _ => response,
    }
}

/// A refusal, in the form of RFC 9457.
#[derive(Clone, Serialize, ToSchema)]
pub struct Problem {
    title: &'static str,
    status: u16,
    detail: String,
    /// For a scenario: each fault with its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Vec<String>>,
}

impl Problem {
    fn new(status: StatusCode, detail: String) -> Self {
        Self {
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            detail,
            faults: None,
        }
    }

    pub fn ending_with(self, words: &str) -> Self {
        Self { detail: self.detail + words, ..self }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let problem = Self::new(super::status_of(&error), error.to_string());
        if let Error::Faults(faults) = error { Self { faults: Some(faults), ..problem } } else { problem }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let hint = match status {
            StatusCode::UNAUTHORIZED => Some([(WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS => Some([(RETRY_AFTER, "60")]),
            _ => None,
        };
        // A fault of the server's own is given the request's id on its way out.
        let fault = status.is_server_error().then(|| Extension(self.clone()));
        (status, [(CONTENT_TYPE, PROBLEM)], hint, fault, Json(self)).into_response()
    }
}

#[derive(Serialize, ToSchema)]
struct Made {
    id: String,
}

fn made(id: impl ToString) -> (StatusCode, Json<Made>) {
    (StatusCode::CREATED, Json(Made { id: id.to_string() }))
}
