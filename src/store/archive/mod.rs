//! One game as a file: a zip of a manifest and of a database that holds only that game's rows.
//! The database has the server's schema, so the migrations bring an old archive up to date.

mod export;
mod import;
mod pieces;
mod tables;
mod unpack;

use std::path::Path;

use serde::{Deserialize, Serialize};
use sqlx::query;
use tempfile::TempDir;

use super::{Db, Store};

const MANIFEST: &str = "manifest.json";
const DATABASE: &str = "game.db";
const MOST_UNPACKED_BYTES: u64 = 2 << 30;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The rest is for whoever looks inside.
    #[serde(default)]
    written_by: String,
    #[serde(default)]
    game: String,
}

/// An archive, unpacked into a store of its own that vanishes with this.
pub struct Archive {
    pub store: Store,
    /// The id of its one game.
    pub game: String,
    _folder: TempDir,
}

/// Rows are copied from the database that is attached as `source`.
async fn attach(db: &mut Db, source: &Path) -> anyhow::Result<()> {
    query("ATTACH ? AS source").bind(std::path::absolute(source)?.to_string_lossy()).execute(db).await?;
    Ok(())
}

/// For the rest of a transaction, in which the tables may then be copied in any order.
async fn check_references_last(db: &mut Db) -> super::Result<()> {
    query("PRAGMA defer_foreign_keys = ON").execute(db).await.map(drop)
}
