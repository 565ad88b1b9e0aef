//! Backups and archives as files: telling them apart, and writing one whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use tempfile::TempDir;

const UNFINISHED: &str = ".adjutant-unfinished-";
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// In the header of an archive's database, which would otherwise pass for a backup.
pub const ARCHIVE_MARK: i32 = i32::from_be_bytes(*b"Adjg");

pub enum Kind {
    Database { is_whole: bool },
    Zip,
    Folder,
    Other,
}

pub fn kind(path: &Path) -> anyhow::Result<Kind> {
    if path.is_dir() {
        return Ok(Kind::Folder);
    }
    let mut head = Vec::new();
    let length = File::open(path)
        .and_then(|file| file.take(18).read_to_end(&mut head))
        .and_then(|_| fs::metadata(path))
        .with_context(|| format!("cannot read {}", path.display()))?
        .len();
    Ok(match head.strip_prefix(b"SQLite format 3\0") {
        // SQLite notices missing pages, but reads zeros for the missing end of one.
        Some(&[high, low]) => {
            let page = u64::from(u32::from_be_bytes([0, low, high, 0]));
            Kind::Database { is_whole: length.is_multiple_of(page) }
        }
        None if head.starts_with(b"PK") => Kind::Zip,
        _ => Kind::Other,
    })
}

/// A slip between `backup` and `restore` must not cost somebody his only copy.
pub fn require_new(path: &Path) -> anyhow::Result<()> {
    ensure!(
        fs::symlink_metadata(path).ok().is_none_or(|found| found.is_file() && found.len() == 0),
        "{} already exists, and was left as it is; choose another name, or remove it first",
        path.display()
    );
    Ok(())
}

/// The write-ahead log of a database, or another of the files that SQLite keeps beside it.
pub fn beside(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// A file that is made out of sight, and vanishes unless it is finished.
pub struct Unfinished {
    scratch: TempDir,
    folder: PathBuf,
    place: PathBuf,
}

impl Unfinished {
    pub fn new(place: &Path) -> anyhow::Result<Self> {
        let place = std::path::absolute(place)?;
        let folder = place.parent().context("that is not the name of a file")?.to_owned();
        clear_abandoned(&folder);
        let scratch = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .tempdir_in(&folder)
            .map_err(|why| match why.kind() {
                io::ErrorKind::NotFound => io::Error::other("there is no such folder"),
                kind => kind.into(),
            })
            .with_context(|| format!("cannot write in the folder {}", folder.display()))?;
        make_private(scratch.path(), 0o700);
        Ok(Self { scratch, folder, place })
    }

    pub fn path(&self) -> PathBuf {
        self.scratch("file")
    }

    /// For something that is needed only on the way.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// When this returns, the file is in its place and on the disk.
    pub async fn finish(self) -> anyhow::Result<()> {
        let path = self.path();
        make_private(&path, 0o600);
        tokio::fs::File::options().write(true).open(&path).await?.sync_all().await?;
        tokio::fs::rename(path, &self.place).await?;
        // Not every system can sync a folder.
        if let Ok(folder) = tokio::fs::File::open(&self.folder).await {
            let _ = folder.sync_all().await;
        }
        Ok(())
    }
}

/// What a program that was killed has left behind.
fn clear_abandoned(folder: &Path) {
    let age = |entry: fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) && age(entry) > Some(ABANDONED_AFTER) {
            let _ = fs::remove_dir_all(path);
        }
    }
}

/// Some disks, such as a memory stick, have no permissions.
fn make_private(path: &Path, mode: u32) {
    #[cfg(unix)]
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode));
    #[cfg(not(unix))]
    let _ = (path, mode);
}

/// What root makes in the server's folder must still be the server's. Nobody else can give a file away.
pub fn give_to_owner_of(folder: &Path, path: &Path) {
    #[cfg(unix)]
    if let Ok(owner) = fs::metadata(folder) {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = chown(path, Some(owner.uid()), Some(owner.gid()));
    }
    #[cfg(not(unix))]
    let _ = (folder, path);
}
