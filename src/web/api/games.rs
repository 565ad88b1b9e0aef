//! Games, their seats and their schedules.

use adjutant_rules::model::{
    clock::{GameTime, State, Turn},
    stakes::Verdict,
};
use axum::{Json, extract::Path, http::StatusCode};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Answer, Web,
    extract::{Body, Call, Query, Raw},
};
use crate::{
    app::{Listed, Pace},
    scenario::{MOST_UPLOAD_BYTES, Scenario},
    schedule::Schedule,
};

pub fn routes() -> OpenApiRouter<Web> {
    OpenApiRouter::new()
        .routes(routes!(list_games, create_game))
        .routes(routes!(get_game, delete_game))
        .routes(routes!(put_away))
        .routes(routes!(get_scenario))
        .routes(routes!(start_game))
        .routes(routes!(end_game))
        .routes(routes!(get_schedule, put_schedule))
        .routes(routes!(put_deadline))
        .routes(routes!(pause))
        .routes(routes!(resume))
}

#[derive(Serialize, ToSchema)]
pub struct GameSummary {
    id: String,
    name: String,
    turn: Turn,
    time: GameTime,
    state: State,
    deadline: Option<DateTime<Utc>>,
    paused: bool,
    /// It was restored or imported, and sends no mail until it is resumed.
    held: bool,
    sealed: bool,
    /// The caller keeps it out of his own list.
    put_away: bool,
    /// Once a battle on the built-in battlefield has been fought to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Verdict>,
    /// The SHA-256 hash of the secret from which the dice follow.
    secret_hash: String,
    /// Once the game has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
}

impl From<Listed> for GameSummary {
    fn from(Listed { heading: game, result, secret, is_put_away, .. }: Listed) -> Self {
        Self {
            sealed: game.is_sealed(),
            put_away: is_put_away,
            result,
            secret_hash: game.secret_hash,
            secret,
            id: game.id,
            name: game.name,
            turn: game.now.turn,
            time: game.now.time,
            state: game.state,
            deadline: game.deadline,
            paused: game.paused,
            held: game.held,
        }
    }
}

pub async fn summary(call: &Call, game: &str) -> Answer<Json<GameSummary>> {
    Ok(Json(call.app.games.get(&call.caller, game).await?.into()))
}

#[derive(Serialize, ToSchema)]
struct Games {
    games: Vec<GameSummary>,
}

/// The caller's games.
#[utoipa::path(get, path = "/games", responses((status = OK, body = Games)))]
async fn list_games(call: Call) -> Answer<Json<Games>> {
    Ok(Json(Games {
        games: call.app.games.list(&call.caller).await?.games.into_iter().map(Into::into).collect(),
    }))
}

#[derive(Serialize, ToSchema)]
struct NewGame {
    id: String,
    /// For a sealed game: what its battle lacks, such as an end or landmarks.
    #[serde(skip_serializing_if = "Option::is_none")]
    warnings: Option<Vec<String>>,
}

/// Make a game, which the caller moderates, or hosts if it is sealed.
#[utoipa::path(post, path = "/games", request_body = Scenario, responses((status = CREATED, body = NewGame)))]
async fn create_game(call: Call, Raw(bytes): Raw<MOST_UPLOAD_BYTES>) -> Answer<(StatusCode, Json<NewGame>)> {
    let request = call.request_key(&bytes);
    let scenario = call.app.games.read_scenario(&call.caller, bytes.into()).await?;
    let id = call.app.games.create(&call.caller, scenario, request.as_ref()).await?;
    // The game is made whatever comes of this, and only a sealed one has a host.
    let warnings = call.app.sealed.hosting(&call.caller, &id).await.ok().map(|hosting| hosting.shortcomings);
    Ok((StatusCode::CREATED, Json(NewGame { id, warnings })))
}

#[utoipa::path(get, path = "/games/{game}", params(("game" = String, Path)), responses((status = OK, body = GameSummary)))]
async fn get_game(call: Call, Path(game): Path<String>) -> Answer<Json<GameSummary>> {
    summary(&call, &game).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Confirmation {
    /// Nothing is deleted unless this is true.
    confirm: Option<bool>,
}

/// Delete a game for good, as its moderator or host. Everybody else in it is told by mail.
#[utoipa::path(delete, path = "/games/{game}", params(("game" = String, Path), Confirmation), responses((status = NO_CONTENT)))]
async fn delete_game(
    call: Call,
    Path(game): Path<String>,
    Query(Confirmation { confirm }): Query<Confirmation>,
) -> Answer<StatusCode> {
    call.app.games.delete(&call.caller, &game, confirm == Some(true)).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PuttingAway {
    put_away: bool,
}

/// Keep a game out of the caller's own list on the pages, or bring it back. The game goes on.
#[utoipa::path(put, path = "/games/{game}/put-away", params(("game" = String, Path)), request_body = PuttingAway, responses((status = OK, body = GameSummary)))]
async fn put_away(
    call: Call,
    Path(game): Path<String>,
    Body(wish): Body<PuttingAway>,
) -> Answer<Json<GameSummary>> {
    call.app.games.put_away(&call.caller, &game, wish.put_away).await?;
    summary(&call, &game).await
}

/// The game as it stood at the start of turn 1, without its players, to make another from.
#[utoipa::path(get, path = "/games/{game}/scenario", params(("game" = String, Path)), responses((status = OK, body = Scenario)))]
async fn get_scenario(call: Call, Path(game): Path<String>) -> Answer<Json<Scenario>> {
    Ok(Json(call.app.files.set_up(&call.caller, &game).await?))
}

/// Open the first turn of a game that was made with `setup`, and invite its players.
#[utoipa::path(post, path = "/games/{game}/start", params(("game" = String, Path)), responses((status = OK, body = GameSummary)))]
async fn start_game(call: Call, Path(game): Path<String>) -> Answer<Json<GameSummary>> {
    call.app.games.start(&call.caller, &game).await?;
    summary(&call, &game).await
}

#[utoipa::path(post, path = "/games/{game}/end", params(("game" = String, Path)), responses((status = OK, body = GameSummary)))]
async fn end_game(call: Call, Path(game): Path<String>) -> Answer<Json<GameSummary>> {
    call.app.games.end(&call.caller, &game).await?;
    summary(&call, &game).await
}

#[utoipa::path(get, path = "/games/{game}/schedule", params(("game" = String, Path)), responses((status = OK, body = Schedule)))]
async fn get_schedule(call: Call, Path(game): Path<String>) -> Answer<Json<Schedule>> {
    Ok(Json(call.app.pacing.schedule(&call.caller, &game).await?))
}

async fn pace(call: &Call, game: &str, pace: Pace) -> Answer<Json<GameSummary>> {
    call.app.pacing.set(&call.caller, game, pace).await?;
    summary(call, game).await
}

#[utoipa::path(put, path = "/games/{game}/schedule", params(("game" = String, Path)), request_body = Schedule, responses((status = OK, body = GameSummary)))]
async fn put_schedule(
    call: Call,
    Path(game): Path<String>,
    Body(schedule): Body<Schedule>,
) -> Answer<Json<GameSummary>> {
    pace(&call, &game, Pace::Schedule(schedule)).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Deadline {
    deadline: DateTime<Utc>,
}

/// Move the open turn's deadline. Later turns keep to the schedule.
#[utoipa::path(put, path = "/games/{game}/deadline", params(("game" = String, Path)), request_body = Deadline, responses((status = OK, body = GameSummary)))]
async fn put_deadline(
    call: Call,
    Path(game): Path<String>,
    Body(moved): Body<Deadline>,
) -> Answer<Json<GameSummary>> {
    pace(&call, &game, Pace::Deadline(moved.deadline)).await
}

#[utoipa::path(post, path = "/games/{game}/pause", params(("game" = String, Path)), responses((status = OK, body = GameSummary)))]
async fn pause(call: Call, Path(game): Path<String>) -> Answer<Json<GameSummary>> {
    pace(&call, &game, Pace::Pause).await
}

#[utoipa::path(post, path = "/games/{game}/resume", params(("game" = String, Path)), responses((status = OK, body = GameSummary)))]
async fn resume(call: Call, Path(game): Path<String>) -> Answer<Json<GameSummary>> {
    pace(&call, &game, Pace::Resume).await
}
