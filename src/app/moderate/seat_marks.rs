//! Which officers are seats: offered to players, and played by the automatic general while they have none.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        clock::State,
        forces::{Changes, ForceChange},
        ids::ForceId,
    },
};

use super::Moderation;
use crate::{
    app::base::{Caller, Error, Field, Result, heading::shown_heading, lifecycle::checks::MeantFor},
    report::Heading,
    store::{
        Db,
        games::Game,
        rulings::{self, Logged},
        seats,
    },
};

/// A host sees the chain of command only until the start, while it is still the scenario that he chose.
async fn markable(db: &mut Db, caller: &Caller, game: &str) -> Result<Game> {
    let game = caller.manage(db, game).await?;
    caller.require(!game.is_sealed() || game.state == State::Setup)?;
    Ok(game)
}

impl Moderation {
    /// The forces from which a host chooses.
    pub async fn field_to_host(&self, caller: &Caller, game: &str) -> Result<(Heading, Field)> {
        let mut tx = self.shared.store.read().await?;
        let game = markable(&mut tx, caller, game).await?;
        caller.require(game.is_sealed())?;
        Ok((shown_heading(&mut tx, &game).await?, Field::load(&mut tx, &game.id, 1).await?))
    }

    /// Makes each force a seat, or no seat. The others stay as they are.
    pub async fn mark_seats(&self, caller: &Caller, game: &str, marks: &[(ForceId, bool)]) -> Result<()> {
        let mut tx = self.shared.store.read().await?;
        let read = markable(&mut tx, caller, game).await?;
        let (field, played) =
            (Field::load(&mut tx, game, read.turn).await?, seats::played(&mut tx, game).await?);
        drop(tx);
        if let Some((held, _)) = marks.iter().find(|(force, is_seat)| !is_seat && played.contains(force)) {
            let name = field.world.forces.name(held);
            return Err(Error::Invalid(format!("{name} has a player. Take his address off the seat first.")));
        }
        if marks.is_empty() {
            return Ok(());
        }
        let change = |(force, is_seat): &(ForceId, bool)| {
            (force.clone(), ForceChange { seat: Some(*is_seat), ..ForceChange::default() })
        };
        let ruling = Ruling::Change { forces: marks.iter().map(change).collect::<Changes>() };
        if !read.is_sealed() {
            return self.rule(caller, game, MeantFor::default(), vec![ruling], "").await.map(drop);
        }
        marks.iter().try_for_each(|(force, _)| field.force(force).map(drop))?;
        let mut tx = self.shared.store.write().await?;
        let game = markable(&mut tx, caller, game).await?;
        rulings::add(&mut tx, &game.id, &Logged::new(&game, ruling, caller.address(), self.shared.now()))
            .await?;
        Ok(tx.commit().await?)
    }
}
