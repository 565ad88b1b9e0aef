//! Sealed games. Nobody moderates one, so nothing that needs a moderator opens to anybody,
//! and what its host may do is done before all the players.

mod alone;
mod ending;
mod filed_mail;
mod pace;
mod seats;

use std::collections::BTreeSet;

use adjutant_rules::model::clock::{State, Turn};
pub use alone::PlayedOn;
pub(super) use ending::proposed_end;
pub use seats::Place;

use super::{App, Caller, Error, Field, Result, Role, heralds::shown_heading};
use crate::{
    address,
    report::{Heading, mails::Undone},
    scenario::Battle,
    schedule::Schedule,
    store::{
        Db, accounts,
        games::{self, Game},
        host_deeds, sealed,
        seats::{
            Tenure, {self as stored},
        },
    },
};

/// All that a host sees of his game. Every player sees the same.
pub struct Hosting {
    pub heading: Heading,
    pub is_callers: bool,
    /// If an administrator is in the game.
    pub weak_seal: Option<String>,
    /// What the battle lacks, which nobody is there to make up for.
    pub shortcomings: Vec<String>,
    pub last_turn: Option<Turn>,
    /// Only for a host who plays alone.
    pub is_quiet: Option<bool>,
    pub schedule: Schedule,
    pub places: Vec<Place>,
    /// Newest first.
    pub deeds: Vec<(Turn, String)>,
    pub motion: Option<ending::Motion>,
}

async fn hosted(db: &mut Db, caller: &Caller, game: &str) -> Result<Game> {
    Some(caller.manage(db, game).await?)
        .filter(Game::is_sealed)
        .ok_or_else(|| Error::conflict("The game is not sealed."))
}

impl App {
    pub async fn hosting(&self, caller: &Caller, game: &str) -> Result<Hosting> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        caller.require(visit.game.is_sealed())?;
        let Field { battle, world } = Field::load(&mut tx, game, 1).await?;
        Ok(Hosting {
            heading: shown_heading(&mut tx, &visit.game).await?,
            is_callers: visit.role == Some(Role::Host),
            weak_seal: self.weak_seal(&mut tx, &visit.game).await?,
            shortcomings: battle.shortcomings(&world.forces),
            last_turn: battle.last_turn,
            is_quiet: sealed::is_quiet(&mut tx, game).await?,
            schedule: visit.game.schedule.clone(),
            places: seats::places(&mut tx, &visit.game).await?,
            deeds: host_deeds::of_game(&mut tx, game).await?,
            motion: ending::motion(&mut tx, &visit, self.now()).await?,
        })
    }

    /// Only before the start, so that he cannot stop the battle when it stands well for him.
    pub async fn set_last_turn(&self, caller: &Caller, game: &str, last_turn: Option<Turn>) -> Result<()> {
        let mut tx = self.write_in(game).await?;
        let game = hosted(&mut tx, caller, game).await?;
        if game.state != State::Setup {
            return Err(Error::conflict("The game has started, so its last turn stays as it is."));
        }
        if last_turn == Some(0) {
            return Err(Error::invalid("Turns are counted from 1."));
        }
        let battle = Battle { last_turn, ..games::battle(&mut tx, &game.id).await? };
        games::save_battle(&mut tx, &game.id, &battle).await?;
        Ok(tx.commit().await?)
    }

    /// Makes the host, or whom he names, the moderator. There is no way back.
    pub async fn unseal(&self, caller: &Caller, game: &str, moderator: Option<&str>) -> Result<()> {
        let mut tx = self.write_in(game).await?;
        let mut game = caller.manage(&mut tx, game).await?;
        let host = game.host.take().ok_or_else(|| Error::conflict("The game is not sealed."))?;
        let email = address::parse(moderator.unwrap_or(&host)).map_err(Error::invalid)?;
        let account = accounts::ensure(&mut tx, &email).await?;
        accounts::set_role(&mut tx, &game.id, &account.id, Some(Role::Moderator)).await?;
        games::save(&mut tx, &game).await?;

        let seated = stored::of_game(&mut tx, &game.id, Tenure::Holding).await?;
        let plays = if seated.iter().any(|seat| seat.email == email) { " He also holds a seat." } else { "" };
        let words = [format!(
            "The host, {host}, has unsealed the game. {email} now moderates it, and can see and change everything on both sides.{plays}"
        )];
        self.proclaim(&mut tx, &game, "the game is unsealed", &words).await?;
        let mut told: BTreeSet<String> = seated.into_iter().map(|seat| seat.email).collect();
        if email != host {
            told.insert(email);
            self.tell_member(&mut tx, &game, &account, "invitation as moderator", &words).await?;
        }
        for seat in stored::ever(&mut tx, &game.id).await? {
            if told.insert(seat.email.clone()) {
                self.tell_address(&mut tx, &game, &seat.email, "the game is unsealed", &words).await?;
            }
        }
        self.commit(tx).await
    }

    /// Puts a host's deed on the record, and mails it to every player. Before the start there is nothing to hide.
    async fn proclaim(&self, db: &mut Db, game: &Game, subject: &str, words: &[String]) -> Result<()> {
        if game.state == State::Setup {
            return Ok(());
        }
        host_deeds::add(db, &game.id, game.shown_turn, &words.join("\n")).await?;
        self.tell_players_until(db, game, Undone::Never, subject, words).await
    }

    /// Only for what every player could know as well.
    pub(super) async fn tell_host(
        &self,
        db: &mut Db,
        game: &Game,
        subject: &str,
        words: &[String],
    ) -> Result<()> {
        let Some(host) = &game.host else { return Ok(()) };
        let account = accounts::ensure(db, host).await?;
        self.tell_member(db, game, &account, subject, words).await
    }
}
