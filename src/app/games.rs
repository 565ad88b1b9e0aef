//! Making, listing, starting and ending games.

use super::{
    Account, App, At, Caller, Error, Field, Meant, Opened, RequestKey, Result, Role, Seat,
    access::{Moderated, Visit},
    compute, desk,
    draft::{Draft, Materials},
    once,
};
use crate::{
    game::{
        clock::State,
        forces::{CommandState, Force},
        ids::{DispatchId, ForceId},
        world::World,
    },
    report::{Heading, mails},
    scenario::{self, Scenario},
    schedule::Schedule,
    secret,
    store::{
        Db, accounts, dispatches,
        games::{self, Game},
        notes, rulings,
        seats::{self, Tenure},
        worlds,
    },
};

/// A game as one of its people finds it listed.
pub struct Listed {
    pub heading: Heading,
    pub role: Option<Role>,
    /// His seats, each with its officer's name.
    pub seats: Vec<(ForceId, String)>,
}

/// The game as it lies before its moderator.
pub struct Table {
    pub heading: Heading,
    pub schedule: Schedule,
    /// In the middle of a batch of opening turns.
    pub locked: bool,
    pub at: At,
    /// The field as the turn started.
    pub start: Field,
    /// Once the turn is closed.
    pub draft: Option<Draft>,
    pub seats: Vec<Seat>,
    pub away: Vec<Seat>,
    /// The forces that have a route for this turn.
    pub riders: Vec<ForceId>,
    pub members: Vec<(Role, Account)>,
    pub opened: Opened,
}

impl Table {
    /// The world that his changes describe: the turn's start while it is open, and its end once closed.
    pub fn world(&self) -> &World {
        self.draft.as_ref().map_or(&self.start.world, |draft| &draft.outcome.next)
    }

    /// Whether publishing the draft would go on to another turn of its batch, and so send no reports.
    pub fn batch_goes_on(&self) -> bool {
        self.draft.is_some() && self.world().opening.batch_from.is_some()
    }

    pub fn command_state(&self, force: &Force) -> CommandState {
        self.world().forces.command_state(force, &self.start.battle.rules.command, self.world().now.turn)
    }

    /// Whether the draft itself wrote this dispatch, so that it is not yet stored.
    pub fn is_made_by_draft(&self, id: &DispatchId) -> bool {
        self.draft.iter().flat_map(|draft| &draft.outcome.made).any(|made| made.id == *id)
    }

    pub fn seat(&self, force: &ForceId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.force == *force)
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
        let account = caller.require_creator()?;
        let checked = compute(|| scenario.check()).await?.map_err(Error::faults)?;
        let mut tx = self.store.write().await?;
        if let Some(id) = once::earlier(&mut tx, request).await? {
            return Ok(id);
        }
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
            remind_at: None,
            paused_at: None,
            publish_due: false,
        };
        games::insert(&mut tx, &game, self.now()).await?;
        games::save_battle(&mut tx, &game.id, &checked.battle).await?;
        worlds::save(&mut tx, &game.id, &World::at_start(checked.forces, checked.start)).await?;
        accounts::set_role(&mut tx, &game.id, &account.id, Some(Role::Moderator)).await?;
        for (force, email) in &checked.players {
            accounts::ensure(&mut tx, email).await?;
            seats::add(&mut tx, &game.id, force, email).await?;
        }
        if !checked.setup {
            let mut game = caller.moderate(&mut tx, &game.id).await?;
            self.open_first_turn(&mut tx, &mut game).await?;
        }
        once::record(&mut tx, request, &game.id).await?;
        self.commit(tx).await?;
        Ok(game.id)
    }

    pub async fn start_game(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        if game.state == State::Setup {
            // Players start out knowing the field as the moderator left it, not as the scenario had it.
            let World { forces, now, .. } = Field::load(&mut tx, &game.id, 1).await?.world;
            worlds::save(&mut tx, &game.id, &World::at_start(forces, now.time)).await?;
            rulings::settle_corrections(&mut tx, &game.id).await?;
            self.open_first_turn(&mut tx, &mut game).await?;
        }
        self.commit(tx).await
    }

    async fn open_first_turn(&self, db: &mut Db, game: &mut Moderated) -> Result<()> {
        game.open_turn(self.now());
        games::save(db, game).await?;
        notes::tell(db, &game.id, 1).await?;
        self.announce_turn(db, game).await?;
        for desk in desk::load_all(db, game).await? {
            self.issue_report(db, &desk, mails::invitation).await?;
        }
        Ok(())
    }

    pub async fn end_game(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let mut game = caller.moderate(&mut tx, game).await?;
        let before = std::mem::replace(&mut game.state, State::Ended);
        match before {
            State::Setup => return Err(Error::conflict("The game has not started.")),
            State::Ended => return Ok(()),
            State::Open | State::Closed => games::save(&mut tx, &game).await?,
        }
        let words =
            ["The moderator has ended the game. Your desk and all your papers stay open to you.".to_owned()];
        self.tell_players(&mut tx, &game, "the game has ended", &words).await?;
        self.commit(tx).await
    }

    pub async fn game(&self, caller: &Caller, game: &str) -> Result<Listed> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        listed(&mut tx, visit).await
    }

    pub async fn games(&self, caller: &Caller) -> Result<Vec<Listed>> {
        caller.require(true)?;
        let mut tx = self.store.read().await?;
        let mut ids = match &caller.account {
            Some(account) => games::of_member(&mut tx, &account.id).await?,
            None => Vec::new(),
        };
        for seat in caller.held_seats(&mut tx).await? {
            if !ids.contains(&seat.game_id) {
                ids.push(seat.game_id);
            }
        }
        let mut list = Vec::new();
        for id in ids {
            let visit = caller.visit(&mut tx, &id).await?;
            list.push(listed(&mut tx, visit).await?);
        }
        Ok(list)
    }

    pub async fn table(&self, caller: &Caller, game: &str) -> Result<Table> {
        let mut tx = self.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        table(&mut tx, &game).await
    }

    /// A force with its player, and with its command state worked out.
    pub async fn force(&self, caller: &Caller, game: &str, meant: Meant, id: &ForceId) -> Result<Force> {
        let mut tx = self.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let table = table(&mut tx, &game).await?;
        let force = table.world().forces.get(id).ok_or(Error::NotFound)?;
        if meant.turn.is_some() || meant.at.is_some() {
            game.require_moment(meant.turn, meant.at)?;
        }
        let player = table.seat(id).map(|seat| seat.email.clone());
        Ok(Force { player, command_state: Some(table.command_state(force)), ..force.clone() })
    }
}

pub(super) async fn table(db: &mut Db, game: &Moderated) -> Result<Table> {
    let (start, draft) = if game.state == State::Closed {
        let (start, draft) = Materials::load(db, game).await?.play().await?;
        (start, Some(draft))
    } else {
        (Field::load(db, &game.id, game.turn).await?, None)
    };
    let mut routes = start.world.routes.clone();
    routes.extend(dispatches::routes(db, &game.id, game.turn).await?);
    let mut members = Vec::new();
    for role in [Role::Moderator, Role::Observer] {
        members
            .extend(accounts::members(db, &game.id, role).await?.into_iter().map(|account| (role, account)));
    }
    Ok(Table {
        riders: routes.into_iter().filter(|(_, stops)| !stops.is_empty()).map(|(force, _)| force).collect(),
        heading: game.heading(game.state, start.world.now),
        schedule: game.schedule.clone(),
        locked: game.turn != game.shown_turn,
        at: game.at(),
        start,
        draft,
        seats: seats::of_game(db, &game.id, Tenure::Holding).await?,
        away: seats::of_game(db, &game.id, Tenure::Away).await?,
        members,
        opened: games::opened(db, &game.id).await?,
    })
}

async fn listed(db: &mut Db, visit: Visit) -> Result<Listed> {
    let game = &visit.game;
    let (state, turn) =
        if visit.is_moderator() { (game.state, game.turn) } else { (game.shown_state(), game.shown_turn) };
    let mut heading = game.heading(state, worlds::moment(db, &game.id, turn).await?);
    let mut seats = Vec::new();
    if let Some(first) = visit.seats.first() {
        heading.zone = first.time_zone.as_ref().and_then(|zone| zone.parse().ok()).unwrap_or(heading.zone);
        let forces = Field::load(db, &game.id, game.shown_turn).await?.world.forces;
        seats.extend(visit.seats.iter().map(|seat| (seat.force.clone(), forces.name(&seat.force))));
    }
    Ok(Listed { heading, role: visit.role, seats })
}
