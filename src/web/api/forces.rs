//! One force: its particulars, its route, its officer's conduct, and whether its player is done.

use adjutant_rules::{
    model::{
        clock::Turn,
        forces::{Fields, Force},
        ids::ForceId,
        personal_action::PersonalAction,
    },
    state::route::{FlatStop, Stop},
};
use axum::{Json, extract::Path, http::StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Web,
    extract::{Body, Call, Query},
};
use crate::app::{At, MeantFor};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new()
        .routes(routes!(get_force, patch_force))
        .routes(routes!(put_route))
        .routes(routes!(put_conduct))
        .routes(routes!(put_done))
}

#[derive(Deserialize, IntoParams)]
pub struct ForcePath {
    pub game: String,
    pub force: ForceId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Moment {
    /// Refuse unless the game is at this turn.
    turn: Option<Turn>,
    /// Refuse unless the turn is open (`start`) or closed (`end`).
    at: Option<At>,
}

impl From<Moment> for MeantFor {
    fn from(Moment { turn, at }: Moment) -> Self {
        Self { turn, at }
    }
}

/// A force at the start of an open turn, or at the end of a closed one.
#[utoipa::path(get, path = "/games/{game}/forces/{force}", params(ForcePath, Moment), responses((status = OK, body = Force)))]
async fn get_force(
    call: Call,
    Path(path): Path<ForcePath>,
    Query(moment): Query<Moment>,
) -> Answer<Json<Force>> {
    Ok(Json(call.app.moderation.force(&call.caller, &path.game, moment.into(), &path.force).await?))
}

/// Change any fields of a force. In a closed turn, a new hex counts as a move.
#[utoipa::path(patch, path = "/games/{game}/forces/{force}", params(ForcePath, Moment), request_body = Object, responses((status = OK, body = Force)))]
async fn patch_force(
    call: Call,
    Path(path): Path<ForcePath>,
    Query(moment): Query<Moment>,
    Body(fields): Body<Fields>,
) -> Answer<Json<Force>> {
    call.app.moderation.change_force(&call.caller, &path.game, moment.into(), &path.force, fields).await?;
    Ok(Json(call.app.moderation.force(&call.caller, &path.game, MeantFor::default(), &path.force).await?))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Route {
    turn: Turn,
    stops: Vec<FlatStop>,
}

/// Replace an officer's route. With no stops he stays where he is.
#[utoipa::path(put, path = "/games/{game}/forces/{force}/route", params(ForcePath), request_body = Route, responses((status = OK, body = Route)))]
async fn put_route(
    call: Call,
    Path(path): Path<ForcePath>,
    Body(Route { turn, stops }): Body<Route>,
) -> Answer<Json<Route>> {
    let stops = call.app.play.set_route(&call.caller, &path.game, &path.force, turn, stops).await?;
    Ok(Json(Route { turn, stops: stops.iter().map(Stop::flat).collect() }))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Conduct {
    turn: Turn,
    conduct: PersonalAction,
}

/// Replace what an officer does in person in this turn's fighting. A gesture can kill him.
#[utoipa::path(put, path = "/games/{game}/forces/{force}/conduct", params(ForcePath), request_body = Conduct, responses((status = OK, body = Conduct)))]
async fn put_conduct(
    call: Call,
    Path(path): Path<ForcePath>,
    Body(chosen): Body<Conduct>,
) -> Answer<Json<Conduct>> {
    call.app.play.set_conduct(&call.caller, &path.game, &path.force, chosen.turn, &chosen.conduct).await?;
    Ok(Json(chosen))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DoneMark {
    turn: Turn,
    done: bool,
}

/// Say that a player is done with the turn, or take that back.
#[utoipa::path(put, path = "/games/{game}/forces/{force}/done", params(ForcePath), request_body = DoneMark, responses((status = NO_CONTENT)))]
async fn put_done(call: Call, Path(path): Path<ForcePath>, Body(mark): Body<DoneMark>) -> Answer<StatusCode> {
    call.app.play.set_done(&call.caller, &path.game, &path.force, mark.turn, mark.done).await?;
    Ok(StatusCode::NO_CONTENT)
}
