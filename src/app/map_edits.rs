//! Editing a game's map, and undoing it.

use std::sync::Arc;

use adjutant_rules::{
    log::ruling::Ruling,
    model::map::{
        Map,
        edit::{Edit, Edited},
    },
};

use super::{App, Caller, Error, Field, Result, compute};
use crate::store::{
    Db,
    games::{self, Game},
    maps, rulings,
};

impl App {
    /// A place that is renamed keeps its old name as another, if an order would otherwise lose its way.
    pub async fn edit_map(&self, caller: &Caller, game: &str, edit: Edit) -> Result<Edited> {
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let edited = try_edit(&mut snapshot, &game, edit.clone()).await?;
            if edited.after == edited.before {
                return Ok(edited);
            }
            require_room(&mut snapshot, &game, &edited.after).await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            maps::log_edit(&mut tx, &game.id, &edited.before, &edited.after).await?;
            save(&mut tx, &game, edited.after.clone()).await?;
            tx.commit().await?;
            return Ok(edited);
        }
    }

    pub async fn undo_map_edit(&self, caller: &Caller, game: &str) -> Result<Edited> {
        let mut tx = self.write_in(game).await?;
        let game = caller.moderate(&mut tx, game).await?;
        let before = games::battle(&mut tx, &game.id).await?.map;
        let earlier = maps::take_edit(&mut tx, &game.id, &before).await?;
        let after = Arc::new(earlier.ok_or_else(|| Error::invalid("There is no edit left to undo."))?);
        require_room(&mut tx, &game, &after).await?;
        save(&mut tx, &game, after.clone()).await?;
        tx.commit().await?;
        Ok(Edited { before, after, lost: Vec::new() })
    }
}

async fn try_edit(db: &mut Db, game: &Game, edit: Edit) -> Result<Edited> {
    let before = Field::load(db, &game.id, game.turn).await?.battle.map.clone();
    let earlier = before.clone();
    let edit = move || earlier.edited(edit).map(|map| (map.names_lost_since(&earlier), map));
    let (names, mut after) = compute(edit).await?.map_err(Error::invalid)?;
    let mut lost = Vec::new();
    for name in names {
        let is_in_use = maps::is_named_in_orders(db, &game.id, &name.old).await?;
        if let Some(new) = name.new.as_ref().filter(|_| is_in_use) {
            after.add_alias(new, &name.old);
        }
        lost.push((name, is_in_use));
    }
    Ok(Edited { before, after: after.into(), lost })
}

pub(super) async fn resize(db: &mut Db, game: &Game, width: u32, height: u32) -> Result<()> {
    let earlier = games::battle(db, &game.id).await?.map;
    let map =
        earlier.edited(Edit::Resize { width: Some(width), height: Some(height) }).map_err(Error::invalid)?;
    if map == *earlier {
        return Ok(());
    }
    require_room(db, game, &map).await?;
    maps::log_edit(db, &game.id, &earlier, &map).await?;
    save(db, game, map.into()).await
}

async fn save(db: &mut Db, game: &Game, map: Arc<Map>) -> Result<()> {
    let mut battle = games::battle(db, &game.id).await?;
    battle.map = map;
    super::story::save_amended(db, game, &battle).await?;
    Ok(games::revise(db, &game.id).await?)
}

/// Every force and objective must lie on the map, as the turn starts and as he has entered its end.
async fn require_room(db: &mut Db, game: &Game, map: &Map) -> Result<()> {
    let Field { battle, world } = Field::load(db, &game.id, game.turn).await?;
    if map.width >= battle.map.width && map.height >= battle.map.height {
        return Ok(());
    }
    let mut at_end = (*world).clone();
    let entered: Vec<Ruling> = rulings::in_force(db, &game.id, game.turn, &[], None).await?;
    for ruling in entered.iter().filter(|ruling| ruling.is_of_the_field()) {
        // One that no longer applies moves nobody.
        let _ = at_end.enter(ruling, &battle.map);
    }
    let forces = world
        .forces
        .iter()
        .chain(at_end.forces.iter())
        .map(|force| (force.name.as_str(), force.position.hex));
    let objectives = battle.objectives.iter().map(|objective| ("An objective", objective.hex));
    match forces.chain(objectives).find(|(_, hex)| !map.contains(*hex)) {
        Some((name, hex)) => Err(Error::invalid(format!(
            "{name}, in hex {hex}, would fall off a map of {} by {} hexes.",
            map.width, map.height
        ))),
        None => Ok(()),
    }
}
