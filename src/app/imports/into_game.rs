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
        // Reading is slow, so it is done outside the write lock.
        let read_on = self.table(caller, game).await?;
        let files = waiting(&mut *self.store.read().await?, caller, upload).await?;
        let reason =
            format!("From {}", files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", "));
        let plan = Plan::of(&read_on, files, accepted.purpose, accepted.choices).await?;

        let mut tx = self.store.write().await?;
        let game = caller.moderate(&mut tx, game).await?;
        game.require_moment(accepted.meant.turn, accepted.meant.at)?;
        let mut table = table(&mut tx, &game).await?;
        let is_as_read = table.world() == read_on.world() && table.start.battle == read_on.start.battle;
        if !is_as_read || plan.fingerprint() != accepted.fingerprint {
            return Err(Error::conflict(
                "The field has changed since you read this. Look it over again, and then accept.",
            ));
        }
        if plan.has_new_map || plan.battle.sides != table.start.battle.sides {
            crate::app::story::save_amended(&mut tx, &game, &plan.battle).await?;
            table.start.battle = plan.battle.clone().into();
        }
        self.log_rulings(&mut tx, &game, &table, accepted.meant, plan.rulings(), &reason).await?;
        for (force, email) in &plan.players {
            self.change_seat(&mut tx, &game, force, Seating::Player(Some(email.clone()))).await?;
        }
        uploads::remove(&mut tx, upload).await?;
        self.commit(tx).await?;
        Ok(plan)
    }
}

/// What the moderator was looking at when he accepted.
pub struct Accepted<'a> {
    pub meant: Meant,
    pub purpose: Purpose,
    pub choices: Choices,
    pub fingerprint: &'a str,
}
