//! What a player does while a turn is open, and a moderator may do for any force.

use serde::{Deserialize, Serialize};

use super::{App, Caller, Error, Field, Logged, RequestKey, Result, access::Visit, compute, desk, once};
use crate::{
    game::{
        clock::{State, Turn},
        dispatch::{
            Delivery, Dispatch, Origin,
            route::{self, Stop},
            writing::{Papers, Refusal, Writing},
        },
        ids::{DispatchId, ForceId},
        knowledge::View,
        ruling::Ruling,
    },
    report::mails,
    secret,
    store::{
        Db, deliveries,
        dispatches::{self, Status},
        games, rulings,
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

    async fn own_dispatch(&self, db: &mut Db, id: &DispatchId) -> Result<dispatches::Stored> {
        let stored = dispatches::get(db, &self.game.id, id).await?;
        stored.filter(|stored| self.speaks_for(&stored.dispatch.from)).ok_or(Error::NotFound)
    }

    fn require_changeable(&self, stored: &dispatches::Stored, late: bool) -> Result<()> {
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
        let mut tx = self.store.write().await?;
        let visit = caller.visit(&mut tx, game).await?;
        if let Some(stored) = once::earlier(&mut tx, request).await? {
            tx.commit().await?;
            return serde_json::from_str(&stored).map_err(|why| Error::Internal(why.into()));
        }
        let field = Field::load(&mut tx, game, visit.game.turn).await?;
        let mut all = Vec::new();
        for writing in writings {
            all.push(self.store_writing(&mut tx, &visit, &field, secret::id().into(), writing, late).await?);
        }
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
        let mut tx = self.store.write().await?;
        let visit = caller.visit(&mut tx, game).await?;
        let stored = visit.own_dispatch(&mut tx, id).await?;
        visit.require_changeable(&stored, late)?;
        if writing.from != stored.dispatch.from {
            return Err(Error::invalid("A dispatch keeps its sender. Withdraw it, and write another."));
        }
        let field = Field::load(&mut tx, game, visit.game.turn).await?;
        let writing = Writing { sees: stored.dispatch.sees.filter(|_| writing.sighting), ..writing.clone() };
        let written = self.store_writing(&mut tx, &visit, &field, id.clone(), &writing, late).await?;
        self.commit(tx).await?;
        Ok(written)
    }

    pub(super) async fn store_writing(
        &self,
        db: &mut Db,
        visit: &Visit,
        field: &Field,
        id: DispatchId,
        writing: &Writing,
        late: bool,
    ) -> Result<Written> {
        let (game, from) = (&visit.game, &writing.from);
        if !visit.speaks_for(from) {
            return Err(Refusal::UnknownForce.into());
        }
        if (writing.waive || writing.sighting) && !visit.is_moderator() {
            return Err(Error::invalid("Only a moderator may waive a refusal or send a sighting report."));
        }
        visit.require_writable(writing.turn, late)?;

        let view = visit.view(db, field, from, writing.waive).await?;
        let written = dispatches::of_turn(db, &game.id, game.turn, Some(from)).await?;
        let inbox = if writing.refers_to_inbox() {
            deliveries::told(db, &game.id, from, 0).await?
        } else {
            Vec::new()
        };
        let mut accepted =
            writing.check(id, &view, &Papers { written: &written, inbox: &inbox }, &field.battle.map)?;

        let dispatch = &mut accepted.dispatch;
        let is_talk = dispatch.in_person && game.shown_state() == State::Open;
        if is_talk && let Some(hearer) = seats::of_force(db, &game.id, &dispatch.to, Tenure::Holding).await? {
            dispatch.heard = true;
            let words = Delivery::spoken(dispatch, view.own.hex);
            deliveries::add_spoken(db, &game.id, &words).await?;
            let desk = desk::build(game, field, &dispatch.to, Some(&hearer), Vec::new(), &[])?;
            self.mail_holder(db, &desk, mails::spoken(&desk, &words)).await?;
        }
        dispatches::save(db, &game.id, dispatch, self.now()).await?;
        for cancelled in &accepted.cancels {
            dispatches::set_status(db, &game.id, cancelled, Status::Cancelled).await?;
        }
        for refusal in &accepted.waived {
            let waiver = Ruling::Waiver { dispatch: dispatch.id.clone(), refusal: refusal.to_string() };
            rulings::add(db, &game.id, &Logged::new(game, waiver, &visit.name, self.now())).await?;
        }
        if game.state == State::Closed {
            games::revise(db, &game.id).await?;
        }
        Ok(Written { dispatch: accepted.dispatch, cancelled: accepted.cancels })
    }

    pub async fn withdraw(&self, caller: &Caller, game: &str, id: &DispatchId, late: bool) -> Result<()> {
        let mut tx = self.store.write().await?;
        caller.visit(&mut tx, game).await?.withdraw(&mut tx, id, late).await?;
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
        let mut tx = self.store.write().await?;
        let stops = caller.visit(&mut tx, game).await?.set_route(&mut tx, force, turn, stops, false).await?;
        tx.commit().await?;
        Ok(stops)
    }

    pub async fn set_done(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        turn: Turn,
        done: bool,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        caller.visit(&mut tx, game).await?.set_done(&mut tx, force, turn, done).await?;
        Ok(tx.commit().await?)
    }
}

impl Visit {
    /// Also clears away a dispatch that was cancelled or shelved.
    pub async fn withdraw(&self, db: &mut Db, id: &DispatchId, late: bool) -> Result<()> {
        let stored = self.own_dispatch(db, id).await?;
        match stored.status {
            Status::Shelved => {}
            Status::Cancelled => self.require_writable(stored.dispatch.turn, late)?,
            Status::Standing | Status::Withdrawn => self.require_changeable(&stored, late)?,
        }
        dispatches::set_status(db, &self.game.id, id, Status::Withdrawn).await?;
        Ok(games::revise(db, &self.game.id).await?)
    }

    /// Replaces an officer's route. With no stops he stays where he is.
    pub async fn set_route(
        &self,
        db: &mut Db,
        force: &ForceId,
        turn: Turn,
        stops: Vec<Stop>,
        late: bool,
    ) -> Result<Vec<Stop>> {
        self.require_force(force)?;
        let field = Field::load(db, &self.game.id, self.game.turn).await?;
        field.force(force)?;
        self.require_writable(turn, late)?;
        let view = self.view(db, &field, force, false).await?;
        let stops =
            compute(move || route::check(&stops, &view, &field.battle.map, &field.battle.rules)).await??;
        dispatches::save_route(db, &self.game.id, turn, force, &stops).await?;
        games::revise(db, &self.game.id).await?;
        Ok(stops)
    }

    /// "I am done", which also serves for "no orders".
    pub async fn set_done(&self, db: &mut Db, force: &ForceId, turn: Turn, done: bool) -> Result<()> {
        self.require_force(force)?;
        self.require_writable(turn, false)?;
        let seat = seats::of_force(db, &self.game.id, force, Tenure::Holding).await?;
        let seat = seat.ok_or_else(|| Error::conflict("No player holds that seat."))?;
        Ok(seats::set_done(db, &seat.id, done.then_some(turn)).await?)
    }
}
