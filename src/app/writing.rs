//! What a player does while a turn is open, and a moderator may do for any force.

use adjutant_rules::{
    model::{
        clock::{State, Turn},
        ids::{DispatchId, ForceId},
        personal_action::PersonalAction,
    },
    state::{
        dispatch::{
            Dispatch, Origin,
            route::Stop,
            writing::{Refusal, Writing},
        },
        knowledge::View,
    },
};
use serde::{Deserialize, Serialize};

use super::{App, Caller, Error, Field, RequestKey, Result, access::Visit, blotter::Blotter, once};
use crate::{
    secret,
    store::{
        Db,
        dispatches::{self, Status},
        seats::{self, Tenure},
    },
};

#[derive(Serialize, Deserialize)]
pub struct Written {
    pub dispatch: Dispatch,
    /// The earlier orders that it cancelled.
    pub cancelled: Vec<DispatchId>,
}

impl Written {
    /// What the writer should know, although the dispatch was taken.
    pub fn warnings(&self) -> Vec<String> {
        let Dispatch { to_name, flag, .. } = &self.dispatch;
        let cancels = (!self.cancelled.is_empty())
            .then(|| format!("It cancels your earlier order of this turn to {to_name}."));
        let flag = flag.as_ref().map(|flag| {
            format!("{flag}, which a written dispatch may not give, so the moderator will see a flag on it.")
        });
        cancels.into_iter().chain(flag).collect()
    }
}

impl Visit {
    /// A moderator who asks to may go on writing in review, and in the middle of a batch.
    pub(super) fn require_writable(&self, turn: Turn, late: bool) -> Result<()> {
        if late && self.is_moderator() && self.game.state != State::Setup {
            self.game.require_current(turn)
        } else {
            self.game.require_writable(turn)
        }
    }

    /// A player's force writes on what he knows, even by the moderator's hand, unless that is waived.
    pub(super) async fn view(
        &self,
        db: &mut Db,
        field: &Field,
        force: &ForceId,
        waive: bool,
    ) -> Result<View> {
        let (world, rules) = (&field.world, &field.battle.rules);
        let force = world.forces.get(force).ok_or(Refusal::UnknownForce)?;
        let knows_all = self.is_moderator()
            && (waive || seats::of_force(db, &self.game.id, &force.id, Tenure::Holding).await?.is_none());
        Ok(if knows_all { View::all_knowing(world, force, rules) } else { View::of(world, force, rules) })
    }

    pub(super) async fn own_dispatch(&self, db: &mut Db, id: &DispatchId) -> Result<dispatches::Stored> {
        let stored = dispatches::get(db, &self.game.id, id).await?;
        stored.filter(|stored| self.speaks_for(&stored.dispatch.from)).ok_or(Error::NotFound)
    }

    pub(super) fn require_changeable(&self, stored: &dispatches::Stored, late: bool) -> Result<()> {
        let dispatch = &stored.dispatch;
        if dispatch.heard {
            Err(Error::conflict("Those words have been spoken and heard, and cannot be taken back."))
        } else if stored.status != Status::Standing {
            Err(Error::conflict("That dispatch no longer stands. Write it anew."))
        } else if dispatch.turn < self.game.shown_turn
            || matches!(dispatch.origin, Origin::Route | Origin::PassedOn)
        {
            Err(Error::Conflict(format!(
                "That dispatch left in turn {}, and cannot be called back.",
                dispatch.turn
            )))
        } else {
            self.require_writable(dispatch.turn, late)
        }
    }
}

impl App {
    /// Stores all of the dispatches or none.
    pub async fn write(
        &self,
        caller: &Caller,
        game: &str,
        writings: &[Writing],
        late: bool,
        request: Option<&RequestKey>,
    ) -> Result<Vec<Written>> {
        let (mut tx, visit, field) = self.write_on_field(caller, game).await?;
        if let Some(stored) = once::earlier(&mut tx, request).await? {
            tx.commit().await?;
            return serde_json::from_str(&stored).map_err(|why| Error::Internal(why.into()));
        }
        let mut blotter = Blotter::new(&visit, &field, late);
        let mut all = Vec::new();
        for writing in writings {
            all.push(blotter.write(&mut tx, secret::id().into(), writing).await?);
        }
        blotter.store(self, &mut tx).await?;
        once::record(&mut tx, request, &serde_json::json!(all).to_string()).await?;
        self.commit(tx).await?;
        Ok(all)
    }

    pub async fn rewrite(
        &self,
        caller: &Caller,
        game: &str,
        id: &DispatchId,
        writing: &Writing,
        late: bool,
    ) -> Result<Written> {
        let (mut tx, visit, field) = self.write_on_field(caller, game).await?;
        let stored = visit.own_dispatch(&mut tx, id).await?;
        visit.require_changeable(&stored, late)?;
        if writing.from != stored.dispatch.from {
            return Err(Error::invalid("A dispatch keeps its sender. Withdraw it, and write another."));
        }
        let mut blotter = Blotter::new(&visit, &field, late);
        let writing = Writing { sees: stored.dispatch.sees.filter(|_| writing.sighting), ..writing.clone() };
        let written = blotter.write(&mut tx, id.clone(), &writing).await?;
        blotter.store(self, &mut tx).await?;
        self.commit(tx).await?;
        Ok(written)
    }

    pub async fn withdraw(&self, caller: &Caller, game: &str, id: &DispatchId, late: bool) -> Result<()> {
        let (mut tx, visit, field) = self.write_on_field(caller, game).await?;
        let mut blotter = Blotter::new(&visit, &field, late);
        blotter.withdraw(&mut tx, id).await?;
        blotter.store(self, &mut tx).await?;
        Ok(tx.commit().await?)
    }

    pub async fn set_route(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        turn: Turn,
        stops: Vec<Stop>,
    ) -> Result<Vec<Stop>> {
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let visit = caller.visit(&mut snapshot, game).await?;
            let field = Field::load(&mut snapshot, game, visit.game.turn).await?;
            let mut blotter = Blotter::new(&visit, &field, false);
            let stops = blotter.set_route(&mut snapshot, force, turn, &stops).await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            blotter.store(self, &mut tx).await?;
            tx.commit().await?;
            return Ok(stops);
        }
    }

    pub async fn set_conduct(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        turn: Turn,
        resolve: &PersonalAction,
    ) -> Result<()> {
        let (mut tx, visit, field) = self.write_on_field(caller, game).await?;
        let mut blotter = Blotter::new(&visit, &field, false);
        blotter.set_conduct(&mut tx, force, turn, resolve).await?;
        blotter.store(self, &mut tx).await?;
        Ok(tx.commit().await?)
    }

    pub async fn set_done(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        turn: Turn,
        done: bool,
    ) -> Result<()> {
        let (mut tx, visit, field) = self.write_on_field(caller, game).await?;
        let mut blotter = Blotter::new(&visit, &field, false);
        blotter.set_done(&mut tx, force, turn, done).await?;
        blotter.store(self, &mut tx).await?;
        Ok(tx.commit().await?)
    }
}
