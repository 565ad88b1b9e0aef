//! Closing, publishing and rewinding turns.

use adjutant_rules::model::clock::Turn;
use axum::{Json, extract::Path};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Web,
    extract::{Call, Query},
    games::{GameSummary, summary},
};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new()
        .routes(routes!(close_turn))
        .routes(routes!(publish_turn))
        .routes(routes!(rewind_turn))
}

#[derive(Deserialize, IntoParams)]
struct TurnPath {
    game: String,
    turn: Turn,
}

#[derive(Serialize, ToSchema)]
struct Closed {
    #[serde(flatten)]
    game: GameSummary,
    /// The version of the draft, while there is one.
    draft: Option<i64>,
}

/// Close a turn and roll its draft. A repeat changes nothing, and gives the draft's present version.
#[utoipa::path(post, path = "/games/{game}/turns/{turn}/close", params(TurnPath), responses((status = OK, body = Closed)))]
async fn close_turn(call: Call, Path(TurnPath { game, turn }): Path<TurnPath>) -> Answer<Json<Closed>> {
    let draft = call.app.turns.close(&call.caller, &game, turn).await?;
    Ok(Json(Closed { game: summary(&call, &game).await?.0, draft }))
}

#[derive(Deserialize)]
struct Seen {
    /// Publish only if the draft still has this version.
    draft: Option<String>,
}

/// Publish a closed turn. A repeat changes nothing.
#[utoipa::path(post, path = "/games/{game}/turns/{turn}/publish", params(TurnPath, ("draft" = Option<i64>, Query)), responses((status = OK, body = GameSummary)))]
async fn publish_turn(
    call: Call,
    Path(TurnPath { game, turn }): Path<TurnPath>,
    Query(seen): Query<Seen>,
) -> Answer<Json<GameSummary>> {
    // No draft has a negative version, so what is not a version is refused as one that has passed.
    let seen = seen.draft.map(|version| version.parse().unwrap_or(-1));
    call.app.turns.publish(&call.caller, &game, turn, seen).await?;
    summary(&call, &game).await
}

/// Reopen a closed or published turn, with what was written for it.
#[utoipa::path(post, path = "/games/{game}/turns/{turn}/rewind", params(TurnPath), responses((status = OK, body = GameSummary)))]
async fn rewind_turn(call: Call, Path(TurnPath { game, turn }): Path<TurnPath>) -> Answer<Json<GameSummary>> {
    call.app.turns.rewind(&call.caller, &game, turn, "", None).await?;
    summary(&call, &game).await
}
