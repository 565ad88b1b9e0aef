//! The world at the start of each turn.

use adjutant_rules::{
    model::{
        clock::{Moment, Turn},
        forces::{Arm, Force, Level, Position, Troops},
        ids::{ForceId, SideId},
        map::Hex,
    },
    state::world::World,
};
use serde::Serialize;
use sqlx::{FromRow, query, query_as, query_scalar};

use super::{Db, Result, json, undecodable};
use crate::{
    format::{Marked, Versioned},
    secret,
};

/// How a world's JSON lies in its row: in form 1 as it is, and in form 2 packed with Zstandard.
const PACKING: u32 = 2;
/// Far above any real world, and so that a damaged one cannot take all memory.
const MOST_BYTES: usize = 2 << 30;

/// A world ready to be stored. Making one is the slow part, and needs no database.
pub struct Packed {
    now: Moment,
    body: Vec<u8>,
    /// Before packing.
    pub size: usize,
    /// A JSON list of the forces that differ from those already in the `forces` table.
    changed: String,
    replaces_all: bool,
}

/// What the `forces` table tells of each.
#[derive(PartialEq, Serialize)]
struct Row<'a> {
    id: &'a ForceId,
    name: &'a str,
    side: &'a SideId,
    level: Level,
    commander: Option<&'a ForceId>,
    hex: Hex,
    arm: Option<Arm>,
    strength: Option<u32>,
    disrupted: bool,
    routed: bool,
    off_map: bool,
}

impl<'a> Row<'a> {
    fn of(force: &'a Force) -> Self {
        let Force { level, position: Position { hex, off_map, .. }, .. } = *force;
        let Troops { arm, strength, disrupted, routed, .. } = force.troops;
        let (id, name, side, commander) =
            (&force.id, &force.name, &force.side, force.chain.commander.as_ref());
        Self { id, name, side, level, commander, hex, arm, strength, disrupted, routed, off_map }
    }
}

impl Packed {
    /// `latest` is the stored world that it follows, if it follows one.
    pub fn new(world: &World, latest: Option<&World>) -> Result<Self> {
        let is_changed = |row: &Row| {
            latest.and_then(|latest| latest.forces.get(row.id)).is_none_or(|before| Row::of(before) != *row)
        };
        let changed: Vec<Row> = world.forces.iter().map(Row::of).filter(is_changed).collect();
        let text = json(&Marked(world))?;
        Ok(Self {
            now: world.now,
            body: zstd::bulk::compress(text.as_bytes(), 1)?,
            size: text.len(),
            changed: json(&changed)?,
            replaces_all: latest.is_none(),
        })
    }

    /// Makes this the game's latest world, in place of any from its turn on.
    pub async fn save(&self, db: &mut Db, game: &str) -> Result<()> {
        if self.replaces_all {
            remove_after(db, game, self.now.turn - 1).await?;
        }
        query("INSERT INTO worlds (game_id, turn, format, time, body, stamp) VALUES (?, ?, ?, ?, ?, ?)")
            .bind(game)
            .bind(self.now.turn)
            .bind(PACKING)
            .bind(self.now.time.to_string())
            .bind(&self.body)
            .bind(secret::id())
            .execute(&mut *db)
            .await?;
        self.save_forces(db, game).await
    }

    /// Only the table of forces, for a world that is stored already.
    pub async fn save_forces(&self, db: &mut Db, game: &str) -> Result<()> {
        if self.replaces_all {
            query("DELETE FROM forces WHERE game_id = ?").bind(game).execute(&mut *db).await?;
        }
        query("INSERT INTO forces (game_id, id, body) SELECT ?, value ->> 'id', json(value) FROM jsonb_each(?) WHERE TRUE
               ON CONFLICT DO UPDATE SET body = excluded.body")
            .bind(game)
            .bind(&self.changed)
            .execute(db)
            .await
            .map(drop)
    }
}

pub(super) async fn latest(db: &mut Db, game: &str) -> Result<Turn> {
    query_scalar("SELECT max(turn) FROM worlds WHERE game_id = ?").bind(game).fetch_one(db).await
}

pub(super) async fn remove_after(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("DELETE FROM worlds WHERE game_id = ? AND turn > ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}

/// A world as it lies in its row. Unpacking is the slow part, and needs no database.
#[derive(FromRow)]
pub struct Stored {
    turn: Turn,
    format: u32,
    body: Vec<u8>,
}

impl Stored {
    /// Also gives the size of its JSON.
    pub fn unpack(self) -> Result<(World, usize)> {
        let Self { turn, format, body } = self;
        let text = match format {
            1 => body,
            PACKING => {
                let size = zstd::zstd_safe::get_frame_content_size(&body).ok().flatten();
                let size = size.filter(|&size| size <= MOST_BYTES as u64);
                let size = size.ok_or_else(|| undecodable(format!("the world of turn {turn} is damaged")))?;
                zstd::bulk::decompress(&body, size as usize)?
            }
            _ => {
                return Err(undecodable(format!(
                    "turn {turn} was saved by a newer Adjutant, in format {format}"
                )));
            }
        };
        let text = String::from_utf8(text).map_err(undecodable)?;
        Ok((World::from_stored(&text).map_err(undecodable)?, text.len()))
    }
}

pub async fn stored(db: &mut Db, game: &str, turn: Turn) -> Result<Stored> {
    query_as("SELECT turn, format, CAST(body AS BLOB) AS body FROM worlds WHERE game_id = ? AND turn = ?")
        .bind(game)
        .bind(turn)
        .fetch_one(db)
        .await
}

pub async fn get(db: &mut Db, game: &str, turn: Turn) -> Result<World> {
    Ok(stored(db, game, turn).await?.unpack()?.0)
}

/// Each changes whenever its part of the field at a turn's start does.
#[derive(Clone, Default, PartialEq, FromRow)]
pub struct Stamps {
    pub turn: Turn,
    pub battle: String,
    pub world: String,
    /// Their ids, with commas between.
    pub corrections: Option<String>,
}

macro_rules! stamps {
    ($which:literal) => {
        concat!(
            "SELECT w.turn, b.stamp AS battle, w.stamp AS world,
                 (SELECT group_concat(id) FROM rulings WHERE game_id = ?1 AND turn = w.turn AND corrects AND undone_at IS NULL) AS corrections
             FROM battles b INDEXED BY battle_stamps, worlds w INDEXED BY world_stamps
             WHERE b.game_id = ?1 AND w.game_id = ?1 AND ",
            $which
        )
    };
}

pub async fn stamps(db: &mut Db, game: &str, turn: Turn) -> Result<Stamps> {
    query_as(stamps!("w.turn = ?2")).bind(game).bind(turn).fetch_one(db).await
}

/// Those of the turn that players see and, if a batch has gone past that, of the game's own turn.
pub async fn present_stamps(db: &mut Db, game: &str) -> Result<Vec<Stamps>> {
    query_as(stamps!(
        "w.turn IN ((SELECT shown_turn FROM games WHERE id = ?1), (SELECT turn FROM games WHERE id = ?1)) ORDER BY w.turn"
    ))
    .bind(game)
    .fetch_all(db)
    .await
}

pub async fn moment(db: &mut Db, game: &str, turn: Turn) -> Result<Moment> {
    let time: String = query_scalar("SELECT time FROM worlds WHERE game_id = ? AND turn = ?")
        .bind(game)
        .bind(turn)
        .fetch_one(db)
        .await?;
    Ok(Moment { turn, time: time.parse().map_err(undecodable)? })
}
