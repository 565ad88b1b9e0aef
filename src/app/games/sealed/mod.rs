//! Sealed games. Nobody moderates one, so nothing that needs a moderator opens to anybody,
//! and what its host may do is done before all the players.

mod alone;
pub mod ending;
pub mod hosting;
pub(super) mod weak_seal;

use std::sync::Arc;

use super::Games;
use crate::app::base::Shared;

pub struct SealedGames {
    pub(in crate::app) shared: Arc<Shared>,
    pub(in crate::app) games: Arc<Games>,
}
