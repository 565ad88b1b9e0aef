//! When somebody may write, on what knowledge, and what he may take back.

use adjutant_rules::{
    model::{
        clock::{State, Turn},
        ids::{DispatchId, ForceId},
    },
    orders::refusal::Refusal,
    state::{dispatch::Origin, view::View},
};

use crate::{
    app::base::{Error, Field, Result, access::Visit},
    store::{
        Db,
        dispatches::{self, Status},
        seats::{self, Tenure},
    },
};

impl Visit {
    /// A moderator who asks to may go on writing in review, and in the middle of a batch.
    pub(in crate::app) fn require_writable(&self, turn: Turn, late: bool) -> Result<()> {
        if late && self.is_moderator() && self.game.state != State::Setup {
            self.game.require_current(turn)
        } else {
            self.game.require_writable(turn)
        }
    }

    /// A player's force writes on what he knows, even by the moderator's hand, unless that is waived.
    pub(in crate::app) async fn view(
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
