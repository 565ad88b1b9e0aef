//! Writing a game's archive.

use std::{fs::File, io, path::Path};

use anyhow::ensure;
use sqlx::{AssertSqlSafe, Connection, query};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{DATABASE, MANIFEST, MOST_UNPACKED_BYTES, Manifest, attach, check_references_last, tables};
use crate::{
    format::upgrades,
    store::{
        Store, connections,
        files::{self, ARCHIVE_MARK, Unfinished},
        games::Named,
        schema,
    },
};

impl Store {
    /// The rows go into a new database, in whose free pages nothing of another game can linger.
    pub async fn export(&self, game: &Named, to: &Path) -> anyhow::Result<()> {
        files::require_new(to)?;
        let archive = Unfinished::new(to)?;
        let rows = archive.scratch(DATABASE);
        let mut db = connections::scratch(&rows).await?;
        schema::migrate(&mut db).await?;
        query(AssertSqlSafe(format!("PRAGMA application_id = {ARCHIVE_MARK}"))).execute(&mut db).await?;
        let archived = tables::archived(&mut db).await?;
        attach(&mut db, &self.file).await?;
        let mut tx = db.begin().await?;
        check_references_last(&mut tx).await?;
        for (table, rows) in archived {
            table.copy(&mut tx, rows, &game.id, tables::quoted).await?;
        }
        tx.commit().await?;
        db.close().await?;

        let mut rows = File::open(rows)?;
        ensure!(
            rows.metadata()?.len() <= MOST_UNPACKED_BYTES,
            "the game is larger than the 2 GB that an archive holds; use `adjutant backup`"
        );
        let written_by = concat!("Adjutant ", env!("CARGO_PKG_VERSION")).to_owned();
        let mut zip = ZipWriter::new(File::create(archive.path())?);
        zip.start_file(MANIFEST, SimpleFileOptions::default())?;
        serde_json::to_writer_pretty(
            &mut zip,
            &Manifest { format: upgrades::ARCHIVE, written_by, game: game.name.clone() },
        )?;
        zip.start_file(DATABASE, SimpleFileOptions::default())?;
        io::copy(&mut rows, &mut zip)?;
        zip.finish()?;
        archive.finish().await
    }
}
