//! The published log of each turn, with its rolls.

use adjutant_rules::{
    log::{
        event::{Event, Happening},
        roll::Roll,
        subject::Subject,
    },
    model::{
        clock::{Moment, Turn},
        ids::DispatchId,
    },
};
use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{Db, Result, json, undecodable};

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

/// A turn's log as JSON lists, which go in with one statement each.
pub struct Packed {
    events: String,
    rolls: String,
}

impl Packed {
    pub fn new(log: &[Event]) -> Result<Self> {
        let events: Vec<_> = log
            .iter()
            .map(|Event { at, subject, what, .. }| {
                (at.turn, at.time.to_string(), subject.dispatch(), subject.force(), what)
            })
            .collect();
        let rolls: Vec<_> = log.iter().map(|event| &event.roll).collect();
        Ok(Self { events: json(&events)?, rolls: json(&rolls)? })
    }

    /// The turn's dispatches must be stored already.
    pub async fn save(&self, db: &mut Db, game: &str) -> Result<()> {
        let first: i64 =
            query_scalar("SELECT coalesce(max(number), 0) + 1 FROM events").fetch_one(&mut *db).await?;
        query(
            "INSERT INTO events (number, game_id, turn, time, dispatch_id, force_id, body, dispatch)
             SELECT ?1 + key, ?2, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value -> 4,
                    (SELECT number FROM dispatches d WHERE d.id = value ->> 2 AND d.game_id = ?2) FROM jsonb_each(?3);
             INSERT INTO rolls (event, body) SELECT ?1 + key, json(value) FROM jsonb_each(?4) WHERE value NOT NULL",
        )
        .bind(first)
        .bind(game)
        .bind(&self.events)
        .bind(&self.rolls)
        .execute(db)
        .await
        .map(drop)
    }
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

pub async fn of_dispatches(db: &mut Db, game: &str, ids: &[&DispatchId]) -> Result<Vec<Event>> {
    let rows = query_as(
        "SELECT e.*, r.body AS roll FROM events e LEFT JOIN rolls r ON r.event = e.number
                         WHERE dispatch IN (SELECT number FROM dispatches WHERE id IN (SELECT value FROM json_each(?)) AND +game_id = ?)
                         ORDER BY number",
    )
    .bind(Json(ids))
    .bind(game)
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
