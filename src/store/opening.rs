//! Opening the database, and bringing its schema up to date.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, ensure};
use sqlx::{ConnectOptions, Connection, sqlite::SqlitePoolOptions};

use super::{
    Db, Folder, Lock, Result, Store, Writer, backups,
    connections::{PATIENCE, fold_log, options, scratch, untouched, writing},
    folder::BETWEEN_TRIES,
    planner::keep_plans,
    schema::{self, Version},
};

/// Enough for a few busy games to have their whole share, with some left for the rest.
const READERS: u32 = 16;

impl Store {
    pub async fn open(folder: Folder<'_>) -> anyhow::Result<Self> {
        let file = folder.database();
        let cannot_open = || format!("cannot open the database {}", file.display());
        let lock = bring_up_to_date(folder).await.with_context(cannot_open)?;
        let writer = writing(&file).await.with_context(cannot_open)?;
        Ok(Self::on(file, writer, lock))
    }

    /// Nothing of it is forced onto the disk, which for a large one would hold up a server's own commits.
    pub(super) async fn open_scratch(folder: Folder<'_>) -> anyhow::Result<Self> {
        let (file, lock) = (folder.database(), bring_up_to_date(folder).await?);
        let writer = scratch(&file).await?;
        Ok(Self::on(file, writer, lock))
    }

    fn on(file: PathBuf, writer: Db, lock: Lock) -> Self {
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .after_connect(|db, _| Box::pin(keep_plans(db)))
            .connect_lazy_with(options(&file).read_only(true));
        Self { writer: Writer::new(writer), readers, file, _lock: lock }
    }

    /// Copies what has been committed lately from SQLite's log into the database, beside the writer.
    pub async fn fold_log(&self) -> Result<()> {
        if !self.writer.take_news_of_writing() {
            return Ok(());
        }
        let mut db = options(&self.file).connect().await?;
        fold_log(&mut db).await?;
        db.close().await
    }
}

/// Migrates only with the database to itself, since an older program may be using the schema as it is.
async fn bring_up_to_date(folder: Folder<'_>) -> anyhow::Result<Lock> {
    let (file, began) = (folder.database(), Instant::now());
    loop {
        if let Some(shared) = folder.share_database()?
            && version_of(&file).await?.is_current()
        {
            return Ok(shared);
        }
        if let Some(_alone) = folder.take_database()? {
            let version = version_of(&file).await?;
            if !version.is_blank() && !version.is_current() {
                let back_up =
                    async { backups::write(&file, &backups::place_for(folder, "before-upgrade")?).await };
                back_up.await.context("it is not upgraded without a backup")?;
            }
            let mut db = writing(&file).await?;
            schema::migrate(&mut db).await?;
            db.close().await?;
        } else {
            ensure!(
                began.elapsed() < PATIENCE,
                "an older Adjutant is using it, or it is being restored or upgraded; stop the old server, or wait, and try again"
            );
            tokio::time::sleep(BETWEEN_TRIES).await;
        }
    }
}

async fn version_of(file: &Path) -> anyhow::Result<Version> {
    if !file.try_exists()? {
        return Ok(Version::default());
    }
    let mut db = untouched(file).await?;
    let version = Version::of(&mut db).await;
    db.close().await?;
    version
}
