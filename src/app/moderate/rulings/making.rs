//! Making rulings, and reading their log.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        clock::Turn,
        forces::{Changes, Fields},
        ids::ForceId,
    },
};

use crate::{
    app::{
        base::{Caller, Error, Result, lifecycle::checks::MeantFor},
        games::seats::life::Seating,
        moderate::{Moderation, overview::Overview},
    },
    store::rulings::{self, Logged},
};

impl Moderation {
    /// Makes all of the rulings or none, and returns their ids.
    pub async fn rule(
        &self,
        caller: &Caller,
        game: &str,
        meant: MeantFor,
        made: Vec<Ruling>,
        reason: &str,
    ) -> Result<Vec<String>> {
        let rule = |_: &Overview| Ok((made.clone(), ()));
        Ok(self.rule_from_overview(caller, game, meant, reason, rule).await?.0)
    }

    /// The same for rulings that follow from the game as it lies. `rule` also gives what he is to be told.
    pub(super) async fn rule_from_overview<T: Send>(
        &self,
        caller: &Caller,
        game: &str,
        meant: MeantFor,
        reason: &str,
        rule: impl Fn(&Overview) -> Result<(Vec<Ruling>, T)> + Send,
    ) -> Result<(Vec<String>, T)> {
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let overview = self.load_overview(&mut snapshot, &game).await?;
            let (made, told) = rule(&overview)?;
            let checked = self.check_rulings(&mut snapshot, &game, &overview, meant, made, reason).await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            checked.store(&mut tx, &game).await?;
            tx.commit().await?;
            return Ok((checked.ids(), told));
        }
    }

    /// Changes any fields of one force; `player` seats or unseats.
    pub async fn change_force(
        &self,
        caller: &Caller,
        game: &str,
        meant: MeantFor,
        force: &ForceId,
        mut fields: Fields,
    ) -> Result<()> {
        let player = fields.remove("player").map(serde_json::from_value::<Option<String>>).transpose();
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let overview = self.load_overview(&mut snapshot, &game).await?;
            let changed = overview.world().forces.get(force).ok_or(Error::NotFound)?;
            let forces =
                Changes::from([(force.clone(), changed.read_change(&fields).map_err(Error::invalid)?)]);
            let made = if fields.is_empty() { Vec::new() } else { vec![Ruling::Change { forces }] };
            let checked = self.check_rulings(&mut snapshot, &game, &overview, meant, made, "").await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            checked.store(&mut tx, &game).await?;
            let player =
                player.map_err(|_| Error::invalid("The player must be an email address, or null."))?;
            if let Some(email) = player {
                self.seats.change_one(&mut tx, &game, force, Seating::Player(email)).await?;
            }
            return self.shared.commit(tx).await;
        }
    }

    /// The rulings of one turn, or of the whole game.
    pub async fn rulings(&self, caller: &Caller, game: &str, turn: Option<Turn>) -> Result<Vec<Logged>> {
        let mut tx = self.shared.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(rulings::log(&mut tx, game, turn).await?)
    }
}
