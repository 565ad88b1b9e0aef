//! What a moderator does, and the schedule in his place.

pub(super) mod amendments;
pub(super) mod drafts;
pub(super) mod maps;
pub(super) mod message_file;
pub(super) mod notes;
pub(super) mod observers;
pub(super) mod overview;
mod preview;
mod rulings;
mod seat_marks;
pub(super) mod shelved_entries;
pub(super) mod sightings;
pub(super) mod turns;

use std::sync::Arc;

use drafts::Drafts;

use crate::app::{base::Shared, games::seats::Seats, play::Play};

pub struct Moderation {
    pub(super) shared: Arc<Shared>,
    pub(super) drafts: Arc<Drafts>,
    pub(super) seats: Arc<Seats>,
    pub(super) play: Arc<Play>,
}
