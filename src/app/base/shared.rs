//! What every use case works with.

use std::sync::Arc;

use tokio::sync::{Mutex, Notify};

use super::{Result, clock::Clock, post::Post};
use crate::{
    jobs::PerGame,
    settings::Settings,
    store::{Folder, Store, Time, Tx},
};

pub struct Shared {
    pub settings: Arc<Settings>,
    pub store: Store,
    pub post: Post,
    /// Wakes the outbox worker.
    pub mail_queued: Notify,
    clock: Clock,
    pub(super) changing: PerGame<Mutex<()>>,
}

pub fn data_folder(settings: &Settings) -> Folder<'_> {
    Folder { data: &settings.data_dir, backups: &settings.backup_dir }
}

impl Shared {
    pub async fn open(settings: Settings, clock: Clock) -> anyhow::Result<Self> {
        Ok(Self {
            store: Store::open(data_folder(&settings)).await?,
            post: Post::new(clock.clone(), settings.takes_replies),
            settings: settings.into(),
            mail_queued: Notify::new(),
            clock,
            changing: PerGame::default(),
        })
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// Mail leaves only after the work that wrote it is safely stored.
    pub async fn commit(&self, tx: Tx) -> Result<()> {
        tx.commit().await?;
        self.mail_queued.notify_one();
        Ok(())
    }
}
