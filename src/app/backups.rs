//! Copies of the whole server: by command, and one a day by itself.

use std::{fs, path::Path, sync::PoisonError};

use anyhow::Context;
use chrono::NaiveDate;

use super::{App, Caller};
use crate::{
    settings::Settings,
    store::{
        Folder, Lock,
        backups::{self, Restored},
        games,
    },
};

const DAILY: &str = "daily-%Y-%m-%d.db";

pub(super) fn folder(settings: &Settings) -> Folder<'_> {
    Folder { data: &settings.data_dir, backups: &settings.backup_dir }
}

impl App {
    pub fn has_database(settings: &Settings) -> bool {
        folder(settings).require_database().is_ok()
    }

    /// Two servers on one database would each send its mail.
    pub fn claim_data_folder(settings: &Settings) -> anyhow::Result<Lock> {
        folder(settings).lock_for_serving()?.with_context(|| {
            format!(
                "another server is already running on the data folder {}, or it is being restored",
                settings.data_dir.display()
            )
        })
    }

    /// Changes nothing in the database, so it also serves before an upgrade.
    pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
        let folder = folder(settings);
        folder.require_database()?;
        backups::write(&folder.database(), file).await
    }

    pub async fn restore(settings: &Settings, file: &Path) -> anyhow::Result<Restored> {
        backups::restore(folder(settings), file)
            .await
            .with_context(|| format!("nothing was restored from {}", file.display()))
    }

    /// Makes today's backup unless it is there, and only then removes the oldest.
    pub async fn back_up_daily(&self) -> anyhow::Result<()> {
        let made = self.make_daily_backup().await;
        *self.backup_trouble.lock().unwrap_or_else(PoisonError::into_inner) =
            made.as_ref().err().map(|why| format!("{why:#}"));
        made
    }

    /// Why the last try failed, if it did, for an administrator.
    pub fn backup_trouble(&self, caller: &Caller) -> Option<String> {
        self.backup_trouble
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
            .filter(|_| caller.is_admin())
    }

    async fn make_daily_backup(&self) -> anyhow::Result<()> {
        let (folder, kept) = (folder(&self.settings), self.settings.backups_kept);
        let today = folder.backups.join(self.now().format(DAILY).to_string());
        // A server that has lost its database must not replace its backups with empty ones.
        if kept == 0 || today.exists() || games::first_made(&mut *self.store.read().await?).await?.is_none() {
            return Ok(());
        }
        backups::make_folder(folder)?;
        backups::write(&folder.database(), &today).await?;
        tracing::info!("the day's backup is in {}", today.display());

        let mut earlier = Vec::new();
        for entry in fs::read_dir(folder.backups)? {
            let entry = entry?;
            let day = NaiveDate::parse_from_str(&entry.file_name().to_string_lossy(), DAILY);
            earlier.extend(day.ok().map(|day| (day, entry.path())).filter(|(_, path)| *path != today));
        }
        earlier.sort();
        for (_, path) in earlier.iter().rev().skip(usize::from(kept) - 1) {
            fs::remove_file(path)
                .with_context(|| format!("cannot remove the old backup {}", path.display()))?;
        }
        Ok(())
    }
}
