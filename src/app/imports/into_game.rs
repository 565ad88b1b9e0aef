//! Files for a game that exists: a roster, a map, or the turn's positions.

use super::{Plan, Purpose, require_some, waiting};
use crate::{
    app::{App, Caller, Error, Meant, Result, Seating, Table, table::table},
    scenario::{Choices, File},
    store::uploads,
};

impl App {
    /// Refuses faulty files at once, and returns the id under which sound ones wait.
    pub async fn bring_into(
        &self,
        caller: &Caller,
        game: &str,
        files: Vec<File>,
        purpose: Purpose,
    ) -> Result<String> {
        let table = self.table(caller, game).await?;
        require_some(&files)?;
        Plan::of(&table, files.clone(), purpose, Choices::default()).await?;
        self.put_by(caller, &files).await
    }

    pub async fn plan(
        &self,
        caller: &Caller,
        game: &str,
        upload: &str,
        purpose: Purpose,
        choices: Choices,
    ) -> Result<(Table, Plan)> {
        let table = self.table(caller, game).await?;
        let files = waiting(&mut *self.store.read().await?, caller, upload).await?;
        let plan = Plan::of(&table, files, purpose, choices).await?;
        Ok((table, plan))
    }

    /// Does all of a plan or none, and only if it is still the one that was shown.
    pub async fn accept(
        &self,
        caller: &Caller,
        game: &str,
        upload: &str,
        accepted: Accepted<'_>,
    ) -> Result<Plan> {
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let mut table = table(&mut snapshot, &game).await?;
            let files = waiting(&mut snapshot, caller, upload).await?;
            let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
            let reason = format!("From {}", names.join(", "));
            let plan = Plan::of(&table, files, accepted.purpose, accepted.choices.clone()).await?;
            game.require_moment(accepted.meant.turn, accepted.meant.at)?;
            if plan.fingerprint() != accepted.fingerprint {
                return Err(Error::conflict(
                    "The field has changed since you read this. Look it over again, and then accept.",
                ));
            }
            let is_amended = plan.has_new_map || plan.battle.sides != table.start.battle.sides;
            if is_amended {
                table.start.battle = plan.battle.clone().into();
            }
            let weighed =
                self.weigh(&mut snapshot, &game, &table, accepted.meant, plan.rulings(), &reason).await?;

            let Some(mut tx) = change.write(snapshot).await? else { continue };
            if is_amended {
                crate::app::story::save_amended(&mut tx, &game, &plan.battle).await?;
            }
            weighed.store(&mut tx, &game).await?;
            for (force, email) in &plan.players {
                self.change_seat(&mut tx, &game, force, Seating::Player(Some(email.clone()))).await?;
            }
            uploads::remove(&mut tx, upload).await?;
            self.commit(tx).await?;
            return Ok(plan);
        }
    }
}

/// What the moderator was looking at when he accepted.
pub struct Accepted<'a> {
    pub meant: Meant,
    pub purpose: Purpose,
    pub choices: Choices,
    pub fingerprint: &'a str,
}
