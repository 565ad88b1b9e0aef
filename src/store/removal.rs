//! Games that are put away, and games that are deleted.

use chrono::TimeDelta;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar, types::Json};

use super::{Db, Result, Time};

const LONGEST_IMPORT: TimeDelta = TimeDelta::days(1);
const ROWS_AT_ONCE: u32 = 250;
/// One row of these can hold megabytes.
const BULKY: [&str; 5] = ["inbound", "map_edits", "map_pictures", "notes", "worlds"];

pub async fn set_put_away(db: &mut Db, game: &str, email: &str, is_put_away: bool) -> Result<()> {
    let statement = if is_put_away {
        "INSERT OR IGNORE INTO put_away VALUES (?, ?)"
    } else {
        "DELETE FROM put_away WHERE game_id = ? AND email = ?"
    };
    query(statement).bind(game).bind(email).execute(db).await.map(drop)
}

pub async fn is_put_away(db: &mut Db, game: &str, emails: &[&str]) -> Result<bool> {
    query_scalar("SELECT EXISTS (SELECT 1 FROM put_away WHERE game_id = ? AND email IN (SELECT value FROM json_each(?)))")
        .bind(game).bind(Json(emails)).fetch_one(db).await
}

/// Everybody who has been asked into a game. One who has lost his seat would still read its story.
pub async fn people(db: &mut Db, game: &str) -> Result<Vec<String>> {
    query_scalar(
        "SELECT email FROM seats JOIN games g ON g.id = game_id
         WHERE game_id = ?1 AND g.state <> 'setup' AND played
         UNION SELECT email FROM members JOIN accounts a ON a.id = account_id WHERE game_id = ?1",
    )
    .bind(game)
    .fetch_all(db)
    .await
}

/// Shuts a game to everybody, and stops its schedule and its mail. A [`Sweep`] clears its rows later.
pub async fn mark_deleted(db: &mut Db, game: &str) -> Result<()> {
    for statement in [
        "UPDATE games SET deleted = 1, held = 1, state = 'ended' WHERE id = ?",
        "UPDATE seats SET state = 'ended', played = 0 WHERE game_id = ?",
        "DELETE FROM members WHERE game_id = ?",
        // The request that made it can then make another.
        "DELETE FROM requests WHERE result = ?",
    ] {
        query(statement).bind(game).execute(&mut *db).await?;
    }
    Ok(())
}

/// With those whose import must have been killed, since it began so long ago.
pub async fn deleted(db: &mut Db, now: Time) -> Result<Vec<String>> {
    query_scalar("SELECT id FROM games WHERE deleted AND (arriving_since IS NULL OR arriving_since < ?)")
        .bind(now - LONGEST_IMPORT)
        .fetch_all(db)
        .await
}

/// The rows of one table that belong to a game.
pub struct Sweep {
    table: String,
    /// The columns that tell its rows apart.
    key: String,
    /// A condition, in which the game is `?1`.
    rows: String,
}

impl Sweep {
    /// All that a game has, in an order that leaves no row without the one that it refers to.
    /// It follows the schema's references, so that no table can be forgotten.
    pub async fn all(db: &mut Db) -> Result<Vec<Self>> {
        let references: Vec<(String, String, String, String, String)> = query_as(
            r#"SELECT t.name, iif(t.wr, (SELECT group_concat(name) FROM pragma_table_info(t.name) WHERE pk), 'rowid'),
                      f."from", f."table", coalesce(f."to", (SELECT name FROM pragma_table_info(f."table") WHERE pk))
               FROM pragma_table_list t, pragma_foreign_key_list(t.name) f
               WHERE t.schema = 'main' AND t.name <> f."table" AND f.on_delete = 'NO ACTION'"#,
        )
        .fetch_all(db)
        .await?;
        let mut waiting = vec![Self { table: "games".into(), key: "rowid".into(), rows: "id = ?1".into() }];
        let mut sweeps = Vec::new();
        while let Some(above) = waiting.pop() {
            let referring = references.iter().filter(|(.., parent, _)| *parent == above.table);
            waiting.extend(referring.map(|(table, key, column, parent, parents_key)| Self {
                table: table.clone(),
                key: key.clone(),
                rows: format!("{column} IN (SELECT {parents_key} FROM {parent} WHERE {})", above.rows),
            }));
            sweeps.push(above);
        }
        sweeps.reverse();
        Ok(sweeps)
    }

    /// Deletes so few rows that no other writer waits long. Says whether there were any.
    pub async fn clear_some(&self, db: &mut Db, game: &str) -> Result<bool> {
        let Self { table, key, rows } = self;
        let most = if BULKY.contains(&table.as_str()) { 1 } else { ROWS_AT_ONCE };
        let statement = format!(
            "DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {rows} LIMIT {most})"
        );
        Ok(query(AssertSqlSafe(statement)).bind(game).execute(db).await?.rows_affected() > 0)
    }
}
