//! A game's map, and the picture under it.

mod edits;
mod picture;

use std::sync::Arc;

use crate::app::base::Shared;

pub struct Maps {
    pub(in crate::app) shared: Arc<Shared>,
}
