//! What a rewind takes out of play is kept, and offered back to whoever wrote it.

use adjutant_rules::{
    model::{clock::Turn, ids::ForceId},
    state::{
        dispatch::{Dispatch, Origin, route::Stop},
        knowledge::View,
    },
};

use super::{Addressed, App, At, Caller, Error, Field, Logged, Meant, Result, compute};
use crate::{
    secret,
    store::{Db, games, notes, rulings},
};

/// The moderator's entries for abandoned turns, oldest first.
pub struct Shelf {
    pub rulings: Vec<Logged>,
    pub notes: Vec<Addressed>,
}

impl Shelf {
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

impl App {
    pub async fn shelf(&self, caller: &Caller, game: &str) -> Result<Shelf> {
        let mut tx = self.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(Shelf {
            rulings: rulings::shelved(&mut tx, game).await?,
            notes: notes::shelved(&mut tx, game).await?,
        })
    }

    /// Each entry goes back to its own turn, or to the present one if that has been published without it.
    /// Returns how many there were.
    pub async fn put_back(&self, caller: &Caller, game: &str, turn: Turn, ids: &[String]) -> Result<usize> {
        let chosen = self.shelf(caller, game).await?.only(ids)?;
        let count = chosen.count();
        let (missed, in_time): (Vec<_>, Vec<_>) =
            chosen.rulings.into_iter().partition(|logged| logged.turn < turn);
        self.check_on_the_field(caller, game, turn, &in_time).await?;
        if !missed.is_empty() {
            let again = missed.iter().map(|logged| logged.ruling.clone()).collect();
            let meant = Meant { turn: Some(turn), at: None };
            self.rule(caller, game, meant, again, "Put back after a rewind").await.map_err(
                |why| match why {
                    Error::NotFound => Error::invalid(
                        "That bears on a dispatch that has not been sent again, so it cannot be put back",
                    ),
                    why => why,
                },
            )?;
        }

        let mut tx = self.write_in(game).await?;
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
        let table = self.table(caller, game).await?;
        let is_for_now = |logged: &&Logged| logged.turn == turn && logged.corrects == (table.at == At::Start);
        let entries: Vec<Logged> = entries.iter().filter(is_for_now).cloned().collect();
        let enter = move || {
            let mut world = table.world().clone();
            entries.iter().try_for_each(|logged| world.enter(&logged.ruling, &table.start.battle.map))
        };
        compute(enter)
            .await?
            .map_err(|why| Error::invalid(format!("That does not fit the field as it is: {why}")))
    }

    /// A ruling stays in the log, as undone. Returns how many entries there were.
    pub async fn throw_away(&self, caller: &Caller, game: &str, ids: &[String]) -> Result<usize> {
        let chosen = self.shelf(caller, game).await?.only(ids)?;
        let mut tx = self.store.write().await?;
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

/// A route is dropped, but what its rider meant to say is kept like any dispatch.
pub(super) async fn words_on_route(
    db: &mut Db,
    game: &str,
    turn: Turn,
    rider: &ForceId,
    stops: &[Stop],
) -> Result<Vec<Dispatch>> {
    if stops.iter().all(|stop| stop.text.is_none()) {
        return Ok(Vec::new());
    }
    let Field { battle, world } = Field::load(db, game, turn).await?;
    let Some(rider) = world.forces.get(rider) else { return Ok(Vec::new()) };
    let view = View::of(&world, rider, &battle.rules);
    let words = |stop: &Stop| {
        let (to, text) = (view.addressee(stop.force.as_ref()?).ok()?, stop.text.clone()?);
        let (id, kind) = (secret::id().into(), stop.kind.unwrap_or_default());
        Some(Dispatch::free(id, world.now, &view.own, to, kind, text, Origin::Route))
    };
    Ok(stops.iter().filter_map(words).collect())
}
