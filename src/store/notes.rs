//! Situation notes and their pictures. A note is hidden from its readers until a report has told it.

use std::{collections::BTreeMap, ops::RangeInclusive};

use adjutant_rules::{
    model::{clock::Turn, ids::ForceId},
    state::dispatch::Delivery,
};
use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{Db, Result, body::joined, deliveries};
use crate::{
    report::{Note, Reader},
    secret,
};

#[derive(Clone, FromRow, serde::Deserialize)]
pub struct Addressed {
    pub id: String,
    #[sqlx(json)]
    pub readers: Vec<Reader>,
    pub turn: Turn,
    pub told_turn: Option<Turn>,
    #[sqlx(json)]
    pub note: Note,
}

/// Notes of the game `?1`, with their pictures.
macro_rules! addressed {
    ($which:expr) => {
        concat!(
            "SELECT number, id, readers, turn, told_turn, json_object('text', text, 'pictures', json((
                SELECT json_group_array(json_object('id', p.id, 'size', length(bytes)) ORDER BY p.rowid)
                FROM pictures p WHERE note_id = n.id))) AS note
             FROM notes n WHERE game_id = ?1 AND ",
            $which,
            " ORDER BY told_turn, number"
        )
    };
}

/// The notes that the report of a turn told; with no turn, those that wait for one.
pub async fn told_in(db: &mut Db, game: &str, turn: Option<Turn>) -> Result<Vec<Addressed>> {
    query_as(addressed!("told_turn IS ?2 AND NOT shelved")).bind(game).bind(turn).fetch_all(db).await
}

/// In the order in which they were told.
pub async fn told_between(db: &mut Db, game: &str, first: Turn, last: Turn) -> Result<Vec<Addressed>> {
    query_as(addressed!("told_turn BETWEEN ?2 AND ?3")).bind(game).bind(first).bind(last).fetch_all(db).await
}

/// Of a force's rows `s` of `seats`: the turn after its last report before the turn `?2`.
macro_rules! first_unreported {
    () => {
        "coalesce((SELECT turn + 1 FROM reports r WHERE r.game_id = ?1 AND r.turn < ?2 AND r.force_id = s.force_id
                   AND withdrawn_at IS NULL ORDER BY turn DESC LIMIT 1), min(from_turn))"
    };
}

/// For each force that is played: the turn after its last report before `turn`.
pub async fn unreported_from(db: &mut Db, game: &str, turn: Turn) -> Result<BTreeMap<ForceId, Turn>> {
    let asking = concat!(
        "SELECT force_id, ",
        first_unreported!(),
        " FROM seats s WHERE game_id = ?1 GROUP BY force_id HAVING max(state = 'holding')"
    );
    let rows: Vec<(String, Turn)> = query_as(asking).bind(game).bind(turn).fetch_all(db).await?;
    Ok(rows.into_iter().map(|(force, from)| (force.into(), from)).collect())
}

/// With the letters of that turn: the notes told in it, and in any turn before it since the force's last report, if it
/// has ever had a seat. One query, for the reason given in [`super::desks`].
pub async fn with_news(
    db: &mut Db,
    game: &str,
    turn: Turn,
    force: &ForceId,
) -> Result<(Vec<Addressed>, Vec<Delivery>)> {
    let asking = concat!(
        "SELECT json_group_array(json_object('id', id, 'readers', json(readers), 'turn', turn, 'told_turn', told_turn,
                                             'note', json(note)) ORDER BY told_turn, number), (",
        deliveries::told_since!(),
        ") FROM (",
        addressed!(concat!(
            "told_turn BETWEEN min(?2, coalesce((SELECT ",
            first_unreported!(),
            " FROM seats s WHERE game_id = ?1 AND force_id = ?3 GROUP BY force_id), ?2)) AND ?2"
        )),
        ")"
    );
    let (Json(notes), news) =
        query_as(asking).bind(game).bind(turn).bind(force.as_str()).fetch_one(db).await?;
    Ok((notes, joined(news)?))
}

pub async fn shelved(db: &mut Db, game: &str) -> Result<Vec<Addressed>> {
    query_as(addressed!("told_turn IS NULL AND shelved")).bind(game).fetch_all(db).await
}

pub async fn put_back(db: &mut Db, id: &str) -> Result<()> {
    query("UPDATE notes SET shelved = 0 WHERE id = ?").bind(id).execute(db).await.map(drop)
}

/// The turns whose reports told something to this reader, newest first.
pub async fn turns_for(db: &mut Db, game: &str, reader: &Reader) -> Result<Vec<Turn>> {
    query_scalar("SELECT DISTINCT told_turn FROM notes, json_each(readers) WHERE game_id = ? AND value = ? AND told_turn NOT NULL
                  ORDER BY told_turn DESC")
        .bind(game).bind(reader.to_string()).fetch_all(db).await
}

pub async fn add(db: &mut Db, game: &str, turn: Turn, readers: &[Reader], text: &str) -> Result<String> {
    let id = secret::id();
    query("INSERT INTO notes (id, game_id, turn, readers, text) VALUES (?, ?, ?, ?, ?)")
        .bind(&id)
        .bind(game)
        .bind(turn)
        .bind(Json(readers))
        .bind(text)
        .execute(db)
        .await?;
    Ok(id)
}

pub async fn add_picture(db: &mut Db, note: &str, media_type: &str, bytes: &[u8]) -> Result<()> {
    query("INSERT INTO pictures VALUES (?, ?, ?, ?)")
        .bind(secret::id())
        .bind(note)
        .bind(media_type)
        .bind(bytes)
        .execute(db)
        .await
        .map(drop)
}

/// Rewords a note, or with no text removes it. Says whether it was still untold, and so could be changed.
pub async fn change(db: &mut Db, game: &str, id: &str, text: Option<&str>) -> Result<bool> {
    let statement = match text {
        Some(text) => {
            query("UPDATE notes SET text = ? WHERE game_id = ? AND id = ? AND told_turn IS NULL").bind(text)
        }
        None => query("DELETE FROM notes WHERE game_id = ? AND id = ? AND told_turn IS NULL"),
    };
    Ok(statement.bind(game).bind(id).execute(db).await?.rows_affected() > 0)
}

pub async fn tell(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("UPDATE notes SET told_turn = ?2 WHERE game_id = ?1 AND told_turn IS NULL AND turn < ?2 AND NOT shelved")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}

pub async fn rewind(db: &mut Db, game: &str, turn: Turn) -> Result<()> {
    query("UPDATE notes SET told_turn = NULL WHERE game_id = ? AND told_turn > ?")
        .bind(game)
        .bind(turn)
        .execute(db)
        .await
        .map(drop)
}

/// Shelves the notes that were written in abandoned turns, and returns how many.
pub async fn shelve(db: &mut Db, game: &str, turns: RangeInclusive<Turn>) -> Result<usize> {
    let shelved =
        query("UPDATE notes SET shelved = 1 WHERE game_id = ? AND turn BETWEEN ? AND ? AND NOT shelved")
            .bind(game)
            .bind(turns.start())
            .bind(turns.end())
            .execute(db)
            .await?;
    Ok(shelved.rows_affected() as usize)
}

#[derive(FromRow)]
pub struct Picture {
    pub media_type: String,
    pub bytes: Vec<u8>,
}

pub async fn with_picture(db: &mut Db, game: &str, picture: &str) -> Result<Option<Addressed>> {
    query_as(addressed!("id IN (SELECT note_id FROM pictures WHERE id = ?2)"))
        .bind(game)
        .bind(picture)
        .fetch_optional(db)
        .await
}

pub async fn picture(db: &mut Db, game: &str, id: &str) -> Result<Option<Picture>> {
    query_as("SELECT media_type, bytes FROM pictures p JOIN notes n ON n.id = note_id WHERE game_id = ? AND p.id = ?")
        .bind(game).bind(id).fetch_optional(db).await
}
