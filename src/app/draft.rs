//! Gathering a turn's inputs, and playing it with nothing kept.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        dice::Dice,
        ids::{DispatchId, ForceId},
        personal_action::PersonalAction,
    },
    state::{
        dispatch::{Dispatch, route::Stop},
        world::World,
    },
    turn,
    turn::{Inputs, Outcome},
};
use tokio::sync::Mutex;

use super::{
    Field, Result,
    access::Moderated,
    compute,
    kept::Kept,
    recall::{self, Recalled},
};
use crate::{
    jobs::PerGame,
    store::{Db, dispatches, resolves, rulings, seats, worlds::Stamps},
};

pub struct Draft {
    /// Changes whenever any input does.
    pub version: i64,
    pub outcome: Arc<Outcome>,
}

pub(super) struct Materials {
    game: String,
    pub start: Recalled,
    version: i64,
    papers: Papers,
}

/// All that goes into a turn besides the field.
#[derive(PartialEq)]
struct Papers {
    secret: String,
    played: BTreeSet<ForceId>,
    dispatches: Vec<Dispatch>,
    routes: BTreeMap<ForceId, Vec<Stop>>,
    resolves: BTreeMap<ForceId, PersonalAction>,
    rulings: Vec<Ruling>,
}

/// A game's last draft. A moderator asks for it on every page, and then publishes it.
struct Played {
    stamps: Stamps,
    papers: Papers,
    outcome: Arc<Outcome>,
}

/// Counted as the bytes of their worlds' JSON.
static DRAFTS: Kept<String, Arc<Played>, { 8 << 20 }> = Kept::new();

/// Held while a game's turn is played, so that whoever else wants that draft waits for it.
static PLAYING: LazyLock<PerGame<Mutex<()>>> = LazyLock::new(PerGame::default);

pub(super) fn forget(game: &str) {
    DRAFTS.forget(&game.to_owned());
}

/// The dispatches of earlier turns on which a ruling can still bear.
pub(super) fn live_dispatches(world: &World) -> Vec<&DispatchId> {
    let orders = world
        .orders
        .values()
        .flat_map(|book| book.standing.iter().chain(&book.delayed))
        .map(|order| &order.letter);
    let letters = world
        .riding
        .iter()
        .map(|rider| &rider.letter)
        .chain(&world.heard)
        .chain(&world.receipts_due)
        .chain(orders);
    letters.map(|letter| &letter.dispatch).collect()
}

impl Materials {
    pub async fn load(db: &mut Db, game: &Moderated) -> Result<Self> {
        Self::load_without(db, game, None).await
    }

    /// As they would be if the ruling with that id were undone.
    pub async fn load_without(db: &mut Db, game: &Moderated, ruling: Option<&str>) -> Result<Self> {
        let (id, turn) = (&game.id, game.turn);
        let mut start = recall::load(db, id, turn).await?;
        if let Some(ruling) = ruling {
            start = start.without(db, id, ruling).await?;
        }
        let papers = Papers {
            secret: game.secret.clone(),
            played: seats::played(db, id).await?,
            dispatches: dispatches::of_turn(db, id, turn, None).await?,
            routes: dispatches::routes(db, id, turn).await?,
            resolves: resolves::of_turn(db, id, turn).await?,
            rulings: rulings::in_force(db, id, turn, &live_dispatches(&start.field.world), ruling).await?,
        };
        Ok(Self { game: id.clone(), start, version: game.revision, papers })
    }

    /// As they would be if these rulings were made.
    pub fn with(mut self, rulings: impl IntoIterator<Item = Ruling>) -> Self {
        self.papers.rulings.extend(rulings);
        self
    }

    /// Returns the field as the turn started, and the draft.
    pub async fn play(self) -> Result<(Field, Draft)> {
        Ok((self.start.field.clone(), self.draft(Sheet::Wanted).await?))
    }

    pub async fn play_to_publish(self) -> Result<Draft> {
        self.draft(Sheet::Unwanted).await
    }

    async fn draft(self, sheet: Sheet) -> Result<Draft> {
        let (version, playing) = (self.version, PLAYING.of(&self.game).lock_owned().await);
        let last = DRAFTS.get(&self.game);
        if let Some(last) = last.filter(|last| last.stamps == self.start.stamps && last.papers == self.papers)
        {
            return Ok(Draft { version, outcome: last.outcome.clone() });
        }
        compute(move || {
            let outcome = Arc::new(self.outcome(sheet));
            if sheet == Sheet::Wanted {
                let (Recalled { stamps, size, .. }, papers) = (self.start, self.papers);
                DRAFTS.put(self.game, Arc::new(Played { stamps, papers, outcome: outcome.clone() }), size);
            }
            drop(playing);
            Draft { version, outcome }
        })
        .await
    }

    fn outcome(&self, sheet: Sheet) -> Outcome {
        let Field { battle, world } = &self.start.field;
        let Papers { secret, played, dispatches, routes, resolves, rulings } = &self.papers;
        let (built_in, dice, rulings) = (battle.stakes(), &Dice::new(secret), &rulings.clone().into());
        let (rules, map) = (&battle.rules, &battle.map);
        let inputs = Inputs { built_in, rules, map, dice, played, dispatches, routes, resolves, rulings };
        match sheet {
            Sheet::Wanted => turn::play(world, &inputs),
            Sheet::Unwanted => turn::play_unreviewed(world, &inputs),
        }
    }
}

/// The action sheet, which only a review needs.
#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Wanted,
    Unwanted,
}
