//! The open record of what a sealed game's host has done.

use adjutant_rules::model::clock::Turn;
use sqlx::{query, query_as};

use super::{Db, Result};

pub async fn add(db: &mut Db, game: &str, turn: Turn, text: &str) -> Result<()> {
    query("INSERT INTO host_deeds VALUES (?, ?, ?)")
        .bind(game)
        .bind(turn)
        .bind(text)
        .execute(db)
        .await
        .map(drop)
}

/// Newest first.
pub async fn of_game(db: &mut Db, game: &str) -> Result<Vec<(Turn, String)>> {
    query_as("SELECT turn, text FROM host_deeds WHERE game_id = ? ORDER BY rowid DESC")
        .bind(game)
        .fetch_all(db)
        .await
}
