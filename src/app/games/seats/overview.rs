//! What a moderator should know of the seats before he changes one.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::ids::ForceId;

use super::{Seats, turn_orders::TurnOrders, warnings};
use crate::{
    app::base::{Caller, Result},
    store::seats,
};

pub struct SeatsOverview {
    /// The forces that have a player, or have had one since the start.
    pub ever_seated: BTreeSet<ForceId>,
    pub papers: BTreeMap<ForceId, TurnOrders>,
    pub warnings: Vec<String>,
}

impl Seats {
    pub async fn overview(&self, caller: &Caller, game: &str) -> Result<SeatsOverview> {
        let mut tx = self.shared.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        Ok(SeatsOverview {
            ever_seated: seats::ever(&mut tx, &game.id).await?.into_iter().map(|seat| seat.force).collect(),
            papers: TurnOrders::of_game(&mut tx, &game).await?,
            warnings: warnings::facts(warnings::of_game(&mut tx, caller, &game).await?),
        })
    }
}
