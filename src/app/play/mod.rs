//! What players and observers read, and what players write.

pub(super) mod desks;
pub(super) mod observers;
mod permissions;
pub(super) mod pictures;
mod questions;
pub(super) mod read_back;
pub(super) mod submission;
mod writing;

use std::sync::Arc;

use pictures::SmallPictures;

use crate::app::base::Shared;

pub struct Play {
    shared: Arc<Shared>,
    small_pictures: Arc<SmallPictures>,
}

impl Play {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, small_pictures: Arc::default() }
    }
}
