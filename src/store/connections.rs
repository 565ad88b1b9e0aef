//! Connections to a database, set up for each use.

use std::{path::Path, time::Duration};

use sqlx::{
    ConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::{Db, Result, files, planner::keep_plans};

/// How long anybody waits for another program to finish with the database.
pub const PATIENCE: Duration = Duration::from_secs(10);

pub fn options(file: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(file).busy_timeout(PATIENCE).disable_statement_logging()
}

pub async fn writing(file: &Path) -> Result<Db> {
    let durable = options(file).journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    // Room for a large turn's pages, which would otherwise be written twice. The log has room for the
    // largest, so that it is folded in by `Store::fold_log` and not while other writers wait.
    let roomy = durable.pragma("cache_size", "-6000").pragma("wal_autocheckpoint", "16000");
    let mut db = roomy.create_if_missing(true).connect().await?;
    keep_plans(&mut db).await?;
    Ok(db)
}

pub async fn reading(file: &Path) -> Result<Db> {
    options(file).read_only(true).pragma("trusted_schema", "OFF").connect().await
}

/// For a file that nobody else is writing. Even a reader would leave a log beside it, if it had none.
pub async fn untouched(file: &Path) -> Result<Db> {
    if files::beside(file, "-wal").exists() {
        return reading(file).await;
    }
    options(file).read_only(true).immutable(true).pragma("trusted_schema", "OFF").connect().await
}

/// For a file that is thrown away if anything fails.
pub async fn scratch(file: &Path) -> Result<Db> {
    let hasty = options(file).journal_mode(SqliteJournalMode::Memory).synchronous(SqliteSynchronous::Off);
    hasty.create_if_missing(true).pragma("trusted_schema", "OFF").connect().await
}

pub async fn fold_log(db: &mut Db) -> Result<()> {
    sqlx::query("PRAGMA main.wal_checkpoint(PASSIVE)").execute(db).await.map(drop)
}
