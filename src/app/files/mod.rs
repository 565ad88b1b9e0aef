//! Files into a game and out of it, and copies of the whole server.

pub(super) mod archives;
pub(super) mod backups;
pub(super) mod data_folder;
pub(super) mod exports;
pub(super) mod imports;

use std::sync::Arc;

use crate::app::{base::Shared, games::seats::Seats, moderate::Moderation};

pub struct Files {
    pub(super) shared: Arc<Shared>,
    pub(super) moderation: Arc<Moderation>,
    pub(super) seats: Arc<Seats>,
}
