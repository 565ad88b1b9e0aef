//! The steps that a moderator gives to an order.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{ids::DispatchId, intent::FlatIntent, text},
    orders::{check::Check, reader::Reader, refusal::Refusal},
    state::{
        dispatch::{Dispatch, Kind},
        view::View,
    },
};

use crate::{
    app::{
        base::{Caller, Error, Field, Result, lifecycle::checks::MeantFor},
        moderate::{Moderation, overview::Overview},
    },
    report::player::read_back::ReadBack,
    store::{Db, dispatches},
};

impl Moderation {
    /// Gives an order the steps that the moderator has typed, and returns them in words.
    pub async fn rule_steps(
        &self,
        caller: &Caller,
        game: &str,
        meant: MeantFor,
        dispatch: DispatchId,
        steps: &str,
        reason: &str,
    ) -> Result<String> {
        let overview = self.overview(caller, game).await?;
        if text::is_too_long(steps) {
            return Err(Refusal::TooLong.into());
        }
        let (order, view) =
            order_to_rule_on(&mut *self.shared.store.read().await?, &overview, &dispatch).await?;
        let read = ReadBack::of(
            &Reader::new(&view, view.addressee(&order.to)?, true, &overview.start.battle.map),
            "",
            steps,
        );
        read.check().map_err(Error::invalid)?;
        let intent = read
            .flat()
            .ok_or_else(|| Error::invalid("Give at least one step, such as “Hold your ground.”"))?;
        self.rule(caller, game, meant, vec![Ruling::Intent { dispatch, intent }], reason).await?;
        Ok(read.steps)
    }
}

impl Overview {
    /// The view by which the moderator's steps for an order are read and checked.
    pub fn view_for_steps(&self, order: &Dispatch) -> Option<View> {
        let Field { world, battle } = &self.start;
        let writer =
            world.forces.get(&order.from).filter(|_| battle.is_built_in() && order.kind == Kind::Order)?;
        Some(View::all_knowing(world, writer, &battle.rules))
    }
}

async fn order_to_rule_on(db: &mut Db, overview: &Overview, id: &DispatchId) -> Result<(Dispatch, View)> {
    let made = overview.made_by_draft(id);
    let order = match made {
        Some(made) => made.clone(),
        None => dispatches::get(db, &overview.heading.id, id).await?.ok_or(Error::NotFound)?.dispatch,
    };
    let view = overview
        .view_for_steps(&order)
        .ok_or_else(|| Error::invalid("Only an order on the built-in battlefield has steps."))?;
    Ok((order, view))
}

pub(super) async fn checked(
    db: &mut Db,
    overview: &Overview,
    id: &DispatchId,
    intent: &FlatIntent,
) -> Result<FlatIntent> {
    let (order, view) = order_to_rule_on(db, overview, id).await?;
    let (to, map) = (view.addressee(&order.to)?, &overview.start.battle.map);
    let checked = Check { view: &view, to, in_person: true, map }.intent(intent);
    Ok(checked.map_err(Refusal::BadIntent)?.flat())
}
