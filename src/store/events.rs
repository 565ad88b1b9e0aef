//! The published log of each turn, with its rolls.

use sqlx::{FromRow, query, query_as, types::Json};

use super::{Db, Result, undecodable};
use crate::game::{
    clock::{Moment, Turn},
    dice::Roll,
    ids::{DispatchId, ForceId},
    ruling::Subject,
    turn::log::{Event, Happening},
};

#[derive(FromRow)]
struct Row {
    turn: Turn,
    time: String,
    dispatch_id: Option<String>,
    force_id: Option<String>,
    body: Json<Happening>,
    roll: Option<Json<Roll>>,
}

impl Row {
    fn event(self) -> Result<Event> {
        let force = || Subject::Force(self.force_id.unwrap_or_default().into());
        Ok(Event {
            at: Moment { turn: self.turn, time: self.time.parse().map_err(undecodable)? },
            subject: self.dispatch_id.map_or_else(force, |id| Subject::Dispatch(id.into())),
            what: self.body.0,
            roll: self.roll.map(|Json(roll)| roll),
        })
    }
}

pub async fn add(db: &mut Db, game: &str, event: &Event) -> Result<()> {
    let added = query(
        "INSERT INTO events (game_id, turn, time, dispatch_id, force_id, body) VALUES (?, ?, ?, ?, ?, ?)",
    )
    .bind(game)
    .bind(event.at.turn)
    .bind(event.at.time.to_string())
    .bind(event.subject.dispatch().map(DispatchId::as_str))
    .bind(event.subject.force().map(ForceId::as_str))
    .bind(Json(&event.what))
    .execute(&mut *db)
    .await?;
    if let Some(roll) = &event.roll {
        query("INSERT INTO rolls (event, body) VALUES (?, ?)")
            .bind(added.last_insert_rowid())
            .bind(Json(roll))
            .execute(db)
            .await?;
    }
    Ok(())
}

pub async fn of_turn(db: &mut Db, game: &str, turn: Turn) -> Result<Vec<Event>> {
    let rows = query_as(
        "SELECT e.*, r.body AS roll FROM events e LEFT JOIN rolls r ON r.event = e.number
                         WHERE game_id = ? AND turn = ? ORDER BY number",
    )
    .bind(game)
    .bind(turn)
    .fetch_all(db)
    .await?;
    rows.into_iter().map(Row::event).collect()
}

pub async fn of_dispatches(db: &mut Db, ids: &[&DispatchId]) -> Result<Vec<Event>> {
    let rows = query_as(
        "SELECT e.*, r.body AS roll FROM events e LEFT JOIN rolls r ON r.event = e.number
                         WHERE dispatch_id IN (SELECT value FROM json_each(?)) ORDER BY number",
    )
    .bind(Json(ids))
    .fetch_all(db)
    .await?;
    rows.into_iter().map(Row::event).collect()
}

pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("DELETE FROM events WHERE game_id = ? AND turn >= ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}
