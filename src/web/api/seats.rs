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
use crate::app::{Error, Orders, Place, SeatChange, Seating, Terms};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new().routes(routes!(get_seats)).routes(routes!(put_seat)).routes(routes!(unseal))
}

#[derive(Serialize, ToSchema)]
struct Seats {
    seats: Vec<Place>,
    /// After a change: who it lets know more than one side does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    warnings: Vec<String>,
}

/// The seats and their players: for a moderator, and for everybody in a sealed game.
#[utoipa::path(get, path = "/games/{game}/seats", params(("game" = String, Path)), responses((status = OK, body = Seats)))]
async fn get_seats(call: Call, Path(game): Path<String>) -> Answer<Json<Seats>> {
    Ok(Json(Seats { seats: call.app.seats.places(&call.caller, &game).await?, warnings: Vec::new() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Seated {
    /// An address, or null for nobody.
    player: Option<String>,
    /// Left out, a new address has the seat for good, and null leaves a player who is away his claim to it.
    change: Option<SeatStep>,
    /// By default `keep`.
    orders: Option<Orders>,
    /// Refuse a change that would be answered with `warnings`.
    warn_first: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SeatStep {
    /// Whoever plays the seat goes away, and `player` stands in.
    Away,
    /// The player who was away has it again.
    Back,
    /// It is `player`'s from now on, and any absence is over.
    ForGood,
}

/// Seat or unseat a player, as moderator or host. A host's change is announced to every player.
#[utoipa::path(put, path = "/games/{game}/seats/{force}", params(ForcePath), request_body = Seated, responses((status = OK, body = Seats)))]
async fn put_seat(
    call: Call,
    Path(ForcePath { game, force }): Path<ForcePath>,
    Body(seated): Body<Seated>,
) -> Answer<Json<Seats>> {
    let seating = match (seated.change, seated.player) {
        (None, player) => Seating::Player(player),
        (Some(SeatStep::ForGood), player) => Seating::ForGood(player),
        (Some(SeatStep::Away), stand_in) => Seating::Away { stand_in },
        (Some(SeatStep::Back), None) => Seating::Back,
        (Some(SeatStep::Back), Some(_)) => {
            return Err(Error::invalid("With \"back\", give no player.").into());
        }
    };
    let terms = Terms {
        orders: seated.orders.unwrap_or_default(),
        warn_first: seated.warn_first.unwrap_or_default(),
    };
    let change = SeatChange { force, seating, seen: None };
    let warnings = call.app.seats.change(&call.caller, &game, vec![change], terms).await?.warnings;
    Ok(Json(Seats { seats: call.app.seats.places(&call.caller, &game).await?, warnings }))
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
    call.app.sealed.unseal(&call.caller, &game, unsealing.moderator.as_deref()).await?;
    Ok(StatusCode::NO_CONTENT)
}
