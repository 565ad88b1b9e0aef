//! The people of a game: players, stand-ins, moderators and observers.

use super::{App, Caller, Error, Field, Result, Role, Seat, desk};
use crate::{
    address,
    game::{clock::State, ids::ForceId},
    report::mails,
    store::{
        Db, accounts,
        games::{self, Game},
        outbox,
        seats::{self, Tenure},
        sessions::Grant,
    },
};

pub enum Seating {
    /// A new player or a new address; with none, the force becomes a non-player one.
    Player(Option<String>),
    /// The player is away. With no stand-in the force runs as a non-player one meanwhile.
    Away {
        stand_in: Option<String>,
    },
    Back,
}

impl App {
    /// Changes all of the seats or none.
    pub async fn seat(&self, caller: &Caller, game: &str, changes: Vec<(ForceId, Seating)>) -> Result<()> {
        let mut tx = self.store.write().await?;
        let game = caller.manage(&mut tx, game).await?;
        if game.is_sealed() {
            self.seat_openly(&mut tx, &game, changes).await?;
            return self.commit(tx).await;
        }
        for (force, seating) in changes {
            self.change_seat(&mut tx, &game, &force, seating).await?;
        }
        self.commit(tx).await
    }

    pub(super) async fn change_seat(
        &self,
        db: &mut Db,
        game: &Game,
        force: &ForceId,
        seating: Seating,
    ) -> Result<()> {
        let shown = Field::load(db, &game.id, game.shown_turn).await?;
        let holder = seats::of_force(db, &game.id, force, Tenure::Holding).await?;
        let absent = seats::of_force(db, &game.id, force, Tenure::Away).await?;
        if shown.force(force).is_err() && holder.is_none() {
            return Err(Error::invalid(format!(
                "there is no force \"{force}\" in the turn that players see; a new one can be seated once it is published"
            )));
        }
        let name = shown.world.forces.name(force);
        let parse = |typed: Option<String>| {
            typed
                .map(|typed| address::parse(&typed).map_err(|why| Error::invalid(format!("{name}: {why}"))))
                .transpose()
        };
        match seating {
            Seating::Player(email) => {
                let email = parse(email)?;
                if email.as_ref() == holder.as_ref().map(|seat| &seat.email) {
                    return Ok(());
                }
                unseat(db, holder.as_ref(), Tenure::Ended).await?;
                self.invite(db, game, force, email).await?;
            }
            Seating::Away { stand_in } => {
                if absent.is_some() || holder.is_none() {
                    return Err(Error::Conflict(format!("{name} has no player who could go away.")));
                }
                unseat(db, holder.as_ref(), Tenure::Away).await?;
                self.invite(db, game, force, parse(stand_in)?).await?;
            }
            Seating::Back => {
                let Some(regular) = absent else { return Ok(()) };
                unseat(db, holder.as_ref(), Tenure::Ended).await?;
                seats::set_tenure(db, &regular.id, Tenure::Holding).await?;
                self.greet(db, game, force).await?;
            }
        }
        Ok(games::revise(db, &game.id).await?)
    }

    async fn invite(&self, db: &mut Db, game: &Game, force: &ForceId, email: Option<String>) -> Result<()> {
        let Some(email) = email else { return Ok(()) };
        accounts::ensure(db, &email).await?;
        seats::add(db, &game.id, force, &email).await?;
        self.greet(db, game, force).await
    }

    async fn greet(&self, db: &mut Db, game: &Game, force: &ForceId) -> Result<()> {
        if game.state == State::Setup {
            return Ok(());
        }
        let desk = desk::load(db, game, force).await?;
        self.issue_reports(db, &[desk], mails::invitation).await
    }

    /// A link for the moderator to pass on by other means. It opens that seat in that game, and nothing else.
    pub async fn seat_link(&self, caller: &Caller, game: &str, force: &ForceId) -> Result<String> {
        let mut tx = self.store.write().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let desk = desk::load(&mut tx, &game, force).await?;
        let holder = desk.holder.as_ref().ok_or(Error::NotFound)?;
        let link = self.make_link(&mut tx, &Grant::seat(&holder.seat), &desk.path()).await?;
        tx.commit().await?;
        Ok(link)
    }

    /// Adds a moderator or observer; with no role, removes one.
    pub async fn set_member(
        &self,
        caller: &Caller,
        game: &str,
        email: &str,
        role: Option<Role>,
    ) -> Result<()> {
        let mut tx = self.store.write().await?;
        let game = caller.moderate(&mut tx, game).await?;
        if role == Some(Role::Host) {
            return Err(Error::invalid("Only a sealed game has a host."));
        }
        let account = accounts::ensure(&mut tx, &address::parse(email).map_err(Error::invalid)?).await?;
        if accounts::role(&mut tx, &game.id, &account.id).await? == role {
            return Ok(());
        }
        accounts::set_role(&mut tx, &game.id, &account.id, role).await?;
        if accounts::members(&mut tx, &game.id, Role::Moderator).await?.is_empty() {
            return Err(Error::conflict("A game needs a moderator. Add another before this one leaves."));
        }
        if let Some(role) = role {
            let words = [format!(
                "{} has made you {} {role} of this game.",
                game.by,
                if role == Role::Observer { "an" } else { "a" }
            )];
            self.tell_member(&mut tx, &game, &account, &format!("invitation as {role}"), &words).await?;
        }
        self.commit(tx).await
    }
}

/// His links and sessions open nothing from now on, and mail that has not left stays.
async fn unseat(db: &mut Db, seat: Option<&Seat>, tenure: Tenure) -> Result<()> {
    if let Some(seat) = seat {
        seats::set_tenure(db, &seat.id, tenure).await?;
        outbox::cancel_for_seat(db, &seat.id).await?;
    }
    Ok(())
}
