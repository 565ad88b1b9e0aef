//! A game as its people find it listed.

use adjutant_rules::model::{clock::State, ids::ForceId, stakes::Verdict};

use super::{Games, sealed::ending::proposed_end};
use crate::{
    app::base::{Caller, Error, Field, Result, access::Visit, guarded},
    report::{Heading, wording::stakes},
    schedule,
    store::{Db, accounts::Role, games, worlds},
};

/// A game as one of its people finds it listed.
pub struct Listed {
    pub heading: Heading,
    pub role: Option<Role>,
    /// His seats, each with its officer's name.
    pub seats: Vec<(ForceId, String)>,
    pub result: Option<Verdict>,
    pub result_in_words: Vec<String>,
    /// That of its dice, once it has ended.
    pub secret: Option<String>,
    pub is_put_away: bool,
    /// From when a sealed game can be ended, if that has been proposed.
    pub proposed_end: Option<String>,
    /// When it was opened, if it is listed beside another of its name.
    pub opened: Option<String>,
}

#[derive(Default)]
pub struct Listing {
    pub games: Vec<Listed>,
    /// The names of his games that the server has failed to read.
    pub unreadable: Vec<String>,
    /// Why each game that he has played in and cannot open is closed to him.
    pub closed: Vec<String>,
}

impl Listing {
    pub fn put_away(&self) -> usize {
        self.games.iter().filter(|game| game.is_put_away).count()
    }
}

impl Games {
    pub async fn get(&self, caller: &Caller, game: &str) -> Result<Listed> {
        let mut tx = self.shared.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        listed(&mut tx, visit).await
    }

    pub async fn list(&self, caller: &Caller) -> Result<Listing> {
        caller.require(true)?;
        let mut tx = self.shared.store.read().await?;
        let mut ids = match &caller.account {
            Some(account) => games::of_member(&mut tx, &account.id).await?,
            None => Vec::new(),
        };
        for id in caller.games_played(&mut tx).await? {
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        let mut listing = Listing::default();
        for id in ids {
            let read = async {
                let visit = caller.visit(&mut tx, &id).await?;
                listed(&mut tx, visit).await
            };
            match guarded(read).await {
                Err(fault @ Error::Internal(_)) => {
                    tracing::error!("game {id} cannot be listed: {}", fault.cause());
                    listing.unreadable.push(games::name(&mut tx, &id).await?);
                }
                Err(Error::Unseated { why, .. }) => listing.closed.push(why),
                read => listing.games.push(read?),
            }
        }
        let names: Vec<String> = listing.games.iter().map(|game| game.heading.name.clone()).collect();
        for Listed { heading, opened, .. } in &mut listing.games {
            if names.iter().filter(|name| **name == heading.name).count() > 1 {
                *opened =
                    Some(schedule::in_words(games::created_at(&mut tx, &heading.id).await?, heading.zone));
            }
        }
        Ok(listing)
    }
}

async fn listed(db: &mut Db, visit: Visit) -> Result<Listed> {
    let game = &visit.game;
    let (state, turn) =
        if visit.is_moderator() { (game.state, game.turn) } else { (game.shown_state(), game.shown_turn) };
    let mut heading = game.heading(state, worlds::moment(db, &game.id, turn).await?);
    let mut seats = Vec::new();
    if let Some(first) = visit.seats.first() {
        heading.zone = first.time_zone.as_ref().and_then(|zone| zone.parse().ok()).unwrap_or(heading.zone);
        let world = Field::load(db, &game.id, game.shown_turn).await?.world;
        seats.extend(visit.seats.iter().map(|seat| (seat.force.clone(), world.forces.name(&seat.force))));
    }
    let (mut result, mut result_in_words) = (None, Vec::new());
    if state == State::Ended {
        let Field { battle, world } = Field::load(db, &game.id, game.turn).await?;
        result = world.operations.score.verdict.clone();
        result_in_words.extend(result.iter().flat_map(|verdict| stakes::verdict(verdict, &battle.sides)));
    }
    let secret = (state == State::Ended).then(|| game.secret.clone());
    let is_put_away = visit.has_put_away(db).await?;
    let proposed_end = proposed_end(db, &heading).await?;
    Ok(Listed {
        heading,
        role: visit.role,
        seats,
        result,
        result_in_words,
        secret,
        is_put_away,
        proposed_end,
        opened: None,
    })
}
