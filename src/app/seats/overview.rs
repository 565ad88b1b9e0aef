//! What a moderator should know of the seats before he changes one.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::ids::ForceId;

use super::{Papers, warnings};
use crate::{
    app::{App, Caller, Result},
    store::seats,
};

pub struct Overview {
    /// The forces that have a player, or have had one since the start.
    pub ever_seated: BTreeSet<ForceId>,
    pub papers: BTreeMap<ForceId, Papers>,
    pub warnings: Vec<String>,
}

impl App {
    pub async fn seats_overview(&self, caller: &Caller, game: &str) -> Result<Overview> {
        let mut tx = self.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        Ok(Overview {
            ever_seated: seats::ever(&mut tx, &game.id).await?.into_iter().map(|seat| seat.force).collect(),
            papers: Papers::of_game(&mut tx, &game).await?,
            warnings: warnings::facts(warnings::of_game(&mut tx, caller, &game).await?),
        })
    }
}
