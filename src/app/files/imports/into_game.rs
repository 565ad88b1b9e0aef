//! Files for a game that exists: a roster, a map, or the turn's positions.

use super::{
    plan::{ImportPlan, Purpose},
    require_some, waiting,
};
use crate::{
    app::{
        base::{Caller, Error, Result, lifecycle::checks::MeantFor},
        files::Files,
        games::seats::life::Seating,
        moderate::overview::Overview,
        story::amendments::save_amended,
    },
    scenario::{Choices, File},
    store::uploads,
};

impl Files {
    /// Refuses faulty files at once, and returns the id under which sound ones wait.
    pub async fn upload_into(
        &self,
        caller: &Caller,
        game: &str,
        files: Vec<File>,
        purpose: Purpose,
    ) -> Result<String> {
        let overview = self.moderation.overview(caller, game).await?;
        require_some(&files)?;
        ImportPlan::of(&overview, files.clone(), purpose, Choices::default()).await?;
        self.keep_upload(caller, &files).await
    }

    pub async fn plan(
        &self,
        caller: &Caller,
        game: &str,
        upload: &str,
        purpose: Purpose,
        choices: Choices,
    ) -> Result<(Overview, ImportPlan)> {
        let overview = self.moderation.overview(caller, game).await?;
        let files = waiting(&mut *self.shared.store.read().await?, caller, upload).await?;
        let plan = ImportPlan::of(&overview, files, purpose, choices).await?;
        Ok((overview, plan))
    }

    /// Does all of a plan or none, and only if it is still the one that was shown.
    pub async fn accept(
        &self,
        caller: &Caller,
        game: &str,
        upload: &str,
        accepted: Acceptance<'_>,
    ) -> Result<ImportPlan> {
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let mut overview = self.moderation.load_overview(&mut snapshot, &game).await?;
            let files = waiting(&mut snapshot, caller, upload).await?;
            let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
            let reason = format!("From {}", names.join(", "));
            let plan = ImportPlan::of(&overview, files, accepted.purpose, accepted.choices.clone()).await?;
            game.require_moment(accepted.meant)?;
            if plan.fingerprint() != accepted.fingerprint {
                return Err(Error::conflict(
                    "The field has changed since you read this. Look it over again, and then accept.",
                ));
            }
            let is_amended = plan.has_new_map || plan.battle.sides != overview.start.battle.sides;
            let replaced =
                is_amended.then(|| std::mem::replace(&mut overview.start.battle, plan.battle.clone().into()));
            let checked = self
                .moderation
                .check_rulings(&mut snapshot, &game, &overview, accepted.meant, plan.rulings(), &reason)
                .await?;

            let Some(mut tx) = change.write(snapshot).await? else { continue };
            if let Some(old) = &replaced {
                save_amended(&mut tx, &game, old, &plan.battle).await?;
            }
            checked.store(&mut tx, &game).await?;
            for (force, email) in &plan.players {
                self.seats.change_one(&mut tx, &game, force, Seating::Player(Some(email.clone()))).await?;
            }
            uploads::remove(&mut tx, upload).await?;
            self.shared.commit(tx).await?;
            return Ok(plan);
        }
    }
}

/// What the moderator was looking at when he accepted.
pub struct Acceptance<'a> {
    pub meant: MeantFor,
    pub purpose: Purpose,
    pub choices: Choices,
    pub fingerprint: &'a str,
}
