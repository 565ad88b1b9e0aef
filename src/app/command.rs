//! Rulings that touch several forces at once.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{forces::Deed, ids::ForceId},
};

use super::{App, Caller, Error, Meant, Result, Table};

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
        let rule = |table: &Table| {
            let force = table.world().forces.get(force).ok_or_else(|| Error::invalid("Choose a force."))?;
            let (battle, turn) = (&table.start.battle, table.heading.now.turn);
            let forces =
                deed.clone().changes(force, table.world(), &table.played(), &battle.rules, &battle.map, turn);
            let count = forces.len();
            Ok((vec![Ruling::Change { forces }], count))
        };
        Ok(self.rule_on_table(caller, game, meant, reason, rule).await?.1)
    }
}
