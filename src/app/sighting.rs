//! The moderator's quick report of the enemy from a non-player force.

use super::{App, Caller, Error, Result, Written};
use crate::game::{
    clock::Turn,
    dispatch::{Kind, sighting::Sighting, writing::Writing},
    ids::ForceId,
};

pub struct Sighted {
    pub turn: Turn,
    pub by: ForceId,
    pub enemy: Option<ForceId>,
    /// By default the nearest player of the side.
    pub to: Option<ForceId>,
    /// Added to what is said of the enemy.
    pub text: String,
}

impl App {
    /// It goes by a free courier, who is rolled like any other.
    pub async fn report_sighting(
        &self,
        caller: &Caller,
        game: &str,
        sighted: Sighted,
    ) -> Result<Vec<Written>> {
        let table = self.table(caller, game).await?;
        let forces = &table.world().forces;
        let observer =
            forces.get(&sighted.by).ok_or_else(|| Error::invalid("Choose the force that reports."))?;
        let enemy =
            sighted.enemy.as_ref().map(|id| forces.get(id).filter(|enemy| enemy.side != observer.side));
        let enemy = enemy
            .map(|enemy| enemy.ok_or_else(|| Error::invalid("What is seen must be a force of another side.")))
            .transpose()?;
        let nearest =
            forces.nearest(observer, |force| force.side == observer.side && table.seat(&force.id).is_some());
        let to = sighted.to.or(nearest.map(|player| player.id.clone()));

        let sees = enemy.map(|enemy| Sighting::of(enemy, table.heading.now));
        let seen = sees
            .as_ref()
            .zip(enemy)
            .map(|(sees, enemy)| sees.in_words(enemy, observer, &table.start.battle.map));
        let writing = Writing {
            turn: sighted.turn,
            from: sighted.by,
            to: to.ok_or_else(|| Error::invalid("That side has no player to report to."))?,
            kind: Kind::Message,
            text: format!("{} {}", seen.unwrap_or_default(), sighted.text),
            sighting: true,
            sees,
            ..Writing::default()
        };
        self.write(caller, game, &[writing], true, None).await
    }
}
