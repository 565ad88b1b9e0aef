//! What a rewind takes out of play is kept, and offered back to whoever wrote it.

use adjutant_rules::model::clock::Turn;

use super::Moderation;
use crate::{
    app::base::{
        Caller, Error, Result, compute,
        lifecycle::checks::{At, MeantFor},
    },
    report::wording::Worded,
    store::{games, notes, notes::Addressed, rulings, rulings::Logged},
};

/// The moderator's entries for abandoned turns, oldest first.
pub struct ShelvedEntries {
    pub rulings: Vec<Logged>,
    pub notes: Vec<Addressed>,
}

impl ShelvedEntries {
    /// The turns that have anything on it.
    pub fn turns(&self) -> Vec<Turn> {
        let all =
            self.rulings.iter().map(|logged| logged.turn).chain(self.notes.iter().map(|note| note.turn));
        all.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    fn only(mut self, ids: &[String]) -> Result<Self> {
        self.rulings.retain(|logged| ids.contains(&logged.id));
        self.notes.retain(|note| ids.contains(&note.id));
        if self.count() == 0 {
            return Err(Error::conflict("That is no longer on the shelf."));
        }
        Ok(self)
    }

    fn count(&self) -> usize {
        self.rulings.len() + self.notes.len()
    }
}

impl Moderation {
    pub async fn shelved_entries(&self, caller: &Caller, game: &str) -> Result<ShelvedEntries> {
        let mut tx = self.shared.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(ShelvedEntries {
            rulings: rulings::shelved(&mut tx, game).await?,
            notes: notes::shelved(&mut tx, game).await?,
        })
    }

    /// Each entry goes back to its own turn, or to the present one if that has been published without it.
    /// Returns how many there were.
    pub async fn put_back(&self, caller: &Caller, game: &str, turn: Turn, ids: &[String]) -> Result<usize> {
        let chosen = self.shelved_entries(caller, game).await?.only(ids)?;
        let count = chosen.count();
        let (missed, in_time): (Vec<_>, Vec<_>) =
            chosen.rulings.into_iter().partition(|logged| logged.turn < turn);
        self.check_on_the_field(caller, game, turn, &in_time).await?;
        if !missed.is_empty() {
            let again = missed.iter().map(|logged| logged.ruling.clone()).collect();
            let meant = MeantFor { turn: Some(turn), at: None };
            self.rule(caller, game, meant, again, "Put back after a rewind").await.map_err(
                |why| match why {
                    Error::NotFound => Error::invalid(
                        "That bears on a dispatch that has not been sent again, so it cannot be put back",
                    ),
                    why => why,
                },
            )?;
        }

        let mut tx = self.shared.store.write().await?;
        caller.moderate(&mut tx, game).await?.require_current(turn)?;
        for logged in &missed {
            rulings::take_off_shelf(&mut tx, &logged.id).await?;
        }
        for logged in &in_time {
            rulings::put_back(&mut tx, &logged.id).await?;
        }
        for note in &chosen.notes {
            notes::put_back(&mut tx, &note.id).await?;
        }
        games::revise(&mut tx, game).await?;
        tx.commit().await?;
        Ok(count)
    }

    /// Only the present field can be asked. The action sheet names any other entry that turns out not to fit.
    async fn check_on_the_field(
        &self,
        caller: &Caller,
        game: &str,
        turn: Turn,
        entries: &[Logged],
    ) -> Result<()> {
        let overview = self.overview(caller, game).await?;
        let is_for_now =
            |logged: &&Logged| logged.turn == turn && logged.corrects == (overview.at == At::Start);
        let entries: Vec<Logged> = entries.iter().filter(is_for_now).cloned().collect();
        let enter = move || {
            let mut world = overview.world().clone();
            entries.iter().try_for_each(|logged| world.enter(&logged.ruling, &overview.start.battle.map))
        };
        compute(enter)
            .await?
            .map_err(|why| Error::invalid(format!("That does not fit the field as it is: {}", why.words())))
    }

    /// A ruling stays in the log, as undone. Returns how many entries there were.
    pub async fn throw_away(&self, caller: &Caller, game: &str, ids: &[String]) -> Result<usize> {
        let chosen = self.shelved_entries(caller, game).await?.only(ids)?;
        let mut tx = self.shared.store.write().await?;
        for logged in &chosen.rulings {
            rulings::take_off_shelf(&mut tx, &logged.id).await?;
        }
        for note in &chosen.notes {
            notes::change(&mut tx, game, &note.id, None).await?;
        }
        tx.commit().await?;
        Ok(chosen.count())
    }
}
