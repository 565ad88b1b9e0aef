//! Gathering a turn's inputs, and playing it with nothing kept.

use std::collections::{BTreeMap, BTreeSet};

use super::{Field, Result, access::Moderated, compute};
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
    pub outcome: Outcome,
}

pub(super) struct Materials {
    field: Field,
    version: i64,
    dice: Dice,
    played: BTreeSet<ForceId>,
    dispatches: Vec<Dispatch>,
    routes: BTreeMap<ForceId, Vec<Stop>>,
    resolves: BTreeMap<ForceId, Resolve>,
    rulings: Rulings,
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
        let field = Field::load(db, id, turn).await?;
        Ok(Self {
            version: game.revision,
            dice: Dice::new(&game.secret),
            played: seats::played(db, id).await?,
            dispatches: dispatches::of_turn(db, id, turn, None).await?,
            routes: dispatches::routes(db, id, turn).await?,
            resolves: resolves::of_turn(db, id, turn).await?,
            rulings: rulings::in_force(db, id, turn, &live_dispatches(&field.world)).await?.into(),
            field,
        })
    }

    /// Returns the field as the turn started, and the draft.
    pub async fn play(self) -> Result<(Field, Draft)> {
        compute(move || {
            let Self { field, version, dice, played, dispatches, routes, resolves, rulings } = self;
            let (rules, map) = (&field.battle.rules, &field.battle.map);
            let inputs = Inputs {
                built_in: field.battle.stakes(),
                rules,
                map,
                dice: &dice,
                played: &played,
                dispatches: &dispatches,
                routes: &routes,
                resolves: &resolves,
                rulings: &rulings,
            };
            let outcome = turn::play(&field.world, &inputs);
            (field, Draft { version, outcome })
        })
        .await
    }
}
