//! Choosing what observers see.

use adjutant_rules::model::ids::ForceId;

use super::Moderation;
use crate::{
    app::base::{Caller, Error, Result},
    store::games,
};

/// A change to what observers see. The rest stays as it is.
pub struct Opening {
    pub open: Vec<ForceId>,
    pub close: Vec<ForceId>,
    pub true_map: Option<bool>,
}

impl Moderation {
    /// Says whether anything has changed.
    pub async fn open_to_observers(&self, caller: &Caller, game: &str, opening: Opening) -> Result<bool> {
        let (mut tx, visit, field) = self.shared.write_on_field(caller, game).await?;
        visit.moderated()?;
        if let Some(force) = opening.open.iter().find(|force| field.force(force).is_err()) {
            return Err(Error::invalid(format!("there is no force \"{force}\" in this turn")));
        }
        let before = games::opened(&mut tx, game).await?;
        let mut opened = before.clone();
        opened.desks.retain(|force| !opening.close.contains(force));
        opened.desks.extend(opening.open.into_iter().filter(|force| !before.desks.contains(force)));
        opened.true_map = opening.true_map.unwrap_or(before.true_map);
        games::save_opened(&mut tx, game, &opened).await?;
        tx.commit().await?;
        Ok((opened.desks, opened.true_map) != (before.desks, before.true_map))
    }
}
