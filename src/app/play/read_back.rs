//! Reading an order into steps, for its writer to see before he sends it.

use adjutant_rules::{
    model::{ids::ForceId, text},
    orders::{reader::Reader, refusal::Refusal},
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::Play;
use crate::{
    app::base::{Caller, Field, Result, compute},
    report::player::read_back::ReadBack,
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

impl Play {
    /// One read-back for each order; none where the moderator moves the troops.
    pub async fn read_back(
        &self,
        caller: &Caller,
        game: &str,
        from: &ForceId,
        orders: Vec<Wording>,
        waive: bool,
    ) -> Result<Vec<ReadBack>> {
        let mut tx = self.shared.store.read().await?;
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
}
