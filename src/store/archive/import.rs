//! Adding an archive's game to the server. It keeps every id that is free here, and gets a new one for the rest.

use std::collections::BTreeMap;

use sqlx::{AssertSqlSafe, Connection, query, query_scalar};

use super::{
    Archive, attach, check_references_last,
    tables::{self, Table, quoted},
};
use crate::{
    secret,
    store::{Db, Result, Store, Time, accounts, games, opening},
};

impl Store {
    /// Returns the game's id on this server. The game is held.
    pub async fn import(&self, archive: &Archive, now: Time) -> anyhow::Result<String> {
        let mut db = opening::writing(&self.file).await?;
        let mut archived = tables::archived(&mut db).await?;
        archived.retain(|(table, _)| table.name != "accounts");
        attach(&mut db, &archive.store.file).await?;
        query("CREATE TEMP TABLE renamed (kind TEXT, old TEXT, new TEXT, PRIMARY KEY (kind, old))")
            .execute(&mut db)
            .await?;

        let mut tx = db.begin_with("BEGIN IMMEDIATE").await?;
        check_references_last(&mut tx).await?;
        find_accounts(&mut tx).await?;
        let mut numbering = Numbering::new();
        for (table, _) in &archived {
            if table.has_own_ids {
                rename_taken(&mut tx, table).await?;
            }
            if let Some(number) = &table.number {
                numbering
                    .insert(table.name.as_str(), (number.as_str(), shift(&mut tx, table, number).await?));
            }
        }
        for (table, rows) in &archived {
            table.copy(&mut tx, rows, &archive.game, |column| value(table, column, &numbering)).await?;
        }
        let game = settle(&mut tx, &archive.game, now).await?;
        tx.commit().await?;
        db.close().await?;
        Ok(game)
    }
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
        (Some((number, shift)), _) if key.is_none_or(|key| key == *number) => format!("{old} + {shift}"),
        (_, None | Some("id")) => {
            format!(
                "coalesce((SELECT new FROM renamed WHERE renamed.kind = '{owner}' AND renamed.old = {old}), {old})"
            )
        }
        _ => old,
    }
}

async fn settle(db: &mut Db, archived_as: &str, now: Time) -> Result<String> {
    let renamed: Option<String> =
        query_scalar("SELECT new FROM renamed WHERE kind = 'games'").fetch_optional(&mut *db).await?;
    let game = renamed.unwrap_or_else(|| archived_as.to_owned());
    if game != archived_as {
        query("UPDATE main.games SET name = substr(name, 1, 193) || ' (copy)' WHERE id = ?")
            .bind(&game)
            .execute(&mut *db)
            .await?;
        // Waiting mail leads to the game's pages.
        query("UPDATE main.outbox SET body = replace(body, ?1, ?2) WHERE game_id = ?2")
            .bind(archived_as)
            .bind(&game)
            .execute(&mut *db)
            .await?;
    }
    // No mail that is older can answer this server, so a first look at the mailbox stops here.
    query("UPDATE main.games SET created_at = ? WHERE id = ?")
        .bind(now)
        .bind(&game)
        .execute(&mut *db)
        .await?;
    games::hold(db, Some(&game), now).await?;
    Ok(game)
}
