//! A host's hand on the seats.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::{
    clock::State,
    ids::{ForceId, SideId},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Orders, SeatChange, Seats,
    life::{Life, Seating},
};
use crate::{
    address,
    app::base::{Caller, Error, Field, Result, post::notices::Notice},
    store::{Db, end_wishes, games::Game, host_deeds, seats},
};

/// A seat under the name that it had at the start, so that nothing of the battle shows in it.
#[derive(Serialize, ToSchema)]
pub struct Place {
    pub force: ForceId,
    pub name: String,
    pub side: SideId,
    pub side_name: String,
    pub player: Option<String>,
    /// The player who is away from it. `player` is then his stand-in.
    pub away: Option<String>,
    /// The automatic general plays it while it has no player.
    pub automatic: bool,
}

impl Place {
    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.side_name)
    }

    pub fn holder(&self) -> &str {
        self.player.as_deref().unwrap_or(if self.automatic { "the automatic general" } else { "the dice" })
    }
}

pub async fn places(db: &mut Db, game: &Game) -> Result<Vec<Place>> {
    let Field { battle, world } = Field::load(db, &game.id, 1).await?;
    let seats = seats::ever(db, &game.id).await?;
    let mut places = Vec::new();
    for side in &battle.sides {
        for (_, force) in world.forces.of_side(&side.id) {
            let life = Life::of(&force.id, &seats);
            places.extend((force.seat || life != Life::Empty).then(|| Place {
                force: force.id.clone(),
                name: force.name.clone(),
                side: side.id.clone(),
                side_name: side.name.clone(),
                player: life.playing().cloned(),
                away: life.absent().cloned(),
                automatic: force.seat && battle.has_automatic_generals(),
            }));
        }
    }
    Ok(places)
}

/// What has been read cannot be unread, so a seat that was given up still counts.
async fn require_one_side_each(db: &mut Db, game: &Game, places: &[Place]) -> Result<()> {
    let mut sides: BTreeMap<String, &Place> = BTreeMap::new();
    for seat in seats::ever(db, &game.id).await? {
        let Some(place) = places.iter().find(|place| place.force == seat.force) else { continue };
        let first = sides.entry(seat.email.clone()).or_insert(place);
        if first.side != place.side {
            return Err(Error::Invalid(format!(
                "In a sealed game nobody may play on two sides, even one after the other: {} cannot have both {} and {}.",
                seat.email,
                first.label(),
                place.label()
            )));
        }
    }
    Ok(())
}

impl Game {
    pub(in crate::app) async fn require_fair_seats(&self, db: &mut Db) -> Result<()> {
        let places = places(db, self).await?;
        require_one_side_each(db, self, &places).await
    }

    /// The record opens with who sat where.
    pub(in crate::app) async fn record_first_seats(&self, db: &mut Db) -> Result<()> {
        let places = places(db, self).await?;
        let seats = places.iter().map(|place| format!("{}: {}", place.label(), place.holder()));
        let lines: Vec<String> =
            std::iter::once("The game started with these seats.".to_owned()).chain(seats).collect();
        Ok(host_deeds::add(db, &self.id, 1, &lines.join("\n")).await?)
    }
}

impl Seats {
    /// For a moderator, and for everybody in a sealed game.
    pub async fn places(&self, caller: &Caller, game: &str) -> Result<Vec<Place>> {
        let mut tx = self.shared.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        caller.require(visit.is_moderator() || visit.game.is_sealed())?;
        places(&mut tx, &visit.game).await
    }

    /// Says what has changed, in words that every player could be told.
    pub(super) async fn seat_openly(
        &self,
        db: &mut Db,
        game: &Game,
        changes: Vec<SeatChange>,
        orders: Orders,
    ) -> Result<Vec<String>> {
        if orders != Orders::Keep {
            return Err(Error::invalid("In a sealed game only a seat's own player can withdraw its orders."));
        }
        let before = places(db, game).await?;
        let mut named = BTreeSet::new();
        for SeatChange { force, seating, .. } in changes {
            // Any other force gets the same answer as none at all, so that he cannot grope for the enemy's.
            let place = before.iter().find(|place| place.force == force).ok_or(Error::NotFound)?;
            let (Seating::Player(typed) | Seating::ForGood(typed)) = seating else {
                return Err(Error::invalid(
                    "A sealed game records no absences. Give the seat another address, or none.",
                ));
            };
            // A seat that went and came back in one step would leave no difference to announce.
            if !named.insert(&place.force) {
                return Err(Error::invalid(format!("{} is named twice.", place.label())));
            }
            let email = typed.as_deref().map(address::parse).transpose();
            let email = email.map_err(|why| Error::invalid(format!("{}: {why}", place.name)))?;
            self.change_one(db, game, &force, Seating::ForGood(email)).await?;
        }
        let after = places(db, game).await?;
        require_one_side_each(db, game, &after).await?;

        let changed: Vec<(&Place, &Place)> =
            before.iter().zip(&after).filter(|(old, new)| old.player != new.player).collect();
        let done =
            changed.iter().map(|(_, new)| format!("{} is played by {}.", new.name, new.holder())).collect();
        if changed.is_empty() || game.state == State::Setup {
            return Ok(done);
        }
        let tell = |(old, new): &(&Place, &Place)| {
            let is_host = if new.player == game.host { ", who is the host himself" } else { "" };
            format!("The host has passed {} from {} to {}{is_host}.", new.label(), old.holder(), new.holder())
        };
        let (subject, mut words) = ("the seats have changed", changed.iter().map(tell).collect::<Vec<_>>());
        let has_newcomer = changed.iter().any(|(_, new)| new.player.is_some());
        if has_newcomer && !end_wishes::of_game(db, &game.id).await?.is_empty() {
            end_wishes::clear(db, &game.id).await?;
            words.push(
                "The proposal to end the game is dropped, since a new player has not been asked.".to_owned(),
            );
        }
        self.shared.post.proclaim(db, game, Notice::new(subject, &words)).await?;
        // Those who have lost their only seat have no desk at which to be told.
        words.push("You no longer have a seat. When the game ends, you can read its whole story.".to_owned());
        let unseated = changed.iter().filter_map(|(old, _)| old.player.as_ref());
        for email in unseated.collect::<BTreeSet<_>>() {
            if !after.iter().any(|place| place.player.as_ref() == Some(email)) {
                self.shared.post.tell_address(db, game, email, Notice::new(subject, &words)).await?;
            }
        }
        Ok(done)
    }
}
