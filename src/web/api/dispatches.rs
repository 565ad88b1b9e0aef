//! Writing, changing and withdrawing dispatches.

use adjutant_rules::{
    model::{
        clock::{GameTime, Turn},
        ids::{DispatchId, ForceId},
        intent::{FlatIntent, Intent},
        sketch::Sketch,
    },
    orders::writing::Writing,
    state::dispatch::{Dispatch, Kind},
};
use axum::{Json, extract::Path, http::StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Web,
    extract::{Body, Call},
    forces::ForcePath,
};
use crate::{
    app::{Error, Wording, Written},
    report::player::read_back::Doubt,
};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new()
        .routes(routes!(write_dispatch))
        .routes(routes!(propose_intent))
        .routes(routes!(rewrite_dispatch, withdraw_dispatch))
}

#[derive(Deserialize, IntoParams)]
pub struct DispatchPath {
    pub game: String,
    pub dispatch: DispatchId,
}

/// A dispatch's own fields, with nothing of its fate.
#[derive(Serialize, ToSchema)]
pub struct SentDispatch {
    id: DispatchId,
    turn: Turn,
    sent: Turn,
    sent_time: GameTime,
    from: ForceId,
    to: ForceId,
    kind: Kind,
    text: String,
    couriers: u8,
    receipt: bool,
    in_person: bool,
    confirms: Option<DispatchId>,
    answers: Option<DispatchId>,
    as_of: Option<Turn>,
    intent: Option<FlatIntent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sketch: Option<Sketch>,
}

impl From<Dispatch> for SentDispatch {
    fn from(dispatch: Dispatch) -> Self {
        let as_of = dispatch.as_of();
        let Dispatch {
            id,
            turn,
            sent,
            from,
            to,
            kind,
            text,
            couriers,
            receipt,
            in_person,
            confirms,
            answers,
            intent,
            sketch,
            ..
        } = dispatch;
        Self {
            id,
            turn,
            sent: sent.turn,
            sent_time: sent.time,
            from,
            to,
            kind,
            text,
            couriers,
            receipt,
            in_person,
            confirms,
            answers,
            as_of,
            intent: intent.as_ref().map(Intent::flat),
            sketch: sketch.as_deref().cloned(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Taken {
    id: DispatchId,
    /// This turn's earlier orders to the same force, which this one cancels.
    cancels: Vec<DispatchId>,
    warnings: Vec<String>,
}

impl From<Written> for Taken {
    fn from(written: Written) -> Self {
        Self { warnings: written.warnings(), id: written.dispatch.id, cancels: written.cancelled }
    }
}

/// Write a dispatch. A repeat under one `Idempotency-Key` acts once.
#[utoipa::path(
    post, path = "/games/{game}/dispatches", params(("game" = String, Path), ("Idempotency-Key" = Option<String>, Header)),
    request_body = Writing, responses((status = CREATED, body = Taken))
)]
async fn write_dispatch(
    call: Call,
    Path(game): Path<String>,
    Body(writing): Body<Writing>,
) -> Answer<(StatusCode, Json<Taken>)> {
    let request = call.request_key(serde_json::json!(writing).to_string().as_bytes());
    let late = writing.waive || writing.sighting;
    let mut written = call.app.play.write(&call.caller, &game, &[writing], late, request.as_ref()).await?;
    Ok((StatusCode::CREATED, Json(written.pop().ok_or(Error::NotFound)?.into())))
}

#[utoipa::path(put, path = "/games/{game}/dispatches/{dispatch}", params(DispatchPath), request_body = Writing, responses((status = OK, body = Taken)))]
async fn rewrite_dispatch(
    call: Call,
    Path(path): Path<DispatchPath>,
    Body(writing): Body<Writing>,
) -> Answer<Json<Taken>> {
    let late = writing.waive || writing.sighting;
    Ok(Json(call.app.play.rewrite(&call.caller, &path.game, &path.dispatch, &writing, late).await?.into()))
}

#[utoipa::path(delete, path = "/games/{game}/dispatches/{dispatch}", params(DispatchPath), responses((status = NO_CONTENT)))]
async fn withdraw_dispatch(call: Call, Path(path): Path<DispatchPath>) -> Answer<StatusCode> {
    call.app.play.withdraw(&call.caller, &path.game, &path.dispatch, false).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct Proposed {
    intent: Option<FlatIntent>,
    /// The intent in plain English.
    read_back: Option<String>,
    /// For each step, the words that made it.
    sources: Vec<String>,
    not_understood: Vec<Doubt>,
    /// Passages that made no step and were never meant to, such as news and reasons.
    passed_over: Vec<String>,
}

/// Read an order's words into steps. Nothing is stored: send the `intent` with the order to use it.
#[utoipa::path(post, path = "/games/{game}/forces/{force}/intent", params(ForcePath), request_body = Wording, responses((status = OK, body = Proposed)))]
async fn propose_intent(
    call: Call,
    Path(path): Path<ForcePath>,
    Body(order): Body<Wording>,
) -> Answer<Json<Proposed>> {
    let read =
        call.app.play.read_back(&call.caller, &path.game, &path.force, vec![order], false).await?.pop();
    let read =
        read.ok_or_else(|| Error::conflict("Only orders on the built-in battlefield are read into steps."))?;
    let intent = read.flat();
    let read_back = intent.is_some().then_some(read.steps);
    Ok(Json(Proposed {
        intent,
        read_back,
        sources: read.sources,
        not_understood: read.doubts,
        passed_over: read.news,
    }))
}
