//! The copy of the whole server that is made each day.

use std::{fs, sync::Arc};

use anyhow::Context;
use chrono::NaiveDate;

use crate::{
    app::base::{Caller, Shared, shared::data_folder, trouble::Trouble},
    store::{backups, games},
};

pub struct Backups {
    shared: Arc<Shared>,
    trouble: Trouble,
}

const DAILY: &str = "daily-%Y-%m-%d.db";

impl Backups {
    pub(in crate::app) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, trouble: Trouble::default() }
    }

    /// Makes today's backup unless it is there, and only then removes the oldest.
    pub async fn make_daily(&self) -> anyhow::Result<()> {
        let made = self.make_daily_backup().await;
        self.trouble.note(&made);
        made
    }

    /// Why the last try failed, if it did, for an administrator.
    pub fn trouble(&self, caller: &Caller) -> Option<String> {
        self.trouble.get().filter(|_| caller.is_admin())
    }

    async fn make_daily_backup(&self) -> anyhow::Result<()> {
        let (folder, kept) = (data_folder(&self.shared.settings), self.shared.settings.backups_kept);
        let today = folder.backups.join(self.shared.now().format(DAILY).to_string());
        // A server that has lost its database must not replace its backups with empty ones.
        if kept == 0
            || today.exists()
            || games::first_made(&mut *self.shared.store.read().await?).await?.is_none()
        {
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
