//! What is done to a data folder from the command line, with no server open on it.

use std::path::Path;

use anyhow::Context;

use crate::{
    app::base::shared::data_folder,
    settings::Settings,
    store::{
        Lock,
        backups::{self, Restored},
    },
};

pub fn has_database(settings: &Settings) -> bool {
    data_folder(settings).require_database().is_ok()
}

/// Two servers on one database would each send its mail.
pub fn claim_data_folder(settings: &Settings) -> anyhow::Result<Lock> {
    data_folder(settings).lock_for_serving()?.with_context(|| {
        format!(
            "another server is already running on the data folder {}, or it is being restored",
            settings.data_dir.display()
        )
    })
}

/// Changes nothing in the database, so it also serves before an upgrade.
pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    let folder = data_folder(settings);
    folder.require_database()?;
    backups::write(&folder.database(), file).await
}

pub async fn restore(settings: &Settings, file: &Path) -> anyhow::Result<Restored> {
    backups::restore(data_folder(settings), file)
        .await
        .with_context(|| format!("nothing was restored from {}", file.display()))
}
