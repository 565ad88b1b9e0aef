//! The data folder, and the locks by which the programs that use it keep out of each other's way.
//! The system drops a lock with its holder, so a crash leaves none behind.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};

pub const DATABASE: &str = "adjutant.db";
pub(super) const BETWEEN_TRIES: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub data: &'a Path,
    pub backups: &'a Path,
}

/// Held until it is dropped.
pub struct Lock {
    _file: File,
}

impl Folder<'_> {
    pub fn database(self) -> PathBuf {
        self.data.join(DATABASE)
    }

    /// For commands that would otherwise make an empty database, and copy that.
    pub fn require_database(self) -> anyhow::Result<()> {
        ensure!(
            self.database().try_exists()?,
            "there is no database in {}; give this command the server's settings, or set ADJUTANT_DATA_DIR",
            self.data.display()
        );
        Ok(())
    }

    /// Keeps every other server out. None if one is running.
    pub fn lock_for_serving(self) -> anyhow::Result<Option<Lock>> {
        self.lock("server.lock", File::try_lock)
    }

    /// Any number of programs may read and write together. None while one has the database to itself.
    pub(super) fn share_database(self) -> anyhow::Result<Option<Lock>> {
        self.lock("database.lock", File::try_lock_shared)
    }

    /// For changing its schema, or replacing it. None while any other program has it open.
    pub(super) fn take_database(self) -> anyhow::Result<Option<Lock>> {
        self.lock("database.lock", File::try_lock)
    }

    fn lock(self, name: &str, take: fn(&File) -> Result<(), TryLockError>) -> anyhow::Result<Option<Lock>> {
        fs::create_dir_all(self.data)
            .with_context(|| format!("cannot make the data folder {}", self.data.display()))?;
        let path = self.data.join(name);
        let cannot_lock = || format!("cannot lock {}", path.display());
        // A command that root ran may have made the file, and reading it is enough.
        let file = File::options().append(true).create(true).open(&path);
        let file = file.or_else(|why| File::open(&path).map_err(|_| why)).with_context(cannot_lock)?;
        match take(&file) {
            Ok(()) => Ok(Some(Lock { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(why)) => Err(why).with_context(cannot_lock),
        }
    }
}
