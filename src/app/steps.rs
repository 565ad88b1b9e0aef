//! Reading an order into steps, for its writer and for the moderator.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        ids::{DispatchId, ForceId},
        text,
    },
    orders::{Intent, reader::Reader},
    state::{
        dispatch::{Dispatch, Kind, writing::Refusal},
        knowledge::View,
    },
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{App, Caller, Error, Field, Meant, Result, Table, compute};
use crate::{
    report::player::read_back::ReadBack,
    store::{Db, dispatches},
};

/// An order that is to be read, and not yet sent.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    pub to: ForceId,
    pub text: String,
    #[serde(default)]
    pub in_person: bool,
    /// Plain steps that are read in place of the text.
    #[serde(skip)]
    pub steps: String,
}

impl App {
    /// One read-back for each order; none where the moderator moves the troops.
    pub async fn read_back(
        &self,
        caller: &Caller,
        game: &str,
        from: &ForceId,
        orders: Vec<Wording>,
        waive: bool,
    ) -> Result<Vec<ReadBack>> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        visit.require_force(from)?;
        // In the middle of a batch, the game is ahead of what a player may know.
        let turn = if visit.is_moderator() { visit.game.turn } else { visit.game.shown_turn };
        let field = Field::load(&mut tx, game, turn).await?;
        if !field.battle.is_built_in() {
            return Ok(Vec::new());
        }
        let waive = waive && visit.is_moderator();
        let view = visit.view(&mut tx, &field, from, waive).await?;
        drop(tx);
        let read = move |order: &Wording| {
            if text::is_too_long(&order.text) || text::is_too_long(&order.steps) {
                return Err(Refusal::TooLong.into());
            }
            let reader =
                Reader::new(&view, view.addressee(&order.to)?, order.in_person || waive, &field.battle.map);
            Ok(ReadBack::of(&reader, &order.text, &order.steps))
        };
        compute(move || orders.iter().map(read).collect()).await?
    }

    /// Gives an order the steps that the moderator has typed, and returns them in words.
    pub async fn rule_steps(
        &self,
        caller: &Caller,
        game: &str,
        meant: Meant,
        dispatch: DispatchId,
        steps: &str,
        reason: &str,
    ) -> Result<String> {
        let table = self.table(caller, game).await?;
        if text::is_too_long(steps) {
            return Err(Refusal::TooLong.into());
        }
        let (order, view) = order_to_rule_on(&mut *self.store.read().await?, &table, &dispatch).await?;
        let read = ReadBack::of(
            &Reader::new(&view, view.addressee(&order.to)?, true, &table.start.battle.map),
            "",
            steps,
        );
        read.check().map_err(Error::invalid)?;
        let intent = read
            .intent
            .ok_or_else(|| Error::invalid("Give at least one step, such as “Hold your ground.”"))?;
        self.rule(caller, game, meant, vec![Ruling::Intent { dispatch, intent }], reason).await?;
        Ok(read.steps)
    }
}

impl Table {
    /// The view by which the moderator's steps for an order are read and checked.
    pub fn view_for_steps(&self, order: &Dispatch) -> Option<View> {
        let Field { world, battle } = &self.start;
        let writer =
            world.forces.get(&order.from).filter(|_| battle.is_built_in() && order.kind == Kind::Order)?;
        Some(View::all_knowing(world, writer, &battle.rules))
    }
}

async fn order_to_rule_on(db: &mut Db, table: &Table, id: &DispatchId) -> Result<(Dispatch, View)> {
    let made = table.made_by_draft(id);
    let order = match made {
        Some(made) => made.clone(),
        None => dispatches::get(db, &table.heading.id, id).await?.ok_or(Error::NotFound)?.dispatch,
    };
    let view = table
        .view_for_steps(&order)
        .ok_or_else(|| Error::invalid("Only an order on the built-in battlefield has steps."))?;
    Ok((order, view))
}

pub(super) async fn checked(db: &mut Db, table: &Table, id: &DispatchId, intent: &Intent) -> Result<Intent> {
    let (order, view) = order_to_rule_on(db, table, id).await?;
    let checked = intent.checked(&view, view.addressee(&order.to)?, true, &table.start.battle.map);
    Ok(checked.map_err(Refusal::BadIntent)?)
}
