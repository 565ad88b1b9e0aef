//! Moderators and observers.

use super::{Seats, warnings};
use crate::{
    address,
    app::base::{Caller, Error, Result, post::notices::Notice},
    store::{
        accounts::{self, Role},
        seats::{self, Tenure},
    },
};

fn one(role: Role) -> String {
    format!("{} {role}", if role == Role::Observer { "an" } else { "a" })
}

impl Seats {
    /// Adds a moderator or observer; with no role, removes one. Says what happened.
    pub async fn set_member(
        &self,
        caller: &Caller,
        game: &str,
        email: &str,
        role: Option<Role>,
        warn_first: bool,
    ) -> Result<String> {
        let mut tx = self.shared.write_in(game).await?;
        let game = caller.moderate(&mut tx, game).await?;
        if role == Some(Role::Host) {
            return Err(Error::invalid("Only a sealed game has a host."));
        }
        let email = address::parse(email).map_err(Error::invalid)?;
        let account = accounts::ensure(&mut tx, &email).await?;
        let (subject, done, words) = match (accounts::role(&mut tx, &game.id, &account.id).await?, role) {
            (None, None) => {
                return Ok(format!("{email} is no moderator or observer, so nothing was changed."));
            }
            (Some(old), Some(new)) if old == new => {
                return Ok(format!("{email} is already {}, so nothing was changed.", one(old)));
            }
            (_, Some(new)) => (
                format!("invitation as {new}"),
                format!("{email} is invited as {}.", one(new)),
                format!("{} has made you {} of this game.", game.by, one(new)),
            ),
            (Some(old), None) => (
                format!("you are no longer {}", one(old)),
                format!("{email} is removed."),
                format!("{} has ended your part as {} of this game.", game.by, one(old)),
            ),
        };
        let ever = seats::ever(&mut tx, &game.id).await?;
        if role == Some(Role::Observer)
            && ever.iter().any(|seat| seat.email == email && seat.tenure != Tenure::Ended)
        {
            return Err(Error::Invalid(format!(
                "{email} has a seat in this game, and a player cannot see what is open to observers."
            )));
        }
        let known = warnings::of_game(&mut tx, caller, &game).await?;
        accounts::set_role(&mut tx, &game.id, &account.id, role).await?;
        if accounts::members(&mut tx, &game.id, Role::Moderator).await?.is_empty() {
            return Err(Error::conflict("A game needs a moderator. Add another before this one leaves."));
        }
        let mut fresh = warnings::of_game(&mut tx, caller, &game).await?;
        fresh.retain(|warning| !known.contains(warning));
        if warn_first && !fresh.is_empty() {
            return Err(warnings::refusal(&fresh));
        }
        self.shared.post.tell_member(&mut tx, &game, &account, Notice::new(&subject, &[words])).await?;
        self.shared.commit(tx).await?;
        Ok(done)
    }
}
