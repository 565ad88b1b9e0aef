//! Making, listing, starting and ending games.

mod removal;
mod seat_marks;

use std::{collections::BTreeSet, sync::Arc};

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        clock::{GameTime, State},
        forces::Roster,
        ids::ForceId,
        stakes::Verdict,
    },
};

use super::{
    App, Caller, Error, Field, RequestKey, Result, Role, Seat, access::Visit, compute, guarded, once,
    post::Reports, preview::next_desks, recall::Recalled,
};
use crate::{
    report::{Heading, mails, wording::stakes},
    scenario,
    scenario::{Battle, Scenario},
    secret,
    store::{
        Db, accounts, games, games::Game, notes, rulings, sealed, seats, seats::Tenure, worlds,
        worlds::Packed,
    },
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

impl App {
    /// Reads an uploaded scenario, in TOML or JSON.
    pub async fn read_scenario(&self, caller: &Caller, bytes: Vec<u8>) -> Result<Scenario> {
        caller.require_creator()?;
        compute(move || scenario::from_bytes(&bytes)).await?.map_err(Error::faults)
    }

    pub async fn create_game(
        &self,
        caller: &Caller,
        scenario: Scenario,
        request: Option<&RequestKey>,
    ) -> Result<String> {
        self.make_game(caller, scenario, true, request).await
    }

    pub(super) async fn make_game(
        &self,
        caller: &Caller,
        scenario: Scenario,
        wants_mail: bool,
        request: Option<&RequestKey>,
    ) -> Result<String> {
        let account = caller.require_creator()?;
        let checked = compute(|| scenario.check()).await?.map_err(Error::faults)?;
        let played = checked.players.iter().map(|(force, _)| force.clone()).collect();
        let (first, packed) =
            first_world(checked.battle.into(), checked.forces, checked.start, played).await?;
        let game = Game {
            id: secret::id(),
            name: checked.name,
            state: State::Setup,
            turn: 1,
            shown_turn: 1,
            revision: 0,
            secret: secret::token(),
            schedule: checked.schedule,
            deadline: None,
            deadline_moved_in: None,
            remind_at: None,
            paused_at: None,
            publish_due: false,
            held: false,
            rewinding: None,
            host: checked.sealed.then(|| account.email.clone()),
        };
        let seated: Vec<Seat> =
            checked.players.iter().map(|(force, email)| Seat::new(&game.id, force, email)).collect();
        let mut snapshot = self.store.read().await?;
        // A request that is repeated must not be refused for the mail that it would send.
        let starts = !checked.setup && once::earlier(&mut snapshot, request).await?.is_none();
        let (started, invited) = (self.as_started(&game), if starts { seated.as_slice() } else { &[] });
        let desks = next_desks(&mut snapshot, &started, &first.field, &[], invited).await?;
        let invitations = self.write_reports(&mut snapshot, &desks, mails::invitation).await?;
        drop(snapshot);

        let mut tx = self.store.write().await?;
        if let Some(id) = once::earlier(&mut tx, request).await? {
            tx.commit().await?;
            return Ok(id);
        }
        games::insert(&mut tx, &game, self.now()).await?;
        games::save_battle(&mut tx, &game.id, &first.field.battle).await?;
        packed.save(&mut tx, &game.id).await?;
        first.keep_as_stored(&mut tx, &game.id).await?;
        sealed::set_quiet(&mut tx, &game.id, !wants_mail).await?;

        for seat in &seated {
            accounts::ensure(&mut tx, &seat.email).await?;
            seats::add(&mut tx, seat).await?;
        }
        if game.is_sealed() {
            game.require_fair_seats(&mut tx).await?;
        } else {
            accounts::set_role(&mut tx, &game.id, &account.id, Some(Role::Moderator)).await?;
        }
        if !checked.setup {
            self.open_first_turn(&mut tx, &game, &started, &invitations).await?;
        }
        once::record(&mut tx, request, &game.id).await?;
        self.commit(tx).await?;
        Ok(game.id)
    }

    pub async fn start_game(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.manage(&mut snapshot, game).await?;
            if game.state != State::Setup {
                return Ok(());
            }
            // Players start out knowing the field as the moderator left it, not as the scenario had it.
            let Field { battle, world } = Field::load(&mut snapshot, &game.id, 1).await?;
            let played = seats::played(&mut snapshot, &game.id).await?;
            super::imports::require_placed(&world.forces, &played)?;
            let forces = battle.seated(world.forces.clone(), &played);
            let (first, packed) = first_world(battle, forces, world.now.time, played).await?;
            let mut sightings = rulings::corrections(&mut snapshot, &game.id, 1, None).await?;
            sightings.retain(|ruling| matches!(ruling, Ruling::Seen { .. } | Ruling::Sightings { .. }));
            let first = first.corrected(sightings).await?;
            let (started, seated) =
                (self.as_started(&game), seats::of_game(&mut snapshot, &game.id, Tenure::Holding).await?);
            let desks = next_desks(&mut snapshot, &started, &first.field, &[], &seated).await?;
            let invitations = self.write_reports(&mut snapshot, &desks, mails::invitation).await?;

            let Some(mut tx) = change.write(snapshot).await? else { continue };
            packed.save(&mut tx, &game.id).await?;
            rulings::settle_corrections(&mut tx, &game.id).await?;
            first.keep_as_stored(&mut tx, &game.id).await?;
            self.open_first_turn(&mut tx, &game, &started, &invitations).await?;
            return self.commit(tx).await;
        }
    }

    fn as_started(&self, game: &Game) -> Game {
        let mut started = game.clone();
        started.open_turn(self.now());
        started
    }

    async fn open_first_turn(
        &self,
        db: &mut Db,
        game: &Game,
        started: &Game,
        invitations: &Reports<'_>,
    ) -> Result<()> {
        if game.is_sealed() {
            game.record_first_seats(db).await?;
        }
        games::save(db, started).await?;
        notes::tell(db, &game.id, 1).await?;
        self.announce_turn(db, started).await?;
        self.store_reports(db, invitations).await?;
        self.tell_of_weak_seal(db, started).await
    }

    pub async fn end_game(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut tx = self.write_in(game).await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        let before = std::mem::replace(&mut game.state, State::Ended);
        match before {
            State::Setup => return Err(Error::conflict("The game has not started.")),
            State::Ended => return Ok(()),
            State::Open | State::Closed => games::save(&mut tx, &game).await?,
        }
        self.close_the_record(&mut tx, &game, "the game has ended", "The moderator has ended the game.")
            .await?;
        self.commit(tx).await
    }

    pub async fn game(&self, caller: &Caller, game: &str) -> Result<Listed> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        listed(&mut tx, visit).await
    }

    pub async fn games(&self, caller: &Caller) -> Result<Listing> {
        caller.require(true)?;
        let mut tx = self.store.read().await?;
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
        Ok(listing)
    }
}

async fn first_world(
    battle: Arc<Battle>,
    forces: Roster,
    start: GameTime,
    played: BTreeSet<ForceId>,
) -> Result<(Recalled, Packed)> {
    compute(move || {
        let world = battle.begin(forces, start, &played);
        let packed = Packed::new(&world, None)?;
        Ok((Recalled { size: packed.size, ..Recalled::unstored(battle, world.into()) }, packed))
    })
    .await?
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
    let proposed_end = super::sealed::proposed_end(db, &heading).await?;
    Ok(Listed {
        heading,
        role: visit.role,
        seats,
        result,
        result_in_words,
        secret,
        is_put_away,
        proposed_end,
    })
}
