//! Clearing what a rewind has undone, in steps so short that no other game waits long.

use adjutant_rules::model::clock::Turn;
use sqlx::{query, query_scalar};

use super::{
    Db, Result, Time, deliveries, dispatches, events, games, notes, outbox, reports, rulings, worlds,
};

/// A step clears whole turns until it has changed so many rows.
const ROWS_AT_ONCE: i64 = 3000;
const MAILS_AT_ONCE: u32 = 200;

/// Shuts a game that has been set back to an earlier turn. Mail that is queued after this is not undone.
pub async fn begin(db: &mut Db, game: &str) -> Result<()> {
    query("UPDATE games SET rewinding = (SELECT coalesce(max(number), 0) + 1 FROM outbox) WHERE id = ?")
        .bind(game)
        .execute(db)
        .await
        .map(drop)
}

pub async fn unfinished(db: &mut Db) -> Result<Vec<String>> {
    query_scalar("SELECT id FROM games WHERE rewinding NOT NULL AND NOT deleted").fetch_all(db).await
}

/// `world` is that of the game's turn. The last step opens the game again, and gives the number of
/// the moderator's entries that are shelved.
pub async fn step(db: &mut Db, game: &str, world: &worlds::Packed, now: Time) -> Result<Option<usize>> {
    let Some(games::Game { turn, rewinding: Some(below), .. }) = games::get(db, game).await? else {
        return Ok(Some(0));
    };
    let before = rows_changed(db).await?;
    for played in (turn..worlds::latest(db, game).await?).rev() {
        if rows_changed(db).await? - before >= ROWS_AT_ONCE {
            return Ok(None);
        }
        unplay(db, game, played, now).await?;
    }
    let below = outbox::withdraw_after(db, game, turn, below, MAILS_AT_ONCE).await?;
    query("UPDATE games SET rewinding = ? WHERE id = ?").bind(below).bind(game).execute(&mut *db).await?;
    if below.is_some() {
        return Ok(None);
    }
    world.save_forces(db, game).await?;
    let abandoned = turn + 1..=games::rewinds(db, game).await?.last().map_or(turn, |last| last.from_turn);
    Ok(Some(
        rulings::shelve(db, game, abandoned.clone(), now).await? + notes::shelve(db, game, abandoned).await?,
    ))
}

/// Of the last turn that is published.
async fn unplay(db: &mut Db, game: &str, turn: Turn, now: Time) -> Result<()> {
    events::rewind(db, game, turn).await?;
    dispatches::rewind(db, game, turn).await?;
    deliveries::rewind(db, game, turn).await?;
    reports::withdraw_after(db, game, turn, now).await?;
    worlds::remove_after(db, game, turn).await
}

async fn rows_changed(db: &mut Db) -> Result<i64> {
    query_scalar("SELECT total_changes()").fetch_one(db).await
}
