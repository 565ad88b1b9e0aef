//! One force: as its player knows the field, and as the moderator knows the force.

use axum::{Json, extract::Path, http::StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Web,
    dispatches::SentDispatch,
    extract::{Body, Call, Query},
};
use crate::{
    app::{At, Meant},
    game::{
        clock::{GameTime, Turn},
        dispatch::{Delivery, LetterKind, Paper, route::Stop, writing::couriers_left},
        forces::{Fields, Force, Level},
        ids::{DispatchId, ForceId},
        knowledge::{Foe, Friend},
        map::Hex,
    },
};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new()
        .routes(routes!(get_force, patch_force))
        .routes(routes!(get_view))
        .routes(routes!(put_route))
        .routes(routes!(put_done))
}

#[derive(Deserialize, IntoParams)]
struct ForcePath {
    game: String,
    force: ForceId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Moment {
    /// Refuse unless the game is at this turn.
    turn: Option<Turn>,
    /// Refuse unless the turn is open (`start`) or closed (`end`).
    at: Option<At>,
}

impl From<Moment> for Meant {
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
    Ok(Json(call.app.force(&call.caller, &path.game, moment.into(), &path.force).await?))
}

/// Change any fields of a force. In a closed turn, a new hex counts as a move.
#[utoipa::path(patch, path = "/games/{game}/forces/{force}", params(ForcePath, Moment), request_body = Object, responses((status = OK, body = Force)))]
async fn patch_force(
    call: Call,
    Path(path): Path<ForcePath>,
    Query(moment): Query<Moment>,
    Body(fields): Body<Fields>,
) -> Answer<Json<Force>> {
    call.app.change_force(&call.caller, &path.game, moment.into(), &path.force, fields).await?;
    Ok(Json(call.app.force(&call.caller, &path.game, Meant::default(), &path.force).await?))
}

#[derive(Serialize, ToSchema)]
struct OfficerView {
    turn: Turn,
    time: GameTime,
    name: String,
    hex: Hex,
    couriers_left: u32,
    done: bool,
    briefings: Vec<String>,
    route: Vec<Stop>,
    /// The forces that he may address, as he last knew them.
    friends: Vec<KnownForce>,
    /// The enemy, as he has seen or been told of him.
    enemies: Vec<KnownEnemy>,
    /// The moderator's notes in this turn's report.
    notes: Vec<String>,
    inbox: Vec<InboxEntry>,
    sent: Vec<SentDispatch>,
    /// Written for turns that were rewound.
    shelved: Vec<SentDispatch>,
}

#[derive(Serialize, ToSchema)]
struct KnownForce {
    id: ForceId,
    name: String,
    title: Option<String>,
    level: Level,
    commander: Option<ForceId>,
    hex: Hex,
    /// The turn of this news.
    as_of: Turn,
}

impl From<Friend> for KnownForce {
    fn from(Friend { id, name, title, level, commander, hex, as_of, .. }: Friend) -> Self {
        Self { id, name, title, level, commander, hex, as_of: as_of.turn }
    }
}

#[derive(Serialize, ToSchema)]
struct KnownEnemy {
    label: String,
    hex: Hex,
    as_of: Turn,
}

impl From<Foe> for KnownEnemy {
    fn from(Foe { as_of, hex, label }: Foe) -> Self {
        Self { label, hex, as_of: as_of.turn }
    }
}

#[derive(Serialize, ToSchema)]
struct InboxEntry {
    id: DispatchId,
    from: ForceId,
    from_name: String,
    /// Where the writer stood.
    from_hex: Option<Hex>,
    to_name: String,
    kind: LetterKind,
    text: String,
    sent: Turn,
    arrived: Turn,
    in_person: bool,
    /// The writer asks for a receipt.
    receipt: bool,
    in_reply_to: Option<DispatchId>,
    captured: bool,
}

impl From<Delivery> for InboxEntry {
    fn from(Delivery { arrived, in_person, captured, paper, .. }: Delivery) -> Self {
        let Paper {
            id,
            kind,
            from,
            from_name,
            from_hex,
            to_name,
            text,
            sent,
            wants_receipt: receipt,
            in_reply_to,
            ..
        } = paper;
        Self {
            id,
            from,
            from_name,
            from_hex,
            to_name,
            kind,
            text,
            sent: sent.turn,
            arrived: arrived.turn,
            in_person,
            receipt,
            in_reply_to,
            captured,
        }
    }
}

fn all<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}

/// All that one officer knows.
#[utoipa::path(get, path = "/games/{game}/forces/{force}/view", params(ForcePath), responses((status = OK, body = OfficerView)))]
async fn get_view(call: Call, Path(path): Path<ForcePath>) -> Answer<Json<OfficerView>> {
    let (desk, papers) = call.app.desk(&call.caller, &path.game, &path.force).await?;
    Ok(Json(OfficerView {
        turn: desk.view.now.turn,
        time: desk.view.now.time,
        hex: desk.view.own.hex,
        couriers_left: couriers_left(&desk.view, desk.view.now, &papers.sent),
        briefings: desk.briefings(),
        done: desk.holder.is_some_and(|holder| holder.done),
        name: desk.view.own.name,
        route: papers.route,
        friends: all(desk.view.friends),
        enemies: all(desk.view.foes),
        notes: desk.notes.into_iter().map(|note| note.text).collect(),
        inbox: all(papers.inbox),
        sent: all(papers.sent),
        shelved: all(papers.shelved),
    }))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Route {
    turn: Turn,
    stops: Vec<Stop>,
}

/// Replace an officer's route. With no stops he stays where he is.
#[utoipa::path(put, path = "/games/{game}/forces/{force}/route", params(ForcePath), request_body = Route, responses((status = OK, body = Route)))]
async fn put_route(
    call: Call,
    Path(path): Path<ForcePath>,
    Body(Route { turn, stops }): Body<Route>,
) -> Answer<Json<Route>> {
    Ok(Json(Route {
        turn,
        stops: call.app.set_route(&call.caller, &path.game, &path.force, turn, stops).await?,
    }))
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
    call.app.set_done(&call.caller, &path.game, &path.force, mark.turn, mark.done).await?;
    Ok(StatusCode::NO_CONTENT)
}
