//! Observers see only what a moderator opens to them.

use std::sync::Arc;

use super::{App, Caller, Field, Opened, Result};
use crate::{
    game::{clock::Turn, ids::ForceId, map::Map},
    report::{Heading, Note, Reader, chart::Chart},
    store::{games, notes},
};

pub struct Gallery {
    pub heading: Heading,
    /// The desks that he may read, each with its officer's name.
    pub desks: Vec<(ForceId, String)>,
    pub true_map: Option<(Arc<Map>, Chart)>,
    /// Newest turn first.
    pub notes: Vec<(Turn, Note)>,
}

impl App {
    pub async fn open_to_observers(&self, caller: &Caller, game: &str, opened: &Opened) -> Result<()> {
        let mut tx = self.store.write().await?;
        caller.moderate(&mut tx, game).await?;
        games::save_opened(&mut tx, game, opened).await?;
        Ok(tx.commit().await?)
    }

    /// Never a draft, and nothing newer than players have.
    pub async fn observe(&self, caller: &Caller, game: &str) -> Result<Gallery> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        caller.require(visit.is_observer())?;
        let Field { battle, world } = Field::load(&mut tx, game, visit.game.shown_turn).await?;
        let mut told = Vec::new();
        for turn in notes::turns_for(&mut tx, game, &Reader::Observers).await? {
            let all = notes::told_in(&mut tx, game, Some(turn)).await?.into_iter();
            told.extend(
                all.filter(|note| note.readers.contains(&Reader::Observers))
                    .map(|addressed| (turn, addressed.note)),
            );
        }
        Ok(Gallery {
            heading: visit.game.heading(visit.game.shown_state(), world.now),
            desks: visit.opened.desks.iter().map(|force| (force.clone(), world.forces.name(force))).collect(),
            true_map: visit.opened.true_map.then(|| {
                (
                    battle.map.clone(),
                    Chart::of_world(&world, &battle.sides).with_objectives(&battle.objectives),
                )
            }),
            notes: told,
        })
    }
}
