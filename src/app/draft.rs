//! Gathering a turn's inputs, and playing it with nothing kept.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    Field, Result,
    access::Moderated,
    compute,
    recall::{self, Recalled},
};
use crate::{
    game::{
        combat::resolve::Resolve,
        dice::Dice,
        dispatch::{Dispatch, route::Stop},
        ids::{DispatchId, ForceId},
        ruling::Rulings,
        turn::{self, Inputs, Outcome},
        world::World,
    },
    store::{Db, dispatches, resolves, rulings, seats},
};

pub struct Draft {
    /// Changes whenever any input does.
    pub version: i64,
    pub outcome: Arc<Outcome>,
}

pub(super) struct Materials {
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
    resolves: BTreeMap<ForceId, Resolve>,
    rulings: Rulings,
}

type Played = (Field, Papers, Arc<Outcome>);

/// The turn that was reviewed last. A moderator asks for it on every page, and then publishes it.
fn last_played() -> MutexGuard<'static, Option<Played>> {
    static LAST_PLAYED: Mutex<Option<Played>> = Mutex::new(None);
    LAST_PLAYED.lock().unwrap_or_else(PoisonError::into_inner)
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
        let (id, turn) = (&game.id, game.turn);
        let start = recall::load(db, id, turn).await?;
        let papers = Papers {
            secret: game.secret.clone(),
            played: seats::played(db, id).await?,
            dispatches: dispatches::of_turn(db, id, turn, None).await?,
            routes: dispatches::routes(db, id, turn).await?,
            resolves: resolves::of_turn(db, id, turn).await?,
            rulings: rulings::in_force(db, id, turn, &live_dispatches(&start.field.world)).await?.into(),
        };
        Ok(Self { start, version: game.revision, papers })
    }

    /// Returns the field as the turn started, and the draft.
    pub async fn play(self) -> Result<(Field, Draft)> {
        compute(move || {
            let draft = self.draft(turn::play);
            let played = (self.start.field.clone(), self.papers, draft.outcome.clone());
            let _dropped_outside_the_lock = last_played().replace(played);
            (self.start.field, draft)
        })
        .await
    }

    /// The draft may lack its action sheet.
    pub async fn play_to_publish(self) -> Result<Draft> {
        compute(move || self.draft(turn::play_unreviewed)).await
    }

    fn draft(&self, play: fn(&World, &Inputs<'_>) -> Outcome) -> Draft {
        let (field, version) = (&self.start.field, self.version);
        if let Some((then, same, outcome)) = &*last_played()
            && Arc::ptr_eq(&then.world, &field.world)
            && Arc::ptr_eq(&then.battle, &field.battle)
            && *same == self.papers
        {
            return Draft { version, outcome: outcome.clone() };
        }
        let Papers { secret, played, dispatches, routes, resolves, rulings } = &self.papers;
        let (built_in, dice) = (field.battle.stakes(), &Dice::new(secret));
        let (rules, map) = (&field.battle.rules, &field.battle.map);
        let inputs = Inputs { built_in, rules, map, dice, played, dispatches, routes, resolves, rulings };
        Draft { version, outcome: play(&field.world, &inputs).into() }
    }
}
