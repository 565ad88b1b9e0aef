//! Editing a game's map, and undoing it.

use std::sync::Arc;

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        map::{
            Map,
            edit::{Edit, Edited},
        },
        placing,
    },
    state::world::World,
};

use super::Maps;
use crate::{
    app::{
        base::{Caller, Error, Field, Result, compute},
        story::amendments::save_amended,
    },
    report::wording::Worded,
    scenario::Battle,
    store::{Db, games, games::Game, maps, rulings},
};

/// A map on which everybody has room, and that is yet to be stored.
pub(super) struct NewMap {
    battle: Arc<Battle>,
    map: Arc<Map>,
}

impl NewMap {
    async fn checked(db: &mut Db, game: &Game, field: &Field, map: Arc<Map>) -> Result<Self> {
        require_room(db, game, field, &map).await?;
        Ok(Self { battle: field.battle.clone(), map })
    }

    /// There is none if the map has that size already.
    pub async fn resized(db: &mut Db, game: &Game, (width, height): (u32, u32)) -> Result<Option<Self>> {
        let field = Field::load(db, &game.id, game.turn).await?;
        let (earlier, edit) =
            (field.battle.map.clone(), Edit::Resize { width: Some(width), height: Some(height) });
        let map = compute(move || earlier.edited(edit)).await?.map_err(Error::invalid)?;
        if map == *field.battle.map {
            return Ok(None);
        }
        Self::checked(db, game, &field, map.into()).await.map(Some)
    }

    /// So that it can be undone.
    pub async fn save_as_edit(&self, db: &mut Db, game: &Game) -> Result<()> {
        maps::log_edit(db, &game.id, &self.battle.map, &self.map).await?;
        self.save(db, game).await
    }

    async fn save(&self, db: &mut Db, game: &Game) -> Result<()> {
        let amended = Battle { map: self.map.clone(), ..Battle::clone(&self.battle) };
        save_amended(db, game, &self.battle, &amended).await?;
        Ok(games::revise(db, &game.id).await?)
    }
}

impl Maps {
    /// A place that is renamed keeps its old name as another, if an order would otherwise lose its way.
    pub async fn edit(&self, caller: &Caller, game: &str, edit: Edit) -> Result<Edited> {
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let field = Field::load(&mut snapshot, &game.id, game.turn).await?;
            let edited = try_edit(&mut snapshot, &game, field.battle.map.clone(), edit.clone()).await?;
            if edited.after == edited.before {
                return Ok(edited);
            }
            let map = NewMap::checked(&mut snapshot, &game, &field, edited.after.clone()).await?;

            let Some(mut tx) = change.write(snapshot).await? else { continue };
            map.save_as_edit(&mut tx, &game).await?;
            tx.commit().await?;
            return Ok(edited);
        }
    }

    pub async fn undo_edit(&self, caller: &Caller, game: &str) -> Result<Edited> {
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let field = Field::load(&mut snapshot, &game.id, game.turn).await?;
            let before = field.battle.map.clone();
            let last = maps::last_edit(&mut snapshot, &game.id, &before).await?;
            let (number, earlier) = last.ok_or_else(|| Error::invalid("There is no edit left to undo."))?;
            let map = NewMap::checked(&mut snapshot, &game, &field, earlier.into()).await?;

            let Some(mut tx) = change.write(snapshot).await? else { continue };
            maps::forget_edit(&mut tx, &game.id, number).await?;
            map.save(&mut tx, &game).await?;
            tx.commit().await?;
            return Ok(Edited { before, after: map.map, lost: Vec::new() });
        }
    }
}

async fn try_edit(db: &mut Db, game: &Game, before: Arc<Map>, edit: Edit) -> Result<Edited> {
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

/// Every force and objective must lie on the map, as the turn starts and as he has entered its end.
async fn require_room(db: &mut Db, game: &Game, Field { battle, world }: &Field, map: &Map) -> Result<()> {
    if map.width >= battle.map.width && map.height >= battle.map.height {
        return Ok(());
    }
    let mut at_end = World::clone(world);
    let entered: Vec<Ruling> = rulings::in_force(db, &game.id, game.turn, &[], None).await?;
    for ruling in entered.iter().filter(|ruling| ruling.is_of_the_field()) {
        // One that no longer applies moves nobody.
        let _ = at_end.enter(ruling, &battle.map);
    }
    let forces = world.forces.iter().chain(at_end.forces.iter());
    match placing::cut_off(forces, &battle.objectives, map).first() {
        Some(lost) => Err(Error::invalid(format!(
            "{}, in hex {}, would fall off a map of {} by {} hexes.",
            lost.words(),
            lost.fault.hex,
            map.width,
            map.height
        ))),
        None => Ok(()),
    }
}
