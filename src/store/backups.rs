//! A backup is the whole database as one SQLite file.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, bail, ensure};
use chrono::Utc;
use sqlx::{Connection, query, query_scalar};

use super::{
    Db, Folder, Lock, connections,
    files::{self, Kind, Unfinished},
    folder::BETWEEN_TRIES,
    games,
    schema::{self, Version},
};

/// Others may go on writing meanwhile. The schema may be of any age.
pub async fn write(database: &Path, to: &Path) -> anyhow::Result<()> {
    let written = async {
        files::require_new(to)?;
        let backup = Unfinished::new(to)?;
        copy(connections::reading(database).await?, &backup.path()).await?.close().await?;
        backup.finish().await
    };
    written.await.with_context(|| format!("cannot write the backup {}", to.display()))
}

/// Opens the copy, which is known to be sound.
async fn copy(mut source: Db, to: &Path) -> anyhow::Result<Db> {
    let copied = query("VACUUM INTO ?").bind(to.to_string_lossy()).execute(&mut source).await;
    source.close().await?;
    copied?;
    let mut copy = connections::scratch(to).await?;
    let verdict: String = query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut copy).await?;
    ensure!(verdict == "ok", "the database is damaged: {verdict}");
    Ok(copy)
}

pub fn make_folder(folder: Folder<'_>) -> anyhow::Result<()> {
    if !folder.backups.is_dir() {
        fs::create_dir_all(folder.backups)
            .with_context(|| format!("cannot make the folder {}", folder.backups.display()))?;
        files::give_to_owner_of(folder.data, folder.backups);
    }
    Ok(())
}

/// A name that no backup has yet.
pub(super) fn place_for(folder: Folder<'_>, occasion: &str) -> anyhow::Result<PathBuf> {
    make_folder(folder)?;
    let stem = format!("{occasion}-{}", Utc::now().format("%Y-%m-%d-%H%M%S"));
    let names =
        std::iter::once(format!("{stem}.db")).chain((2..100).map(|count| format!("{stem}-{count}.db")));
    names.map(|name| folder.backups.join(name)).find(|place| !place.exists()).context("no name is free")
}

pub struct Restored {
    /// How many games wait to be let go on.
    pub held: u64,
    /// Where the database that was replaced now lies.
    pub kept: Option<PathBuf>,
}

/// The last step is a rename. Until then the present database is whole, and in its place.
pub async fn restore(folder: Folder<'_>, backup: &Path) -> anyhow::Result<Restored> {
    match files::kind(backup)? {
        Kind::Database { is_whole } => ensure!(is_whole, "it is cut short"),
        Kind::Zip => bail!("it is no backup; if it is the archive of one game, use `adjutant import`"),
        Kind::Folder => bail!("cannot read {}: it is a folder", backup.display()),
        Kind::Other => bail!("it is not a backup of Adjutant"),
    }
    let mut source = connections::untouched(backup).await?;
    let version = Version::of(&mut source).await.map_err(name_damage)?;
    ensure!(!version.is_blank(), "it is not a backup of Adjutant");
    let mark: i32 = sqlx::query_scalar("PRAGMA application_id").fetch_one(&mut source).await?;
    ensure!(
        mark != files::ARCHIVE_MARK,
        "it is part of one game's archive; give `adjutant import` the zip, or the folder that this is in"
    );

    let _locks = keep_others_out(folder).await?;
    let database = folder.database();
    let restored = Unfinished::new(&database)?;
    let mut db = copy(source, &restored.path()).await.map_err(name_damage)?;
    schema::migrate(&mut db).await?;
    let held = games::hold(&mut db, None, Utc::now()).await?;
    // These speak of a time that has passed, and belong to no game whose moderator could be asked.
    query("DELETE FROM announcements; UPDATE outbox SET state = 'cancelled' WHERE game_id IS NULL AND state = 'queued'")
        .execute(&mut db)
        .await?;
    let mut kept = None;
    if database.try_exists()? {
        // What is being replaced may be too damaged to read.
        let _ = carry_mail_over(&mut db, &database).await;
        kept = Some(set_aside(folder).await.context("the present database cannot be kept")?);
    }
    db.close().await?;
    // Two programs that opened it at once could not both give it its log.
    connections::writing(&restored.path()).await?.close().await?;
    for ending in ["-wal", "-shm", "-journal"].map(|ending| files::beside(&database, ending)) {
        if ending.try_exists()? {
            fs::remove_file(ending)?;
        }
    }
    files::give_to_owner_of(folder.data, &restored.path());
    restored.finish().await?;
    Ok(Restored { held, kept })
}

pub(super) fn name_damage(why: anyhow::Error) -> anyhow::Error {
    const SQLITE_CORRUPT: u8 = 11;
    const SQLITE_NOTADB: u8 = 26;
    match why.downcast_ref().and_then(super::writer::result_code) {
        Some(SQLITE_CORRUPT | SQLITE_NOTADB) => anyhow::anyhow!("it is damaged or cut short"),
        _ => why,
    }
}

async fn keep_others_out(folder: Folder<'_>) -> anyhow::Result<[Lock; 2]> {
    let serving = folder.lock_for_serving()?.with_context(|| {
        format!("a server is running on the data folder {}; stop it first", folder.data.display())
    })?;
    let began = Instant::now();
    loop {
        if let Some(alone) = folder.take_database()? {
            return Ok([serving, alone]);
        }
        ensure!(began.elapsed() < connections::PATIENCE, "another command is using the database; try again");
        tokio::time::sleep(BETWEEN_TRIES).await;
    }
}

/// Mail that has come since the backup is read afresh, since a mail server that pipes it keeps no copy.
async fn carry_mail_over(db: &mut Db, present: &Path) -> anyhow::Result<()> {
    query("ATTACH ? AS present")
        .bind(std::path::absolute(present)?.to_string_lossy())
        .execute(&mut *db)
        .await?;
    let carried = query(
        "INSERT OR IGNORE INTO main.reply_tokens SELECT * FROM present.reply_tokens
         WHERE mail_id IN (SELECT id FROM main.outbox);
         INSERT OR IGNORE INTO main.inbound (id, raw_hash, arrived_at, too_large, state, raw)
         SELECT id, raw_hash, arrived_at, too_large, 'new', raw FROM present.inbound ORDER BY number",
    )
    .execute(&mut *db)
    .await;
    query("DETACH present").execute(db).await?;
    Ok(carried.map(drop)?)
}

/// Copies the present database byte for byte, since it may be damaged, or newer than this program.
async fn set_aside(folder: Folder<'_>) -> anyhow::Result<PathBuf> {
    let (database, kept) = (folder.database(), place_for(folder, "before-restore")?);
    // This empties the log of a server that was killed, so that removing the log loses nothing.
    if let Ok(mut db) = connections::writing(&database).await {
        let is_blocked = query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut db).await;
        db.close().await?;
        ensure!(!is_blocked.unwrap_or(false), "another program has it open");
    }
    for ending in ["-wal", ""] {
        let file = files::beside(&database, ending);
        if file.try_exists()? {
            let copy = Unfinished::new(&files::beside(&kept, ending))?;
            fs::copy(file, copy.path())?;
            files::give_to_owner_of(folder.data, &copy.path());
            copy.finish().await?;
        }
    }
    Ok(kept)
}
