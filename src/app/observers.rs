//! Observers see only what a moderator opens to them.

use std::sync::Arc;

use adjutant_rules::model::{clock::Turn, ids::ForceId, map::Map};

use super::{App, Caller, Error, Field, Result};
use crate::{
    report::{Heading, Note, Reader, map::Chart},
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

/// A change to what observers see. The rest stays as it is.
pub struct Opening {
    pub open: Vec<ForceId>,
    pub close: Vec<ForceId>,
    pub true_map: Option<bool>,
}

impl App {
    /// Says whether anything has changed.
    pub async fn open_to_observers(&self, caller: &Caller, game: &str, opening: Opening) -> Result<bool> {
        let mut tx = self.write_in(game).await?;
        let turn = caller.moderate(&mut tx, game).await?.turn;
        let field = Field::load(&mut tx, game, turn).await?;
        if let Some(force) = opening.open.iter().find(|force| field.force(force).is_err()) {
            return Err(Error::invalid(format!("there is no force \"{force}\" in this turn")));
        }
        let before = games::opened(&mut tx, game).await?;
        let mut opened = before.clone();
        opened.desks.retain(|force| !opening.close.contains(force));
        opened.desks.extend(opening.open.into_iter().filter(|force| !before.desks.contains(force)));
        opened.true_map = opening.true_map.unwrap_or(before.true_map);
        games::save_opened(&mut tx, game, &opened).await?;
        tx.commit().await?;
        Ok((opened.desks, opened.true_map) != (before.desks, before.true_map))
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
        let desks = visit.opened.desks.iter().filter_map(|force| world.forces.get(force));
        Ok(Gallery {
            heading: visit.game.heading(visit.game.shown_state(), world.now),
            desks: desks.map(|force| (force.id.clone(), force.name.clone())).collect(),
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
