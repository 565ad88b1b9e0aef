//! The one gate through which the state of a game reaches a player.

use std::{collections::BTreeMap, sync::Arc};

use adjutant_rules::{
    model::{
        clock::{Moment, State, Turn},
        ids::{DispatchId, ForceId},
    },
    state::{
        dispatch::{
            Delivery,
            route::{Leg, Stop},
        },
        knowledge::View,
    },
};
use chrono_tz::Tz;

use super::{
    Addressed, App, Caller, Error, Field, Question, Result, Seat, access::Visit, legs, map_picture,
    notes::Due,
};
use crate::{
    format::record,
    report::{Correspondence, Desk, Heading, Holder, Report, Viewer, mails::Standing, map::Underlay},
    scenario::Side,
    store::{
        Db, deliveries, dispatches, dispatches::Status, games, games::Game, questions, reports, resolves,
        seats, seats::Tenure,
    },
};

impl Game {
    pub(super) fn heading(&self, state: State, now: Moment) -> Heading {
        let paused = self.paused_at.is_some();
        let deadline = self.deadline.filter(|_| state == State::Open && !paused);
        Heading {
            id: self.id.clone(),
            name: self.name.clone(),
            state,
            now,
            deadline,
            has_moved_deadline: self.has_moved_deadline(),
            closes_early: self.schedule.close_early,
            paused,
            held: self.held,
            host: self.host.clone(),
            zone: self.schedule.zone,
            secret_hash: record::hash(&self.secret),
            calendar: format!("/calendar/{}/{}/deadlines.ics", self.id, self.calendar_key()),
        }
    }
}

pub(super) fn build(
    game: &Game,
    field: &Field,
    force: &ForceId,
    seat: Option<&Seat>,
    news: Vec<Delivery>,
    notes: &[Addressed],
) -> Result<Desk> {
    let (battle, force) = (&field.battle, field.force(force)?);
    let mut heading = game.heading(game.shown_state(), field.world.now);
    heading.zone = seat.and_then(|seat| seat.time_zone.as_ref()?.parse().ok()).unwrap_or(heading.zone);
    let holder = |seat: &Seat| Holder {
        seat: seat.id.clone(),
        email: seat.email.clone(),
        zone: seat.time_zone.clone(),
        done: seat.done_turn == Some(game.shown_turn),
    };
    Ok(Desk {
        heading,
        holder: seat.map(holder),
        view: View::of(&field.world, force, &battle.rules),
        side: battle.side(&force.side).ok_or(Error::NotFound)?.clone(),
        sides: battle.sides.iter().map(|side| Side { briefing: None, ..side.clone() }).collect(),
        is_built_in: battle.is_built_in(),
        objectives: battle.objectives.clone(),
        last_turn: battle.last_turn,
        map: battle.map.clone(),
        rules: battle.rules.clone(),
        news,
        notes: notes
            .iter()
            .filter(|note| note.readers.iter().any(|reader| reader.includes(force)))
            .map(|addressed| addressed.note.clone())
            .collect(),
        side_place: battle.sides.iter().position(|side| side.id == force.side).unwrap_or(0),
        viewer: Viewer::Player,
    })
}

pub(super) async fn load(db: &mut Db, game: &Game, force: &ForceId) -> Result<Desk> {
    let field = Field::load(db, &game.id, game.shown_turn).await?;
    let seat = seats::of_force(db, &game.id, force, Tenure::Holding).await?;
    let news = deliveries::told(db, &game.id, force, game.shown_turn).await?;
    let notes = Due::load(db, &game.id, game.shown_turn, Some(force)).await?;
    build(game, &field, force, seat.as_ref(), news, notes.to(force))
}

/// What he knew as a turn opened, without that turn's letters and notes.
pub(super) async fn as_of(db: &mut Db, game: &str, force: &ForceId, turn: Turn) -> Result<Desk> {
    let game = games::get(db, game).await?.ok_or(Error::NotFound)?;
    build(&game, &Field::load(db, &game.id, turn).await?, force, None, Vec::new(), &[])
}

/// The desk of every player.
pub(super) async fn load_all(db: &mut Db, game: &Game) -> Result<Vec<Desk>> {
    let field = Field::load(db, &game.id, game.shown_turn).await?;
    let notes = Due::load(db, &game.id, game.shown_turn, None).await?;
    let mut news: BTreeMap<ForceId, Vec<Delivery>> = BTreeMap::new();
    for delivery in deliveries::told_to_players(db, &game.id, game.shown_turn).await? {
        news.entry(delivery.reader.clone()).or_default().push(delivery);
    }
    let mut desks = Vec::new();
    for seat in seats::of_game(db, &game.id, Tenure::Holding).await? {
        // A rewind can go back to before a seated force was added.
        if field.force(&seat.force).is_ok() {
            let news = news.remove(&seat.force).unwrap_or_default();
            desks.push(build(game, &field, &seat.force, Some(&seat), news, notes.to(&seat.force))?);
        }
    }
    Ok(desks)
}

/// The route that he gave for the turn that his desk shows, or else what is left of the last.
async fn route(db: &mut Db, desk: &Desk) -> Result<Vec<Stop>> {
    let given = dispatches::routes(db, &desk.heading.id, desk.view.now.turn).await?.remove(&desk.view.own.id);
    Ok(given.unwrap_or_else(|| desk.view.route.clone()))
}

/// What stands for that turn: his dispatches, his route and his conduct.
pub(super) async fn standing(db: &mut Db, desk: &Desk) -> Result<Standing> {
    let written =
        dispatches::of_turn(db, &desk.heading.id, desk.view.now.turn, Some(&desk.view.own.id)).await?;
    let conduct = resolves::of_force(db, &desk.heading.id, desk.view.now.turn, &desk.view.own.id).await?;
    Ok(Standing { written, route: route(db, desk).await?, conduct })
}

async fn correspondence(
    db: &mut Db,
    desk: &Desk,
    inbox: Vec<Delivery>,
    written: Vec<dispatches::Stored>,
) -> Result<Correspondence> {
    let (turn, route) = (desk.view.now.turn, route(db, desk).await?);
    let conduct = resolves::of_force(db, &desk.heading.id, turn, &desk.view.own.id).await?;
    let mut papers = Correspondence {
        inbox,
        sent: Vec::new(),
        cancelled: Vec::new(),
        shelved: Vec::new(),
        route,
        conduct,
    };
    for stored in written {
        match stored.status {
            Status::Standing => papers.sent.push(stored.dispatch),
            Status::Cancelled if stored.dispatch.turn == turn => papers.cancelled.push(stored.dispatch),
            Status::Shelved => papers.shelved.push(stored.dispatch),
            Status::Cancelled | Status::Withdrawn => {}
        }
    }
    Ok(papers)
}

/// All that the pages of the open turn show.
pub struct Today {
    pub desk: Desk,
    pub papers: Correspondence,
    /// Of the route in his papers.
    pub legs: Arc<[Leg]>,
    pub underlay: Option<Underlay>,
    pub questions: Vec<Question>,
    /// From when a sealed game can be ended, if that has been proposed.
    pub proposed_end: Option<String>,
}

impl Visit {
    async fn desk(&self, db: &mut Db, force: &ForceId) -> Result<Desk> {
        let viewer = self.viewer(force)?;
        let desk = load(db, &self.game, force).await?;
        Ok(Desk { viewer, holder: desk.holder.filter(|_| viewer != Viewer::Observer), ..desk })
    }
}

impl App {
    /// With all that he has ever written and read.
    pub async fn desk(&self, caller: &Caller, game: &str, force: &ForceId) -> Result<(Desk, Correspondence)> {
        let mut tx = self.store.read().await?;
        let desk = caller.visit(&mut tx, game).await?.desk(&mut tx, force).await?;
        let inbox = deliveries::told(&mut tx, game, force, 0).await?;
        let written = dispatches::of_writer(&mut tx, game, force, desk.view.now.turn).await?;
        let papers = correspondence(&mut tx, &desk, inbox, written).await?;
        Ok((desk, papers))
    }

    /// With only the papers that bear on this turn, and any of his that are named, so that a long game is no slower.
    pub async fn desk_today(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        named: &[DispatchId],
    ) -> Result<Today> {
        let mut tx = self.store.read().await?;
        let desk = caller.visit(&mut tx, game).await?.desk(&mut tx, force).await?;
        let answered = desk.news.iter().filter_map(|delivery| delivery.paper.in_reply_to.as_ref());
        let named: Vec<&DispatchId> = named.iter().chain(answered).collect();
        let written = dispatches::at_hand(&mut tx, game, force, desk.view.now.turn, &named).await?;
        let papers = correspondence(&mut tx, &desk, desk.news.clone(), written).await?;
        Ok(Today {
            legs: legs::of(&desk, &papers.route).await?,
            papers,
            underlay: map_picture::accepted(&mut tx, game).await?.map(|(_, underlay)| underlay),
            questions: match desk.holder {
                Some(_) => questions::of_force(&mut tx, game, force).await?,
                None => Vec::new(),
            },
            proposed_end: super::sealed::proposed_end(&mut tx, &desk.heading).await?,
            desk,
        })
    }

    /// One report as it was published, by default the latest, with the turns of all his reports.
    pub async fn report(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        turn: Option<Turn>,
    ) -> Result<(Desk, Option<Report>, Vec<Turn>)> {
        let mut tx = self.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        let desk = visit.desk(&mut tx, force).await?;
        let report = reports::get(&mut tx, game, force, turn.unwrap_or(desk.view.now.turn)).await?;
        Ok((desk, report, reports::turns(&mut tx, game, force).await?))
    }

    /// The zone in which a seat's pages and mail give deadlines; with none, the game's own.
    pub async fn set_time_zone(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        zone: Option<Tz>,
    ) -> Result<()> {
        let mut tx = self.write_in(game).await?;
        caller.visit(&mut tx, game).await?.require_force(force)?;
        let seat = seats::of_force(&mut tx, game, force, Tenure::Holding).await?.ok_or(Error::NotFound)?;
        seats::set_time_zone(&mut tx, &seat.id, zone.map(Tz::name)).await?;
        Ok(tx.commit().await?)
    }
}
