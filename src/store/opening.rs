//! Opening the database, and bringing its schema up to date.

use std::{path::Path, time::Duration};

use anyhow::Context;
use sqlx::{
    ConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Store, Writer};

impl Store {
    pub async fn open(folder: &Path) -> anyhow::Result<Self> {
        tokio::fs::create_dir_all(folder)
            .await
            .with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        let file = folder.join("adjutant.db");
        let options = SqliteConnectOptions::new()
            .filename(&file)
            .busy_timeout(Duration::from_secs(10))
            .disable_statement_logging();
        let writing = options
            .clone()
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full);
        let cannot_open = || format!("cannot open the database {}", file.display());
        let mut writer = writing.connect().await.with_context(cannot_open)?;
        sqlx::migrate!().run(&mut writer).await.with_context(cannot_open)?;
        let readers = SqlitePoolOptions::new()
            .max_connections(4)
            .test_before_acquire(false)
            .connect_lazy_with(options.read_only(true));
        Ok(Self { writer: Writer::new(writer), readers })
    }
}
