//! An officer's own conduct in a fight.

use super::{App, Caller, Error, Field, Result, access::Visit};
use crate::{
    game::{clock::Turn, combat::resolve::Resolve, ids::ForceId},
    store::{Db, games, resolves},
};

impl App {
    pub async fn set_conduct(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        turn: Turn,
        resolve: &Resolve,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        caller.visit(&mut tx, game).await?.set_conduct(&mut tx, force, turn, resolve, false).await?;
        Ok(tx.commit().await?)
    }
}

impl Visit {
    /// Replaces all that he has chosen for the turn.
    pub(super) async fn set_conduct(
        &self,
        db: &mut Db,
        force: &ForceId,
        turn: Turn,
        resolve: &Resolve,
        late: bool,
    ) -> Result<()> {
        self.require_force(force)?;
        let field = Field::load(db, &self.game.id, self.game.turn).await?;
        field.force(force)?;
        self.require_writable(turn, late)?;
        let view = self.view(db, &field, force, false).await?;
        view.check_conduct(resolve, &field.battle.rules.combat).map_err(Error::invalid)?;
        resolves::save(db, &self.game.id, turn, force, resolve).await?;
        Ok(games::revise(db, &self.game.id).await?)
    }
}
