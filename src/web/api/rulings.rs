//! The moderator's rulings.

use adjutant_rules::{log::ruling::Ruling, model::clock::Turn};
use axum::{Json, extract::Path, http::StatusCode};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Made, Web,
    extract::{Body, Call},
    made,
};
use crate::app::{At, Logged, MeantFor};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new().routes(routes!(list_rulings, make_ruling)).routes(routes!(undo_ruling))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewRuling {
    ruling: Ruling,
    reason: Option<String>,
    /// Refuse the ruling unless the game is at this turn.
    turn: Option<Turn>,
    /// Refuse it unless it would describe this end of the turn.
    at: Option<At>,
}

#[utoipa::path(post, path = "/games/{game}/rulings", params(("game" = String, Path)), request_body = NewRuling, responses((status = CREATED, body = Made)))]
async fn make_ruling(
    call: Call,
    Path(game): Path<String>,
    Body(new): Body<NewRuling>,
) -> Answer<(StatusCode, Json<Made>)> {
    let (meant, reason) = (MeantFor { turn: new.turn, at: new.at }, new.reason.unwrap_or_default());
    Ok(made(call.app.moderation.rule(&call.caller, &game, meant, vec![new.ruling], &reason).await?.concat()))
}

#[derive(Serialize, ToSchema)]
struct LoggedRuling {
    id: String,
    turn: Turn,
    ruling: Ruling,
    /// What stood before it, in words.
    original: Option<String>,
    reason: Option<String>,
    made_by: String,
    made_at: DateTime<Utc>,
    undone_at: Option<DateTime<Utc>>,
    /// A rewind undid it, and it is offered back on the Turn page.
    shelved: bool,
}

#[derive(Serialize, ToSchema)]
struct RulingLog {
    rulings: Vec<LoggedRuling>,
}

#[utoipa::path(get, path = "/games/{game}/rulings", params(("game" = String, Path)), responses((status = OK, body = RulingLog)))]
async fn list_rulings(call: Call, Path(game): Path<String>) -> Answer<Json<RulingLog>> {
    let shown =
        |Logged { id, turn, ruling, original, reason, made_by, made_at, undone_at, shelved, .. }: Logged| {
            LoggedRuling { id, turn, ruling, original, reason, made_by, made_at, undone_at, shelved }
        };
    Ok(Json(RulingLog {
        rulings: call
            .app
            .moderation
            .rulings(&call.caller, &game, None)
            .await?
            .into_iter()
            .map(shown)
            .collect(),
    }))
}

/// Undo a ruling. It stays in the log.
#[utoipa::path(delete, path = "/games/{game}/rulings/{ruling}", params(("game" = String, Path), ("ruling" = String, Path)), responses((status = NO_CONTENT)))]
async fn undo_ruling(call: Call, Path((game, ruling)): Path<(String, String)>) -> Answer<StatusCode> {
    call.app.moderation.undo_ruling(&call.caller, &game, &ruling).await?;
    Ok(StatusCode::NO_CONTENT)
}
