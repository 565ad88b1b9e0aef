//! All SQL.

pub mod accounts;
pub mod announcements;
mod archive;
pub mod backups;
pub mod deliveries;
pub mod dispatches;
pub mod end_wishes;
pub mod events;
mod files;
mod folder;
pub mod games;
pub mod host_deeds;
pub mod inbound;
pub mod maps;
pub mod marks;
pub mod notes;
mod opening;
mod outage;
pub mod outbox;
mod planner;
pub mod questions;
mod reading;
pub mod removal;
pub mod reports;
pub mod requests;
pub mod resolves;
pub mod rewinding;
pub mod rulings;
mod schema;
pub mod sealed;
pub mod seals;
pub mod seats;
pub mod sessions;
pub mod uploads;
pub mod worlds;
mod writer;

use std::path::PathBuf;

pub use archive::Archive;
use chrono::{DateTime, Utc};
pub use folder::{Folder, Lock};
pub use outage::Outage;
pub use reading::Snapshot;
use sqlx::{SqliteConnection, SqlitePool, types::Json};
pub use writer::Tx;
use writer::Writer;

pub type Db = SqliteConnection;
pub type Result<T> = sqlx::Result<T>;
pub type Time = DateTime<Utc>;

pub struct Store {
    /// One connection, so that writers queue here instead of failing on SQLite's lock.
    writer: Writer,
    readers: SqlitePool,
    file: PathBuf,
    /// Keeps a restore or an upgrade from changing the database under it.
    _lock: Lock,
}

impl Store {
    /// It may see work that is not yet on the disk, so commit it before reporting any success from it.
    pub async fn write(&self) -> Result<Tx> {
        self.writer.begin().await
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

fn bodies<T>(rows: Vec<Json<T>>) -> Vec<T> {
    rows.into_iter().map(|Json(body)| body).collect()
}

/// Bodies that `group_concat` has made into one row, since each row is a message between two threads.
fn joined<T: serde::de::DeserializeOwned>(bodies: Option<String>) -> Result<Vec<T>> {
    serde_json::from_str(&format!("[{}]", bodies.unwrap_or_default()))
        .map_err(|why| sqlx::Error::Decode(why.into()))
}

fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|why| sqlx::Error::Encode(why.into()))
}

fn undecodable(why: String) -> sqlx::Error {
    sqlx::Error::Decode(why.into())
}
