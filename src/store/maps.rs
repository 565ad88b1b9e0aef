//! The pictures under maps, and the edits that can be undone.

use adjutant_rules::model::map::Map;
use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{
    Db, Result,
    body::{Body, body},
    json,
};
use crate::{
    report::map::{Pin, Scan},
    secret,
};

const EDITS_KEPT: u32 = 30;

#[derive(Clone, FromRow)]
pub struct MapPicture {
    pub id: String,
    pub width: u32,
    pub height: u32,
    /// It has none until it is accepted.
    #[sqlx(json(nullable))]
    pub pins: Option<[Pin; 2]>,
}

/// The one being fitted, if any, and then the accepted one.
pub async fn pictures(db: &mut Db, game: &str) -> Result<Vec<MapPicture>> {
    query_as("SELECT id, width, height, pins FROM map_pictures WHERE game_id = ? ORDER BY pins NOT NULL")
        .bind(game)
        .fetch_all(db)
        .await
}

/// Its media type and bytes.
pub async fn picture_file(db: &mut Db, id: &str) -> Result<(String, Vec<u8>)> {
    query_as("SELECT media_type, bytes FROM map_pictures WHERE id = ?").bind(id).fetch_one(db).await
}

/// It takes the place of any other that is not yet accepted.
pub async fn add_picture(db: &mut Db, game: &str, scan: &Scan) -> Result<()> {
    query("INSERT OR REPLACE INTO map_pictures VALUES (?, ?, ?, ?, NULL, ?, ?)")
        .bind(secret::id())
        .bind(game)
        .bind(scan.width)
        .bind(scan.height)
        .bind(scan.media_type)
        .bind(&scan.bytes)
        .execute(db)
        .await
        .map(drop)
}

/// It takes the place of the one accepted before.
pub async fn accept_picture(db: &mut Db, id: &str, pins: &[Pin; 2]) -> Result<()> {
    query("UPDATE OR REPLACE map_pictures SET pins = ? WHERE id = ?")
        .bind(Json(pins))
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

pub async fn remove_picture(db: &mut Db, game: &str, id: &str) -> Result<()> {
    query("DELETE FROM map_pictures WHERE game_id = ? AND id = ?")
        .bind(game)
        .bind(id)
        .execute(db)
        .await
        .map(drop)
}

fn print(map: &Map) -> Result<String> {
    json(map).map(secret::hash)
}

pub async fn log_edit(db: &mut Db, game: &str, earlier: &Map, made: &Map) -> Result<()> {
    query("INSERT INTO map_edits (game_id, made, earlier) VALUES (?, ?, ?)")
        .bind(game)
        .bind(print(made)?)
        .bind(body(earlier))
        .execute(&mut *db)
        .await?;
    query(
        "DELETE FROM map_edits WHERE game_id = ?1 AND number NOT IN
            (SELECT number FROM map_edits WHERE game_id = ?1 ORDER BY number DESC LIMIT ?2)",
    )
    .bind(game)
    .bind(EDITS_KEPT)
    .execute(db)
    .await
    .map(drop)
}

/// The last edit's number and the map before it, if the present map is what that edit made.
pub async fn last_edit(db: &mut Db, game: &str, present: &Map) -> Result<Option<(i64, Map)>> {
    let last: Option<(i64, Body<Map>)> = query_as(
        "SELECT number, earlier FROM map_edits
            WHERE made = ? AND number = (SELECT max(number) FROM map_edits WHERE game_id = ?)",
    )
    .bind(print(present)?)
    .bind(game)
    .fetch_optional(db)
    .await?;
    Ok(last.map(|(number, Body(map))| (number, map)))
}

pub async fn forget_edit(db: &mut Db, game: &str, number: i64) -> Result<()> {
    query("DELETE FROM map_edits WHERE game_id = ? AND number = ?")
        .bind(game)
        .bind(number)
        .execute(db)
        .await
        .map(drop)
}

/// Whether the steps of any order name a place, be they on a dispatch, on a route or in a ruling.
pub async fn is_named_in_orders(db: &mut Db, game: &str, place: &str) -> Result<bool> {
    query_scalar(
        "SELECT EXISTS (SELECT 1 FROM (
             SELECT body -> 'intent' AS steps FROM dispatches WHERE game_id = ?1 AND status = 'standing'
             UNION ALL SELECT stops FROM routes WHERE game_id = ?1
             UNION ALL SELECT body -> 'intent' FROM rulings WHERE game_id = ?1 AND undone_at IS NULL
         ) WHERE instr(lower(steps), lower(json_quote(?2))))",
    )
    .bind(game)
    .bind(place)
    .fetch_one(db)
    .await
}
