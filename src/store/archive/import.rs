//! Adding an archive's game to the server. It keeps every id that is free here, and gets a new one for the rest.

use std::{collections::BTreeMap, time::Instant};

use sqlx::{AssertSqlSafe, Connection, query, query_scalar};

use super::{
    Archive, attach,
    pieces::{Pace, Pieces},
    tables::{self, Table, quoted},
};
use crate::{
    secret,
    store::{Db, Result, Store, Time, accounts, connections, games},
};

impl Store {
    /// Returns the game's id on this server. The game is held. Its rows come in short transactions,
    /// so that a running server can write between them, and nobody sees it before the last.
    pub async fn import(&self, archive: &Archive, now: Time) -> anyhow::Result<String> {
        let mut db = connections::writing(&self.file).await?;
        let mut archived = tables::referred_to_first(tables::archived(&mut db).await?);
        archived.retain(|(table, _)| table.name != "accounts");
        attach(&mut db, &archive.store.file).await?;
        query("CREATE TEMP TABLE renamed (kind TEXT, old TEXT, new TEXT, PRIMARY KEY (kind, old))")
            .execute(&mut db)
            .await?;

        // Before the lock is taken, since a long game that is here already has a great many.
        let mut tx = db.begin().await?;
        for (table, _) in archived.iter().filter(|(table, _)| table.has_own_ids && table.name != "games") {
            rename_taken(&mut tx, table).await?;
        }
        tx.commit().await?;

        let game = begin(&mut db, &archived, &archive.game, now).await?;
        let copied = async {
            let (mut numbering, mut pace) = (Numbering::new(), Pace::default());
            for (table, rows) in archived.iter().filter(|(table, _)| table.name != "games") {
                copy(&mut db, table, (rows, &archive.game), &mut numbering, &mut pace).await?;
            }
            let mut tx = db.begin_with("BEGIN IMMEDIATE").await?;
            settle(&mut tx, &game, &archive.game, now).await?;
            tx.commit().await
        };
        if let Err(why) = copied.await {
            // The server then clears it away at once.
            let _ = query("UPDATE main.games SET arriving_since = NULL WHERE id = ?")
                .bind(&game)
                .execute(&mut db)
                .await;
            return Err(why.into());
        }
        db.close().await?;
        Ok(game)
    }
}

/// Adds the game's own row, hidden and stopped, and returns its id.
async fn begin(db: &mut Db, archived: &[(Table, &str)], archived_as: &str, now: Time) -> Result<String> {
    let mut tx = db.begin_with("BEGIN IMMEDIATE").await?;
    find_accounts(&mut tx).await?;
    for (table, rows) in archived.iter().filter(|(table, _)| table.name == "games") {
        rename_taken(&mut tx, table).await?;
        table.copy(&mut tx, rows, archived_as, |column| value(table, column, &Numbering::new())).await?;
    }
    let game = query_scalar(
        "UPDATE main.games SET deleted = 1, arriving_since = ?2, held = 1, paused_at = ?2
         WHERE id = coalesce((SELECT new FROM renamed WHERE kind = 'games'), ?1) RETURNING id",
    );
    let game = game.bind(archived_as).bind(now).fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(game)
}

async fn copy<'a>(
    db: &mut Db,
    table: &'a Table,
    (rows, game): (&str, &str),
    numbering: &mut Numbering<'a>,
    pace: &mut Pace,
) -> Result<()> {
    // Asked of each row in a piece. An index, or a list of the game's events, would be read whole for every piece.
    let rows = match table.name.as_str() {
        "rolls" => "EXISTS (SELECT 1 FROM source.events WHERE number = event AND +game_id = ?1)".to_owned(),
        _ => format!("+({rows})"),
    };
    let mut pieces = Pieces::of(db, table).await?;
    pace.begin_table();
    while !pieces.is_empty() {
        let mut tx = db.begin_with("BEGIN IMMEDIATE").await?;
        let began = Instant::now();
        if let Some(number) = table.number.as_ref().filter(|_| !numbering.contains_key(table.name.as_str())) {
            numbering.insert(&table.name, (number, shift(&mut tx, table, number).await?));
        }
        let piece = pieces.next(&mut tx, pace.rows()).await?;
        table
            .copy(&mut tx, &format!("{piece} AND {rows}"), game, |column| value(table, column, numbering))
            .await?;
        tx.commit().await?;
        pace.rest_after(db, began.elapsed()).await?;
    }
    Ok(())
}

/// For each table that numbers its rows: the column, and what is added to it.
type Numbering<'a> = BTreeMap<&'a str, (&'a str, i64)>;

async fn rename(db: &mut Db, table: &str, old: &str, new: &str) -> Result<()> {
    query("INSERT INTO renamed VALUES (?, ?, ?)").bind(table).bind(old).bind(new).execute(db).await.map(drop)
}

/// People are known by their addresses. An account that has to be made has no rights on the server.
async fn find_accounts(db: &mut Db) -> Result<()> {
    let people: Vec<(Option<String>, String)> = sqlx::query_as(
        "SELECT id, email FROM source.accounts WHERE id IN (SELECT account_id FROM source.members)
         UNION SELECT NULL, email FROM source.seats WHERE state <> 'ended'
         UNION SELECT NULL, host FROM source.games WHERE host NOT NULL",
    )
    .fetch_all(&mut *db)
    .await?;
    for (id, email) in people {
        let account = accounts::ensure(db, &email).await?;
        if let Some(id) = id {
            rename(db, "accounts", &id, &account.id).await?;
        }
    }
    Ok(())
}

async fn rename_taken(db: &mut Db, table: &Table) -> Result<()> {
    let name = quoted(&table.name);
    let taken = format!("SELECT id FROM source.{name} WHERE id IN (SELECT id FROM main.{name})");
    for id in query_scalar::<_, String>(AssertSqlSafe(taken)).fetch_all(&mut *db).await? {
        rename(db, &table.name, &id, &secret::id()).await?;
    }
    Ok(())
}

/// What puts the archive's rows after all those of the server, in their own order.
async fn shift(db: &mut Db, table: &Table, number: &str) -> Result<i64> {
    let (name, number) = (quoted(&table.name), quoted(number));
    let shift = format!(
        "SELECT coalesce((SELECT max({number}) FROM main.{name}), 0) + 1
              - coalesce((SELECT min({number}) FROM source.{name}), 0)"
    );
    query_scalar(AssertSqlSafe(shift)).fetch_one(db).await
}

/// A column's value as this server is to have it.
fn value(table: &Table, column: &str, numbering: &Numbering<'_>) -> String {
    let (owner, key) = match table.references.iter().find(|(from, ..)| from == column) {
        _ if column == "game_id" => ("games", Some("id")),
        Some((_, other, key)) => (other.as_str(), key.as_deref()),
        None => (table.name.as_str(), Some(column)),
    };
    let old = format!("{}.{}", quoted(&table.name), quoted(column));
    match (numbering.get(owner), key) {
        // Waiting mail leads to the game's pages.
        _ if table.name == "outbox" && column == "body" => {
            format!("replace({old}, ?1, coalesce((SELECT new FROM renamed WHERE kind = 'games'), ?1))")
        }
        (Some((number, shift)), _) if key.is_none_or(|key| key == *number) => format!("{old} + {shift}"),
        (_, None | Some("id")) => {
            format!(
                "coalesce((SELECT new FROM renamed WHERE renamed.kind = '{owner}' AND renamed.old = {old}), {old})"
            )
        }
        _ => old,
    }
}

async fn settle(db: &mut Db, game: &str, archived_as: &str, now: Time) -> Result<()> {
    if game != archived_as {
        query("UPDATE main.games SET name = substr(name, 1, 193) || ' (copy)' WHERE id = ?")
            .bind(game)
            .execute(&mut *db)
            .await?;
    }
    // No mail that is older can answer this server, so a first look at the mailbox stops here.
    query(
        "UPDATE main.games SET created_at = ?1, deleted = 0, arriving_since = NULL,
         (held, paused_at) = (SELECT held, paused_at FROM source.games WHERE id = ?3) WHERE id = ?2 RETURNING 1",
    )
    .bind(now)
    .bind(game)
    .bind(archived_as)
    .fetch_one(&mut *db)
    .await?;
    games::hold(db, Some(game), now).await.map(drop)
}
