//! Rulings that touch several forces at once.

use super::{App, Caller, Error, Meant, Result, table::table};
use crate::game::{forces::Deed, ids::ForceId, ruling::Ruling};

impl App {
    /// Returns how many forces were changed.
    pub async fn command(
        &self,
        caller: &Caller,
        game: &str,
        meant: Meant,
        force: &ForceId,
        deed: Deed,
        reason: &str,
    ) -> Result<usize> {
        let mut tx = self.store.write().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let table = table(&mut tx, &game).await?;
        let force = table.world().forces.get(force).ok_or_else(|| Error::invalid("Choose a force."))?;

        let forces =
            deed.changes(force, table.world(), &table.played(), &table.start.battle.rules, game.turn);
        let count = forces.len();
        self.log_rulings(&mut tx, &game, &table, meant, vec![Ruling::Change { forces }], reason).await?;
        tx.commit().await?;
        Ok(count)
    }
}
