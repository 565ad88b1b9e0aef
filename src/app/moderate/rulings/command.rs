//! Rulings that touch several forces at once.

use adjutant_rules::{log::ruling::Ruling, model::ids::ForceId, state::force_edit::ForceEdit};

use crate::{
    app::{
        base::{Caller, Error, Result, lifecycle::checks::MeantFor},
        moderate::{Moderation, overview::Overview},
    },
    report::wording::clerk::Titles,
};

impl Moderation {
    /// Returns how many forces were changed.
    pub async fn command(
        &self,
        caller: &Caller,
        game: &str,
        meant: MeantFor,
        force: &ForceId,
        edit: ForceEdit,
        reason: &str,
    ) -> Result<usize> {
        let rule = |overview: &Overview| {
            let force =
                overview.world().forces.get(force).ok_or_else(|| Error::invalid("Choose a force."))?;
            let (battle, turn) = (&overview.start.battle, overview.heading.now.turn);
            let forces = edit.clone().changes(
                force,
                overview.world(),
                &overview.played(),
                (&battle.rules, &battle.map),
                turn,
                &Titles,
            );
            let count = forces.len();
            Ok((vec![Ruling::Change { forces }], count))
        };
        Ok(self.rule_from_overview(caller, game, meant, reason, rule).await?.1)
    }
}
