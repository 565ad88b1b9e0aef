//! Editing a game's map, and undoing it.

use super::{App, Caller, Error, Field, Result};
use crate::{
    game::{
        map::{Map, edit::Edit},
        ruling::Ruling,
    },
    store::{
        Db,
        games::{self, Game},
        maps, rulings,
    },
};

impl App {
    /// Says whether the edit changed anything.
    pub async fn edit_map(&self, caller: &Caller, game: &str, edit: Edit) -> Result<bool> {
        let mut tx = self.store.write().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let is_changed = apply(&mut tx, &game, edit).await?;
        tx.commit().await?;
        Ok(is_changed)
    }

    pub async fn undo_map_edit(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let present = games::battle(&mut tx, &game.id).await?.map;
        let earlier = maps::take_edit(&mut tx, &game.id, &present).await?;
        save(&mut tx, &game, earlier.ok_or_else(|| Error::invalid("There is no edit left to undo."))?)
            .await?;
        Ok(tx.commit().await?)
    }
}

pub(super) async fn apply(db: &mut Db, game: &Game, edit: Edit) -> Result<bool> {
    let earlier = games::battle(db, &game.id).await?.map;
    let map = earlier.edited(edit).map_err(Error::invalid)?;
    if map == *earlier {
        return Ok(false);
    }
    maps::log_edit(db, &game.id, &earlier, &map).await?;
    save(db, game, map).await?;
    Ok(true)
}

async fn save(db: &mut Db, game: &Game, map: Map) -> Result<()> {
    let mut battle = games::battle(db, &game.id).await?;
    if map.width < battle.map.width || map.height < battle.map.height {
        require_room(db, game, &map).await?;
    }
    battle.map = map.into();
    super::story::save_amended(db, game, &battle).await?;
    Ok(games::revise(db, &game.id).await?)
}

/// Every force and objective must lie on the map, as the turn starts and as he has entered its end.
async fn require_room(db: &mut Db, game: &Game, map: &Map) -> Result<()> {
    let Field { battle, world } = Field::load(db, &game.id, game.turn).await?;
    let mut at_end = (*world).clone();
    let entered: Vec<Ruling> = rulings::in_force(db, &game.id, game.turn, &[], None).await?;
    for ruling in entered.iter().filter(|ruling| ruling.is_of_the_field()) {
        // One that no longer applies moves nobody.
        let _ = at_end.enter(ruling, &battle.map);
    }
    let forces =
        world.forces.iter().chain(at_end.forces.iter()).map(|force| (force.name.as_str(), force.hex));
    let objectives = battle.objectives.iter().map(|objective| ("An objective", objective.hex));
    match forces.chain(objectives).find(|(_, hex)| !map.contains(*hex)) {
        Some((name, hex)) => Err(Error::invalid(format!(
            "{name}, in hex {hex}, would fall off a map of {} by {} hexes.",
            map.width, map.height
        ))),
        None => Ok(()),
    }
}
