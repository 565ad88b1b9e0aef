//! Situation notes and their pictures. A note is hidden from its readers until a report has told it.

use sqlx::{FromRow, query, query_as, query_scalar, types::Json};

use super::{Db, Result};
use crate::{
    game::clock::Turn,
    report::{Note, Reader},
    secret,
};

#[derive(FromRow)]
pub struct Addressed {
    pub id: String,
    #[sqlx(json)]
    pub readers: Vec<Reader>,
    pub turn: Turn,
    #[sqlx(json)]
    pub note: Note,
}

/// The notes that the report of a turn told; with no turn, those that wait for one.
pub async fn told_in(db: &mut Db, game: &str, turn: Option<Turn>) -> Result<Vec<Addressed>> {
    query_as(
        "SELECT id, readers, turn, json_object('text', text, 'pictures', json((
                SELECT json_group_array(json_object('id', p.id, 'size', length(bytes)) ORDER BY p.rowid)
                FROM pictures p WHERE note_id = n.id))) AS note
              FROM notes n WHERE game_id = ? AND told_turn IS ? ORDER BY number",
    )
    .bind(game)
    .bind(turn)
    .fetch_all(db)
    .await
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
    query("UPDATE notes SET told_turn = ?2 WHERE game_id = ?1 AND told_turn IS NULL AND turn < ?2")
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

#[derive(FromRow)]
pub struct Picture {
    pub media_type: String,
    pub bytes: Vec<u8>,
    #[sqlx(json)]
    pub readers: Vec<Reader>,
    pub told_turn: Option<Turn>,
}

pub async fn picture(db: &mut Db, game: &str, id: &str) -> Result<Option<Picture>> {
    query_as("SELECT media_type, bytes, readers, told_turn FROM pictures p JOIN notes n ON n.id = note_id WHERE game_id = ? AND p.id = ?")
        .bind(game).bind(id).fetch_optional(db).await
}
