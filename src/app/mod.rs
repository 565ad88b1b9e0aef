//! One function for each thing a user does: who may, one transaction, what follows.
//! The pages, the API, the workers and the command line all come through here.

mod access;
mod admin;
mod aids;
mod archives;
mod backups;
mod battle;
mod blotter;
mod by_mail;
mod command;
mod deadlines;
mod demo;
mod desk;
mod draft;
mod error;
mod exports;
mod field;
mod file;
mod games;
mod heavy;
mod held;
mod heralds;
mod imports;
mod inbound;
mod kept;
mod legs;
mod mail_pictures;
mod mailbox;
mod mailing;
mod map_edits;
mod map_picture;
mod notes;
mod observers;
mod once;
mod outbox;
mod pace;
mod pictures;
mod post;
mod preview;
mod questions;
mod recall;
mod rewind;
mod rulings;
mod sealed;
mod seats;
mod shelf;
mod sighting;
mod sign_in;
mod steps;
mod story;
mod table;
#[cfg(test)]
pub mod testing;
mod tray;
mod turns;
mod writing;

use std::sync::Arc;

pub use access::Caller;
pub use battle::Amendment;
use chrono::Utc;
pub use desk::Today;
pub use draft::Draft;
pub use error::{Error, Result};
pub use exports::Export;
pub use field::{At, Field};
pub use file::{FileEntry, MessageFile};
pub use games::{Listed, Listing};
use heavy::compute;
pub use heavy::guarded;
pub use imports::{Accepted, Brought, Plan, Purpose};
pub use mailing::with_mail_limit;
pub use observers::{Gallery, Opening};
pub use once::RequestKey;
pub use pace::{Pace, Paced};
pub use pictures::PictureSize;
pub use rewind::{Rewound, Seen};
pub use rulings::Meant;
pub use sealed::{Hosting, Place, PlayedOn};
pub use seats::{ASK_AGAIN, Life, Orders, Overview, Papers, SeatChange, Seating, Terms};
pub use shelf::Shelf;
pub use sighting::{Sighted, Ticked};
pub use sign_in::LinkState;
pub use steps::Wording;
pub use table::Table;
use tokio::sync::{Mutex, Notify};
pub use writing::Written;

pub use crate::store::{
    accounts::{Account, Role},
    games::{Opened, Rewind},
    inbound::{InboundState, Received},
    maps::MapPicture,
    notes::Addressed,
    outbox::{MailState, Posted},
    questions::Question,
    rulings::Logged,
    seats::Seat,
};
use crate::{
    jobs::PerGame,
    mail::{Mailer, mailbox::Connection},
    settings::Settings,
    store::{Store, Time},
};

pub type Clock = Arc<dyn Fn() -> Time + Send + Sync>;

pub struct App {
    pub settings: Settings,
    store: Store,
    mailer: Mailer,
    clock: Clock,
    /// Wakes the outbox worker.
    pub mail_queued: Notify,
    connection: Mutex<Option<Connection>>,
    mailbox_trouble: std::sync::Mutex<Option<String>>,
    backup_trouble: std::sync::Mutex<Option<String>>,
    /// Held while mail is read, so that a player's mails act in the order in which they came.
    reading: Mutex<()>,
    changing: PerGame<Mutex<()>>,
    stories: story::Shelves,
}

impl App {
    pub async fn open(settings: Settings) -> anyhow::Result<Self> {
        Self::with_clock(settings, Arc::new(Utc::now)).await
    }

    async fn with_clock(settings: Settings, clock: Clock) -> anyhow::Result<Self> {
        let store = Store::open(backups::folder(&settings)).await?;
        let mailer = settings.relay.clone().map_or_else(|| Mailer::Files(settings.mail_dir()), Mailer::Smtp);
        Ok(Self {
            settings,
            store,
            mailer,
            clock,
            mail_queued: Notify::new(),
            connection: Mutex::default(),
            mailbox_trouble: Default::default(),
            backup_trouble: Default::default(),
            reading: Mutex::default(),
            changing: PerGame::default(),
            stories: PerGame::default(),
        })
    }

    pub fn now(&self) -> Time {
        (self.clock)()
    }

    pub async fn check_health(&self) -> Result<()> {
        crate::store::accounts::has_admin(&mut *self.store.read().await?).await?;
        Ok(())
    }

    pub async fn fold_log(&self) -> Result<()> {
        Ok(self.store.fold_log().await?)
    }

    pub async fn shut_down(&self) {
        self.store.close().await;
    }

    /// Mail leaves only after the work that wrote it is safely stored.
    async fn commit(&self, tx: crate::store::Tx) -> Result<()> {
        tx.commit().await?;
        self.mail_queued.notify_one();
        Ok(())
    }
}
