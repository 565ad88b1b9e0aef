//! The fields that were read last, kept in memory. One is used only while its stamps are the stored ones,
//! so neither a transaction that is rolled back nor another process can make it stale.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use quick_cache::{Weighter, unsync::Cache};

use super::{Field, Result, compute};
use crate::{
    game::{clock::Turn, world::World},
    store::{
        Db, games, rulings,
        worlds::{self, Packed, Stamps},
    },
};

/// Counted as the bytes of their JSON. In memory they take more.
const ROOM: u64 = 14 << 20;
/// For a battle's rules and sides.
const BYTES_OF_RULES: usize = 30_000;

/// A game and a turn.
type Key = (String, Turn);

static FIELDS: LazyLock<Mutex<Cache<Key, Recalled, BySize>>> =
    LazyLock::new(|| Mutex::new(Cache::with_weighter(ROOM, BySize)));

#[derive(Clone)]
pub(super) struct Recalled {
    stamps: Stamps,
    pub field: Field,
    /// The world without the moderator's corrections.
    pub stored: Arc<World>,
    /// Why any correction no longer applies.
    pub faults: Arc<[String]>,
    size: usize,
}

#[derive(Clone)]
struct BySize;

impl Weighter<Key, Recalled> for BySize {
    fn weight(&self, _: &Key, kept: &Recalled) -> u64 {
        let map = &kept.field.battle.map;
        let ground: usize = map.terrain.iter().chain(&map.elevation).map(String::len).sum();
        let copies = if kept.stamps.corrections.is_some() { 2 } else { 1 };
        // A very large game is the one that most needs keeping.
        ((kept.size * copies + ground + BYTES_OF_RULES) as u64).min(ROOM / 2)
    }
}

fn fields() -> MutexGuard<'static, Cache<Key, Recalled, BySize>> {
    FIELDS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) async fn load(db: &mut Db, game: &str, turn: Turn) -> Result<Recalled> {
    let stamps = worlds::stamps(db, game, turn).await?;
    let key = (game.to_owned(), turn);
    let kept = fields().get(&key).cloned();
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
    let (mut world, mut faults) = (stored.clone(), Vec::new());
    if stamps.corrections.is_some() {
        for correction in rulings::corrections(db, game, turn).await? {
            faults.extend(Arc::make_mut(&mut world).enter(&correction, &battle.map).err());
        }
    }
    let read = Recalled { stamps, field: Field { battle, world }, stored, faults: faults.into(), size };
    fields().insert(key, read.clone());
    Ok(read)
}

pub(super) fn forget(game: &str, turn: Turn) {
    let _dropped_outside_the_lock = fields().remove(&(game.to_owned(), turn));
}

impl Recalled {
    /// Keeps the world that follows this one, so that it need not be read back.
    pub(super) fn pass_on(&self, game: &str, next: Arc<World>, packed: &Packed) {
        let stamps =
            Stamps { battle: self.stamps.battle.clone(), world: packed.stamp.clone(), corrections: None };
        let key = (game.to_owned(), next.now.turn);
        let field = Field { battle: self.field.battle.clone(), world: next.clone() };
        let kept = Self { stamps, field, stored: next, faults: Arc::default(), size: packed.size };
        fields().insert(key, kept);
    }
}
