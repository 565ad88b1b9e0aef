//! What a game's dice are checked against: each turn's seal, the changes of rules, and its endings.

use adjutant_rules::{log::tables::Tables, model::clock::Turn};
use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{Db, Result};
use crate::format::{
    Marked, Verbatim,
    record::{Amended, Seal},
    seal::Sealed,
};

pub(super) async fn add(db: &mut Db, game: &str, turn: Turn, Sealed { hash, index }: &Sealed) -> Result<()> {
    query(
        "INSERT INTO seals VALUES (?1, ?2, (SELECT count(*) FROM endings WHERE game_id = ?1),
            (SELECT count(tables) FROM amendments WHERE game_id = ?1), ?3, ?4)",
    )
    .bind(game)
    .bind(turn)
    .bind(hash)
    .bind(index)
    .execute(db)
    .await
    .map(drop)
}

pub async fn of_game(db: &mut Db, game: &str) -> Result<Vec<Seal>> {
    let rows: Vec<(Turn, u32, u32, String)> =
        query_as("SELECT turn, secret, tables, hash FROM seals WHERE game_id = ? ORDER BY turn")
            .bind(game)
            .fetch_all(db)
            .await?;
    let seal = |(turn, secret, tables, hash): (Turn, u32, u32, String)| Seal {
        turn,
        secret: secret as usize,
        tables: tables as usize,
        hash,
    };
    Ok(rows.into_iter().map(seal).collect())
}

pub async fn index(db: &mut Db, game: &str, turn: Turn) -> Result<Option<String>> {
    query_scalar("SELECT entries FROM seals WHERE game_id = ? AND turn = ?")
        .bind(game)
        .bind(turn)
        .fetch_optional(db)
        .await
}

pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("DELETE FROM seals WHERE game_id = ? AND turn >= ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}

pub async fn amend(db: &mut Db, game: &str, amended: &Amended, tables: Option<&Tables>) -> Result<()> {
    query("INSERT INTO amendments VALUES (?1, (SELECT count(*) FROM amendments WHERE game_id = ?1), ?2, ?3, ?4)")
        .bind(game)
        .bind(amended.turn)
        .bind(&amended.text)
        .bind(tables.map(Marked).map(Json))
        .execute(db)
        .await
        .map(drop)
}

/// Each with the tables that it replaced, if any.
pub async fn amendments(db: &mut Db, game: &str) -> Result<Vec<(Amended, Option<Verbatim<Tables>>)>> {
    let rows: Vec<(Turn, String, Option<Json<_>>)> =
        query_as("SELECT turn, text, tables FROM amendments WHERE game_id = ? ORDER BY place")
            .bind(game)
            .fetch_all(db)
            .await?;
    Ok(rows
        .into_iter()
        .map(|(turn, text, tables)| (Amended { turn, text }, tables.map(|tables| tables.0)))
        .collect())
}

#[derive(FromRow)]
pub struct Ending {
    /// How many came before it.
    pub rewinds: u32,
    pub secret: String,
    pub secret_hash: String,
    #[sqlx(json)]
    pub tables: Verbatim<Tables>,
    pub digest: String,
}

pub async fn add_ending(db: &mut Db, game: &str, ending: &Ending) -> Result<()> {
    query("INSERT INTO endings VALUES (?1, (SELECT count(*) FROM endings WHERE game_id = ?1), ?2, ?3, ?4, ?5, ?6)")
        .bind(game)
        .bind(ending.rewinds)
        .bind(&ending.secret)
        .bind(&ending.secret_hash)
        .bind(Json(&ending.tables))
        .bind(&ending.digest)
        .execute(db)
        .await
        .map(drop)
}

pub async fn endings(db: &mut Db, game: &str) -> Result<Vec<Ending>> {
    query_as("SELECT * FROM endings WHERE game_id = ? ORDER BY place").bind(game).fetch_all(db).await
}

pub async fn replace_secret(db: &mut Db, game: &str, secret: &str) -> Result<()> {
    query("UPDATE games SET secret = ? WHERE id = ?").bind(secret).bind(game).execute(db).await.map(drop)
}
