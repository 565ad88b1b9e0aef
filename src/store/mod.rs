//! All SQL.

pub mod accounts;
pub mod announcements;
pub mod deliveries;
pub mod dispatches;
pub mod events;
pub mod games;
pub mod host_deeds;
pub mod inbound;
pub mod maps;
pub mod notes;
pub mod outbox;
pub mod questions;
pub mod reports;
pub mod requests;
pub mod resolves;
pub mod rulings;
pub mod seats;
pub mod sessions;
pub mod uploads;
pub mod worlds;

use std::{path::Path, time::Duration};

use anyhow::Context;
use chrono::{DateTime, Utc};
use sqlx::{
    Sqlite, SqliteConnection, SqlitePool, Transaction,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
    types::Json,
};

pub type Db = SqliteConnection;
pub type Tx = Transaction<'static, Sqlite>;
pub type Result<T> = sqlx::Result<T>;
pub type Time = DateTime<Utc>;

pub struct Store {
    /// One connection, so that writers queue here instead of failing on SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    pub async fn open(folder: &Path) -> anyhow::Result<Self> {
        tokio::fs::create_dir_all(folder)
            .await
            .with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        let file = folder.join("adjutant.db");
        let options = SqliteConnectOptions::new().filename(&file).busy_timeout(Duration::from_secs(10));
        let writing = options
            .clone()
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full);
        let cannot_open = || format!("cannot open the database {}", file.display());
        let writer = SqlitePoolOptions::new()
            .max_connections(1)
            .connect_with(writing)
            .await
            .with_context(cannot_open)?;
        sqlx::migrate!().run(&writer).await.with_context(cannot_open)?;
        let readers = SqlitePoolOptions::new().max_connections(4).connect_lazy_with(options.read_only(true));
        Ok(Self { writer, readers })
    }

    /// A consistent picture of everything, for as long as it is held.
    pub async fn read(&self) -> Result<Tx> {
        self.readers.begin().await
    }

    pub async fn write(&self) -> Result<Tx> {
        self.writer.begin_with("BEGIN IMMEDIATE").await
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

fn bodies<T>(rows: Vec<Json<T>>) -> Vec<T> {
    rows.into_iter().map(|Json(body)| body).collect()
}

fn undecodable(why: String) -> sqlx::Error {
    sqlx::Error::Decode(why.into())
}
