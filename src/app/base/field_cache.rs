//! The fields that were read last, kept in memory. One is used only while its stamps are the stored ones,
//! so neither a transaction that is rolled back nor another process can make it stale.

use std::sync::Arc;

use adjutant_rules::{
    log::ruling::Ruling,
    model::{clock::Turn, forces::RosterFault},
    state::world::World,
};

use super::{Field, Result, bounded_cache::BoundedCache, compute};
use crate::{
    scenario::Battle,
    store::{Db, games, rulings, worlds, worlds::Stamps},
};

/// For a battle's rules and sides.
const BYTES_OF_RULES: usize = 30_000;

/// By game and turn, and counted as the bytes of their JSON. In memory they take more.
static FIELDS: BoundedCache<(String, Turn), CachedField, { 14 << 20 }> = BoundedCache::new();

#[derive(Clone)]
pub struct CachedField {
    pub stamps: Stamps,
    pub field: Field,
    /// The world without the moderator's corrections.
    pub stored: Arc<World>,
    /// Why any correction no longer applies.
    pub faults: Arc<[RosterFault]>,
    /// Of the world's JSON.
    pub size: usize,
}

impl Field {
    /// The field as a turn starts.
    pub(in crate::app) async fn load(db: &mut Db, game: &str, turn: Turn) -> Result<Self> {
        Ok(load(db, game, turn).await?.field)
    }
}

pub async fn load(db: &mut Db, game: &str, turn: Turn) -> Result<CachedField> {
    let stamps = worlds::stamps(db, game, turn).await?;
    let kept = FIELDS.get(&(game.to_owned(), turn));
    if let Some(kept) = kept.as_ref().filter(|kept| kept.stamps == stamps) {
        return Ok(kept.clone());
    }
    let battle = match kept.as_ref().filter(|kept| kept.stamps.battle == stamps.battle) {
        Some(kept) => kept.field.battle.clone(),
        None => Arc::new(games::battle(db, game).await?),
    };
    let (stored, size) = match kept.filter(|kept| kept.stamps.world == stamps.world) {
        Some(kept) => (kept.stored, kept.size),
        None => {
            let row = worlds::stored(db, game, turn).await?;
            let (world, size) = compute(|| row.unpack()).await??;
            (Arc::new(world), size)
        }
    };
    let mut read = CachedField {
        stamps,
        field: Field { battle, world: stored.clone() },
        stored,
        faults: Arc::default(),
        size,
    };
    if read.stamps.corrections.is_some() {
        read = read.corrected(rulings::corrections(db, game, turn, None).await?).await?;
    }
    read.keep(game);
    Ok(read)
}

/// The fields that have these stamps, if all are in memory.
pub(super) fn at_hand(game: &str, stamps: &[Stamps]) -> Option<Vec<Field>> {
    let kept = |stamps: &Stamps| {
        let kept = FIELDS.get(&(game.to_owned(), stamps.turn));
        kept.filter(|kept| kept.stamps == *stamps).map(|kept| kept.field)
    };
    stamps.iter().map(kept).collect()
}

/// Brings into memory the field that players see, and that of the game's own turn.
pub(super) async fn fetch(db: &mut Db, game: &str) -> Result<()> {
    for stamps in worlds::present_stamps(db, game).await? {
        load(db, game, stamps.turn).await?;
    }
    Ok(())
}

pub fn forget(game: &str, turn: Turn) {
    FIELDS.forget(&(game.to_owned(), turn));
}

impl CachedField {
    /// A world that is about to be stored, and so need not be read back.
    pub fn unstored(battle: Arc<Battle>, world: Arc<World>) -> Self {
        let stamps = Stamps { turn: world.now.turn, ..Stamps::default() };
        Self {
            stamps,
            field: Field { battle, world: world.clone() },
            stored: world,
            faults: Arc::default(),
            size: 0,
        }
    }

    fn keep(&self, game: &str) {
        let map = &self.field.battle.map;
        let ground: usize = map.terrain.iter().chain(&map.elevation).map(String::len).sum();
        let copies = if self.stamps.corrections.is_some() { 2 } else { 1 };
        FIELDS.put(
            (game.to_owned(), self.stamps.turn),
            self.clone(),
            self.size * copies + ground + BYTES_OF_RULES,
        );
    }

    /// Keeps a field that the transaction has just made the stored one.
    pub async fn keep_as_stored(&self, db: &mut Db, game: &str) -> Result<()> {
        Self { stamps: worlds::stamps(db, game, self.stamps.turn).await?, ..self.clone() }.keep(game);
        Ok(())
    }

    /// The field as it would be if a ruling were undone.
    pub async fn without(mut self, db: &mut Db, game: &str, ruling: &str) -> Result<Self> {
        let ids: Vec<&str> = self.stamps.corrections.iter().flat_map(|ids| ids.split(',')).collect();
        if !ids.contains(&ruling) {
            return Ok(self);
        }
        let left: Vec<&str> = ids.into_iter().filter(|id| *id != ruling).collect();
        self.stamps.corrections = (!left.is_empty()).then(|| left.join(","));
        let corrections = rulings::corrections(db, game, self.stamps.turn, Some(ruling)).await?;
        self.corrected(corrections).await
    }

    /// The stored world with just these corrections.
    pub async fn corrected(mut self, corrections: Vec<Ruling>) -> Result<Self> {
        if corrections.is_empty() {
            (self.field.world, self.faults) = (self.stored.clone(), Arc::default());
            return Ok(self);
        }
        compute(move || {
            let (mut world, map) = ((*self.stored).clone(), &self.field.battle.map);
            self.faults =
                corrections.iter().filter_map(|correction| world.enter(correction, map).err()).collect();
            self.field.world = world.into();
            self
        })
        .await
    }
}
