//! What an officer was to say on a route that is taken back.

use adjutant_rules::{
    model::{clock::Turn, ids::ForceId},
    state::{
        dispatch::{Dispatch, Origin},
        route::Stop,
        view::View,
    },
};

use crate::{
    app::base::{Field, Result},
    secret,
    store::Db,
};

/// A route is dropped, but what its rider meant to say is kept like any dispatch.
pub async fn words_on_route(
    db: &mut Db,
    game: &str,
    turn: Turn,
    rider: &ForceId,
    stops: &[Stop],
) -> Result<Vec<Dispatch>> {
    if stops.iter().all(|stop| stop.text.is_none()) {
        return Ok(Vec::new());
    }
    let Field { battle, world } = Field::load(db, game, turn).await?;
    let Some(rider) = world.forces.get(rider) else { return Ok(Vec::new()) };
    let view = View::of(&world, rider, &battle.rules);
    let words = |stop: &Stop| {
        let (to, text) = (view.addressee(stop.force.as_ref()?).ok()?, stop.text.clone()?);
        let (id, kind) = (secret::id().into(), stop.kind.unwrap_or_default());
        Some(Dispatch::free(id, world.now, &view.own, to, kind, text, Origin::Route))
    };
    Ok(stops.iter().filter_map(words).collect())
}
