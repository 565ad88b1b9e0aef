//! All that a moderator's page is made from. Only his authorisation can load it.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::{
    model::{
        clock::State,
        forces::{CommandState, Force},
        ids::{DispatchId, ForceId},
    },
    state::{dispatch::Dispatch, world::World},
};

use super::{
    Moderation,
    drafts::{Draft, TurnInputs},
};
use crate::{
    app::{
        base::{
            Caller, Error, Field, Result,
            access::Moderated,
            lifecycle::checks::{At, MeantFor},
        },
        games::seats::life::Life,
    },
    report::Heading,
    schedule::Schedule,
    store::{
        Db,
        accounts::{self, Account, Role},
        dispatches,
        games::{self, Opened},
        seats::{self, Seat, Tenure},
        silence,
    },
};

/// The game as it lies before its moderator.
pub struct Overview {
    pub heading: Heading,
    pub schedule: Schedule,
    pub at: At,
    /// The field as the turn started.
    pub start: Field,
    /// Once the turn is closed.
    pub draft: Option<Draft>,
    pub seats: Vec<Seat>,
    pub away: Vec<Seat>,
    /// The forces that have a route for this turn.
    pub riders: Vec<ForceId>,
    /// The officers whose drafted reports he has accepted in this review.
    pub have_reported: Vec<ForceId>,
    pub members: Vec<(Role, Account)>,
    pub opened: Opened,
}

impl Overview {
    /// The world that his changes describe: the turn's start while it is open, and its end once closed.
    pub fn world(&self) -> &World {
        self.draft.as_ref().map_or(&self.start.world, |draft| &draft.outcome.next)
    }

    /// Whether publishing the draft would go on to another turn of its batch, and so send no reports.
    pub fn batch_goes_on(&self) -> bool {
        self.draft.is_some() && self.world().opening.batch_from.is_some()
    }

    pub fn command_state(&self, force: &Force) -> CommandState {
        self.world().forces.command_state(force, &self.start.battle.rules.command, self.world().now.turn)
    }

    /// A dispatch that the draft itself wrote, and that is therefore not yet stored.
    pub fn made_by_draft(&self, id: &DispatchId) -> Option<&Dispatch> {
        self.draft.iter().flat_map(|draft| &draft.outcome.made).find(|made| made.id == *id)
    }

    pub fn played(&self) -> BTreeSet<ForceId> {
        self.seats.iter().map(|seat| seat.force.clone()).collect()
    }

    pub fn life(&self, force: &ForceId) -> Life {
        Life::of(force, self.seats.iter().chain(&self.away))
    }

    pub fn seat(&self, force: &ForceId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.force == *force)
    }
}

impl Moderation {
    pub async fn overview(&self, caller: &Caller, game: &str) -> Result<Overview> {
        let mut tx = self.shared.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        self.load_overview(&mut tx, &game).await
    }

    /// The turns missed in a row by each player who has not been heard from in this one either.
    pub async fn missed_turns(&self, caller: &Caller, game: &str) -> Result<BTreeMap<ForceId, u32>> {
        let mut tx = self.shared.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        Ok(silence::missed(&mut tx, &game.id, game.shown_turn).await?)
    }

    /// A force with its player, and with its command state worked out.
    pub async fn force(&self, caller: &Caller, game: &str, meant: MeantFor, id: &ForceId) -> Result<Force> {
        let mut tx = self.shared.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let overview = self.load_overview(&mut tx, &game).await?;
        let force = overview.world().forces.get(id).ok_or(Error::NotFound)?;
        if meant.turn.is_some() || meant.at.is_some() {
            game.require_moment(meant)?;
        }
        let player = overview.seat(id).map(|seat| seat.email.clone());
        let mut shown = Force { player, ..force.clone() };
        shown.chain.command_state = Some(overview.command_state(force));
        Ok(shown)
    }

    pub(in crate::app) async fn load_overview(&self, db: &mut Db, game: &Moderated) -> Result<Overview> {
        let mut have_reported = Vec::new();
        let (start, draft) = if game.state == State::Closed {
            let inputs = TurnInputs::load(db, game).await?;
            have_reported.extend(inputs.reporters());
            let (start, draft) = self.drafts.play(inputs).await?;
            (start, Some(draft))
        } else {
            (Field::load(db, &game.id, game.turn).await?, None)
        };
        let mut routes = start.world.routes.clone();
        routes.extend(dispatches::routes(db, &game.id, game.turn).await?);
        let mut members = Vec::new();
        for role in [Role::Moderator, Role::Observer] {
            members.extend(
                accounts::members(db, &game.id, role).await?.into_iter().map(|account| (role, account)),
            );
        }
        Ok(Overview {
            riders: routes
                .into_iter()
                .filter(|(_, stops)| !stops.is_empty())
                .map(|(force, _)| force)
                .collect(),
            heading: game.heading(game.state, start.world.now),
            schedule: game.schedule.clone(),
            at: game.at(),
            start,
            draft,
            seats: seats::of_game(db, &game.id, Tenure::Holding).await?,
            away: seats::of_game(db, &game.id, Tenure::Away).await?,
            have_reported,
            members,
            opened: games::opened(db, &game.id).await?,
        })
    }
}
