//! Who plays what, and unsealing.

use axum::{Json, extract::Path, http::StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Web,
    extract::{Body, Call},
    forces::ForcePath,
};
use crate::app::{Place, Seating};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new().routes(routes!(get_seats)).routes(routes!(put_seat)).routes(routes!(unseal))
}

#[derive(Serialize, ToSchema)]
struct Seats {
    seats: Vec<Place>,
}

/// The seats and their players: for a moderator, and for everybody in a sealed game.
#[utoipa::path(get, path = "/games/{game}/seats", params(("game" = String, Path)), responses((status = OK, body = Seats)))]
async fn get_seats(call: Call, Path(game): Path<String>) -> Answer<Json<Seats>> {
    Ok(Json(Seats { seats: call.app.places(&call.caller, &game).await? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Seated {
    /// An address, or null for nobody.
    player: Option<String>,
}

/// Seat or unseat a player, as moderator or host. A host's change is announced to every player.
#[utoipa::path(put, path = "/games/{game}/seats/{force}", params(ForcePath), request_body = Seated, responses((status = OK, body = Seats)))]
async fn put_seat(
    call: Call,
    Path(ForcePath { game, force }): Path<ForcePath>,
    Body(seated): Body<Seated>,
) -> Answer<Json<Seats>> {
    call.app.seat(&call.caller, &game, vec![(force, Seating::Player(seated.player))]).await?;
    get_seats(call, Path(game)).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Unsealing {
    /// His address; by default the host's own.
    moderator: Option<String>,
}

/// Give a sealed game a moderator, for good. Every player is told.
#[utoipa::path(post, path = "/games/{game}/unseal", params(("game" = String, Path)), request_body = Unsealing, responses((status = NO_CONTENT)))]
async fn unseal(
    call: Call,
    Path(game): Path<String>,
    Body(unsealing): Body<Unsealing>,
) -> Answer<StatusCode> {
    call.app.unseal(&call.caller, &game, unsealing.moderator.as_deref()).await?;
    Ok(StatusCode::NO_CONTENT)
}
