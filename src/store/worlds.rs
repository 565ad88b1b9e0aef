//! The world at the start of each turn.

use sqlx::{query, query_as, query_scalar, types::Json};

use super::{Db, Result, undecodable};
use crate::game::{
    clock::{Moment, Turn},
    world::{FORMAT, World},
};

/// Makes this the game's latest world, in place of any from its turn on.
pub async fn save(db: &mut Db, game: &str, world: &World) -> Result<()> {
    query("DELETE FROM worlds WHERE game_id = ? AND turn >= ?")
        .bind(game)
        .bind(world.now.turn)
        .execute(&mut *db)
        .await?;
    query("INSERT INTO worlds VALUES (?, ?, ?, ?, ?)")
        .bind(game)
        .bind(world.now.turn)
        .bind(FORMAT)
        .bind(world.now.time.to_string())
        .bind(Json(world))
        .execute(&mut *db)
        .await?;
    query("DELETE FROM forces WHERE game_id = ?").bind(game).execute(&mut *db).await?;
    query("INSERT INTO forces (game_id, id, body) SELECT ?, value ->> 'id', value FROM json_each(?)")
        .bind(game)
        .bind(Json(&world.forces))
        .execute(db)
        .await
        .map(drop)
}

pub async fn get(db: &mut Db, game: &str, turn: Turn) -> Result<World> {
    let (format, body): (u32, String) =
        query_as("SELECT format, body FROM worlds WHERE game_id = ? AND turn = ?")
            .bind(game)
            .bind(turn)
            .fetch_one(db)
            .await?;
    if format > FORMAT {
        return Err(undecodable(format!("turn {turn} was saved by a newer Adjutant, in format {format}")));
    }
    serde_json::from_str(&body).map_err(|why| undecodable(why.to_string()))
}

pub async fn moment(db: &mut Db, game: &str, turn: Turn) -> Result<Moment> {
    let time: String = query_scalar("SELECT time FROM worlds WHERE game_id = ? AND turn = ?")
        .bind(game)
        .bind(turn)
        .fetch_one(db)
        .await?;
    Ok(Moment { turn, time: time.parse().map_err(undecodable)? })
}
