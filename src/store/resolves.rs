//! What officers have chosen to do in person, turn by turn.

use std::collections::BTreeMap;

use adjutant_rules::model::{clock::Turn, ids::ForceId, personal_action::PersonalAction};
use sqlx::{query, query_as};

use super::{
    Db, Result,
    body::{Body, body},
};

pub async fn save(
    db: &mut Db,
    game: &str,
    turn: Turn,
    force: &ForceId,
    resolve: &PersonalAction,
) -> Result<()> {
    query("INSERT OR REPLACE INTO resolves VALUES (?, ?, ?, ?)")
        .bind(game)
        .bind(turn)
        .bind(force.as_str())
        .bind(body(resolve))
        .execute(db)
        .await
        .map(drop)
}

/// Without those who have taken everything back.
pub async fn of_turn(db: &mut Db, game: &str, turn: Turn) -> Result<BTreeMap<ForceId, PersonalAction>> {
    let rows: Vec<(String, Body<PersonalAction>)> =
        query_as("SELECT force_id, body FROM resolves WHERE game_id = ? AND turn = ?")
            .bind(game)
            .bind(turn)
            .fetch_all(db)
            .await?;
    let all = rows.into_iter().map(|(force, Body(resolve))| (force.into(), resolve));
    Ok(all.filter(|(_, resolve)| *resolve != PersonalAction::default()).collect())
}

pub async fn of_force(db: &mut Db, game: &str, turn: Turn, force: &ForceId) -> Result<PersonalAction> {
    Ok(of_turn(db, game, turn).await?.remove(force).unwrap_or_default())
}

/// Keeps what was chosen for `turn`, and drops what came later.
pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("DELETE FROM resolves WHERE game_id = ? AND turn > ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}
