//! Who is calling, and what he is in a game.

use std::ops::{Deref, DerefMut};

use adjutant_rules::model::{clock::State, ids::ForceId};

use super::{Error, Result};
use crate::{
    report::Viewer,
    store::{
        Db,
        accounts::{Account, Role},
        games::{self, Game, Opened},
        parts::{self, Part},
        seats::{self, Seat, Tenure},
    },
};

#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub account: Option<Account>,
    /// Seats opened by their own links, each of which opens nothing else.
    pub(in crate::app) seats: Vec<String>,
}

impl Caller {
    pub fn is_signed_in(&self) -> bool {
        self.account.is_some() || !self.seats.is_empty()
    }

    /// What his requests are counted under.
    pub fn key(&self) -> Option<&str> {
        self.account.as_ref().map(|account| account.id.as_str()).or(self.seats.first().map(String::as_str))
    }

    /// Empty for one who has only a seat's link.
    pub(in crate::app) fn address(&self) -> &str {
        self.account.as_ref().map_or("", |account| &account.email)
    }

    pub fn may_create(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.admin || account.may_create)
    }

    pub fn require_creator(&self) -> Result<&Account> {
        self.require(self.may_create())?;
        self.account.as_ref().ok_or(Error::NotFound)
    }

    pub fn is_admin(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.admin)
    }

    pub(in crate::app) fn require(&self, allowed: bool) -> Result<()> {
        match (self.is_signed_in(), allowed) {
            (false, _) => Err(Error::NotSignedIn),
            (true, false) => Err(Error::NotFound),
            (true, true) => Ok(()),
        }
    }

    pub(in crate::app) async fn held_seats(&self, db: &mut Db) -> Result<Vec<Seat>> {
        Ok(seats::held(db, self.account.as_ref().map(|account| account.email.as_str()), &self.seats).await?)
    }

    /// Also those in which he is away, or has lost his seat.
    pub(in crate::app) async fn games_played(&self, db: &mut Db) -> Result<Vec<String>> {
        Ok(seats::games_of(db, self.account.as_ref().map(|account| account.email.as_str()), &self.seats)
            .await?)
    }

    pub(in crate::app) async fn visit(&self, db: &mut Db, game: &str) -> Result<Visit> {
        self.require(true)?;
        let part = parts::get(db, game, self.account.as_ref(), &self.seats).await?;
        let Part { game: stored, role, seats } = part.ok_or(Error::NotFound)?;
        // Nobody observes a game in which he has a seat, even one that he is away from.
        let is_seated = seats.iter().any(|seat| seat.tenure != Tenure::Ended);
        let role = role.filter(|role| *role != Role::Observer || !is_seated);
        let (seats, left): (Vec<_>, Vec<_>) =
            seats.into_iter().partition(|seat| seat.tenure == Tenure::Holding);
        // Whoever has played may read the story, and what a sealed game's host does.
        let may_look_on = !left.is_empty() && (stored.state == State::Ended || stored.is_sealed());
        if role.is_none() && seats.is_empty() && !may_look_on {
            return Err(shut_out(&stored, left.iter()));
        }
        if stored.rewinding.is_some() {
            return Err(Error::Unavailable("The game is being rewound. Try again in a minute.".to_owned()));
        }
        let opened =
            if role == Some(Role::Observer) { games::opened(db, game).await? } else { Opened::default() };
        let name = self.address().to_owned();
        Ok(Visit { game: stored, role, seats, left, name, opened })
    }

    /// For seats, the schedule and the start, which a host has as well. It opens no secrets.
    pub(in crate::app) async fn manage(&self, db: &mut Db, game: &str) -> Result<Game> {
        let visit = self.visit(db, game).await?;
        self.require(matches!(visit.role, Some(Role::Moderator | Role::Host)))?;
        Ok(visit.game)
    }

    pub(in crate::app) async fn moderate(&self, db: &mut Db, game: &str) -> Result<Moderated> {
        self.visit(db, game).await?.moderated()
    }
}

/// Somebody is told why a seat that was his no longer opens. Of any other he learns nothing.
fn shut_out<'a>(game: &Game, left: impl Iterator<Item = &'a Seat>) -> Error {
    let (name, tenures) = (&game.name, left.map(|seat| seat.tenure).collect::<Vec<_>>());
    let why = match game.state {
        _ if tenures.is_empty() => return Error::NotFound,
        State::Ended => format!("{name} has ended. Its whole story is open to you."),
        _ if tenures.contains(&Tenure::Away) => format!(
            "You are recorded as away from {name}, so your desk is closed. Tell the moderator when you are back."
        ),
        _ => format!(
            "You no longer have that seat in {name}: it has passed to another address, or is empty. \
             When the game ends, you can read its whole story."
        ),
    };
    let onward = if game.state == State::Ended {
        Some(("Read the whole story", format!("/games/{}/story", game.id)))
    } else {
        game.is_sealed().then(|| ("The Host page", format!("/games/{}/host", game.id)))
    };
    Error::Unseated { why, onward }
}

/// A caller inside a game that he has some part in.
#[derive(Clone)]
pub struct Visit {
    pub game: Game,
    pub role: Option<Role>,
    pub seats: Vec<Seat>,
    /// The seats that he is away from, or has lost. They open nothing.
    pub left: Vec<Seat>,
    /// His account's address, for the log.
    pub name: String,
    /// What is open to him as an observer.
    pub opened: Opened,
}

impl Visit {
    pub fn is_moderator(&self) -> bool {
        self.role == Some(Role::Moderator)
    }

    pub fn moderated(&self) -> Result<Moderated> {
        self.is_moderator()
            .then(|| Moderated { game: self.game.clone(), by: self.name.clone() })
            .ok_or(Error::NotFound)
    }

    pub fn is_observer(&self) -> bool {
        self.role == Some(Role::Observer)
    }

    /// As what he may read a force's desk.
    pub fn viewer(&self, force: &ForceId) -> Result<Viewer> {
        if self.opened.desks.contains(force) && !self.speaks_for(force) {
            return Ok(Viewer::Observer);
        }
        self.require_force(force)?;
        Ok(if self.seats.iter().any(|seat| seat.force == *force) {
            Viewer::Player
        } else {
            Viewer::Moderator
        })
    }

    pub fn speaks_for(&self, force: &ForceId) -> bool {
        self.is_moderator() || self.seats.iter().any(|seat| seat.force == *force)
    }

    pub fn require_force(&self, force: &ForceId) -> Result<()> {
        if !self.speaks_for(force) {
            Err(shut_out(&self.game, self.left.iter().filter(|seat| seat.force == *force)))
        } else if self.game.state == State::Setup && !self.is_moderator() {
            Err(Error::conflict("The game has not started. You will get a mail when it does."))
        } else {
            Ok(())
        }
    }
}

/// A game whose secrets may be read. Only a moderator's authorisation makes one, or the schedule that acts for him.
pub struct Moderated {
    game: Game,
    /// Whose name goes in the log.
    pub by: String,
}

impl Moderated {
    pub fn by_schedule(game: Game) -> Self {
        Self { game, by: "the schedule".to_owned() }
    }
}

impl Deref for Moderated {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Moderated {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
