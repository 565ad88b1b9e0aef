//! What stands for the open turn in a seat that changes hands.

use std::collections::BTreeMap;

use adjutant_rules::{
    model::{
        clock::State,
        ids::{DispatchId, ForceId},
        personal_action::PersonalAction,
        text,
    },
    state::{dispatch::Origin, route::Stop},
};

use super::{Orders, Seats};
use crate::{
    app::{
        base::{Field, Result},
        games::unsaid::words_on_route,
    },
    store::{Db, dispatches, dispatches::Status, games::Game, resolves},
};

/// As much of it as can still be taken back.
#[derive(Default)]
pub struct TurnOrders {
    dispatches: Vec<DispatchId>,
    route: Vec<Stop>,
    has_conduct: bool,
}

impl TurnOrders {
    /// Only of the forces that have any. Once players can no longer write, their orders have gone.
    pub(super) async fn of_game(db: &mut Db, game: &Game) -> Result<BTreeMap<ForceId, Self>> {
        let mut all: BTreeMap<ForceId, Self> = BTreeMap::new();
        if game.shown_state() != State::Open {
            return Ok(all);
        }
        for dispatch in dispatches::of_turn(db, &game.id, game.turn, None).await? {
            if dispatch.origin == Origin::Written && !dispatch.heard {
                all.entry(dispatch.from).or_default().dispatches.push(dispatch.id);
            }
        }
        let mut routes = Field::load(db, &game.id, game.turn).await?.world.routes.clone();
        routes.extend(dispatches::routes(db, &game.id, game.turn).await?);
        for (force, stops) in routes.into_iter().filter(|(_, stops)| !stops.is_empty()) {
            all.entry(force).or_default().route = stops;
        }
        for force in resolves::of_turn(db, &game.id, game.turn).await?.into_keys() {
            all.entry(force).or_default().has_conduct = true;
        }
        Ok(all)
    }

    /// "2 dispatches and a route"
    pub fn in_words(&self) -> String {
        let parts = [
            (!self.dispatches.is_empty()).then(|| text::count(self.dispatches.len(), "dispatch")),
            (!self.route.is_empty()).then(|| "a route".to_owned()),
            self.has_conduct.then(|| "his conduct in a fight".to_owned()),
        ];
        text::listed(&parts.into_iter().flatten().collect::<Vec<_>>())
    }
}

impl Seats {
    /// Says what became of the papers, if there were any. That is for a moderator's eyes only.
    pub(super) async fn hand_over(
        &self,
        db: &mut Db,
        game: &Game,
        force: &ForceId,
        orders: Orders,
    ) -> Result<Option<String>> {
        let Some(papers) = TurnOrders::of_game(db, game).await?.remove(force) else { return Ok(None) };
        let what = papers.in_words();
        if orders == Orders::Keep {
            return Ok(Some(format!("What was written for this turn stands: {what}.")));
        }
        for id in &papers.dispatches {
            dispatches::set_status(db, &game.id, id, Status::Shelved).await?;
        }
        if !papers.route.is_empty() {
            let unsaid = words_on_route(db, &game.id, game.turn, force, &papers.route).await?;
            dispatches::shelve(db, &game.id, &unsaid, self.shared.now()).await?;
            dispatches::save_route(db, &game.id, game.turn, force, &[]).await?;
        }
        resolves::save(db, &game.id, game.turn, force, &PersonalAction::default()).await?;
        Ok(Some(format!("What was written for this turn is withdrawn: {what}.")))
    }
}
