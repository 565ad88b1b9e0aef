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

use super::{Db, Result, body::Body, json, seals, undecodable};
use crate::format::{Verbatim, record::Entry, seal::Sealed};

#[derive(FromRow)]
struct Row<What, Rolled> {
    turn: Turn,
    time: String,
    dispatch_id: Option<String>,
    force_id: Option<String>,
    body: What,
    roll: Option<Rolled>,
}

fn subject(dispatch: Option<String>, force: Option<String>) -> Subject {
    dispatch
        .map_or_else(|| Subject::Force(force.unwrap_or_default().into()), |id| Subject::Dispatch(id.into()))
}

fn event(row: Row<Body<Happening>, Body<Roll>>) -> Result<Event> {
    Ok(Event {
        at: Moment { turn: row.turn, time: row.time.parse().map_err(undecodable)? },
        subject: subject(row.dispatch_id, row.force_id),
        what: row.body.0,
        roll: row.roll.map(|Body(roll)| roll),
    })
}

fn entry(row: Row<String, String>) -> serde_json::Result<Entry> {
    let roll = row.roll.as_deref().map(Verbatim::read).transpose()?;
    Entry { subject: subject(row.dispatch_id, row.force_id), what: Verbatim::read(&row.body)?, roll }
        .redacted()
}

/// A turn's log as JSON lists, which go in with one statement each, and the seal of that very text.
pub struct Packed {
    turn: Turn,
    events: String,
    rolls: String,
    seal: Sealed,
}

impl Packed {
    pub fn new(turn: Turn, log: &[Event]) -> Result<Self> {
        let entries: Vec<Entry> = log.iter().cloned().map(Entry::new).collect();
        let events: Vec<_> = log
            .iter()
            .zip(&entries)
            .map(|(Event { at, subject, .. }, entry)| {
                (at.turn, at.time.to_string(), subject.dispatch(), subject.force(), &entry.what)
            })
            .collect();
        let rolls: Vec<_> = entries.iter().map(|entry| &entry.roll).collect();
        Ok(Self { turn, events: json(&events)?, rolls: json(&rolls)?, seal: Sealed::of(&entries) })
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
        .execute(&mut *db)
        .await?;
        seals::add(db, game, self.turn, &self.seal).await
    }
}

const OF_TURN: &str = "SELECT e.*, r.body AS roll FROM events e LEFT JOIN rolls r ON r.event = e.number
                       WHERE game_id = ? AND turn = ? ORDER BY number";

pub async fn of_turn(db: &mut Db, game: &str, turn: Turn) -> Result<Vec<Event>> {
    query_as(OF_TURN).bind(game).bind(turn).fetch_all(db).await?.into_iter().map(event).collect()
}

/// A turn's log as it lies in its rows. Reading it is the slow part, and needs no database.
pub struct Stored(Vec<Row<String, String>>);

impl Stored {
    /// For the record, and so without addresses.
    pub fn entries(self) -> Result<Vec<Entry>> {
        self.0.into_iter().map(|row| entry(row).map_err(undecodable)).collect()
    }
}

pub async fn stored(db: &mut Db, game: &str, turn: Turn) -> Result<Stored> {
    query_as(OF_TURN).bind(game).bind(turn).fetch_all(db).await.map(Stored)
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
    rows.into_iter().map(event).collect()
}

pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("DELETE FROM events WHERE game_id = ? AND turn >= ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}
