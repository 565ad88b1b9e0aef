//! A player's own pages.

use std::{collections::BTreeSet, sync::Arc};

use adjutant_rules::{
    model::{
        clock::Turn,
        ids::{DispatchId, ForceId},
    },
    orders::route::Leg,
    state::dispatch::Delivery,
};
use chrono_tz::Tz;

use super::Play;
use crate::{
    app::{
        base::{Caller, Error, Result, access::Visit, desk, route_cache},
        games::sealed::ending::proposed_end,
    },
    report::{Correspondence, Desk, Report, Viewer},
    store::{
        Db, deliveries,
        desks::{self, Particulars},
        dispatches::{self, Status},
        questions::{self, Question},
        reports,
        seats::{self, Tenure},
    },
};

fn correspondence(
    desk: &Desk,
    particulars: &Particulars,
    inbox: Vec<Delivery>,
    written: Vec<dispatches::Stored>,
) -> Correspondence {
    let (turn, conduct) = (desk.view.now.turn, particulars.conduct.clone());
    let route = desk::route(desk, particulars);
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
    papers
}

/// All that the pages of the open turn show.
pub struct Today {
    pub desk: Desk,
    pub papers: Correspondence,
    /// Of the route in his papers.
    pub legs: Arc<[Leg]>,
    /// Those of his side whom people play.
    pub players: BTreeSet<ForceId>,
    pub questions: Vec<Question>,
    /// From when a sealed game can be ended, if that has been proposed.
    pub proposed_end: Option<String>,
}

impl Visit {
    pub(super) async fn desk(&self, db: &mut Db, force: &ForceId) -> Result<Desk> {
        let viewer = self.viewer(force)?;
        let desk = match self.seats.iter().find(|seat| seat.force == *force) {
            Some(own) => desk::of_seat(db, &self.game, force, Some(own)).await?,
            None => desk::load(db, &self.game, force).await?,
        };
        Ok(Desk { viewer, holder: desk.holder.filter(|_| viewer != Viewer::Observer), ..desk })
    }
}

impl Play {
    /// With all that he has ever written and read.
    pub async fn desk(&self, caller: &Caller, game: &str, force: &ForceId) -> Result<(Desk, Correspondence)> {
        let mut tx = self.shared.store.read().await?;
        let desk = caller.visit(&mut tx, game).await?.desk(&mut tx, force).await?;
        let inbox = deliveries::told(&mut tx, game, force, 0).await?;
        let written = dispatches::of_writer(&mut tx, game, force, desk.view.now.turn).await?;
        let particulars = desks::particulars(&mut tx, game, desk.view.now.turn, force).await?;
        let papers = correspondence(&desk, &particulars, inbox, written);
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
        let mut tx = self.shared.store.read().await?;
        let desk = caller.visit(&mut tx, game).await?.desk(&mut tx, force).await?;
        let answered = desk.news.iter().filter_map(|delivery| delivery.paper.in_reply_to.as_ref());
        let named: Vec<&DispatchId> = named.iter().chain(answered).collect();
        let (particulars, written) = desks::at_hand(&mut tx, game, desk.view.now.turn, force, &named).await?;
        let papers = correspondence(&desk, &particulars, desk.news.clone(), written);
        Ok(Today {
            legs: route_cache::of(&desk, &papers.route).await?,
            papers,
            players: particulars
                .players
                .into_iter()
                .filter(|player| desk.view.known(player).is_some())
                .collect(),
            questions: match desk.holder {
                Some(_) if particulars.has_asked_questions => {
                    questions::of_force(&mut tx, game, force).await?
                }
                _ => Vec::new(),
            },
            proposed_end: proposed_end(&mut tx, &desk.heading).await?,
            desk,
        })
    }

    /// One letter that has reached him.
    pub async fn letter(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        id: &DispatchId,
    ) -> Result<Option<Delivery>> {
        let mut tx = self.shared.store.read().await?;
        caller.visit(&mut tx, game).await?.viewer(force)?;
        Ok(deliveries::told(&mut tx, game, force, 0)
            .await?
            .into_iter()
            .rfind(|letter| letter.paper.id == *id))
    }

    /// The turn that his desk shows, and how many letters lie on it.
    pub async fn news_count(&self, caller: &Caller, game: &str, force: &ForceId) -> Result<(Turn, usize)> {
        let mut tx = self.shared.store.read().await?;
        let visit = caller.visit(&mut tx, game).await?;
        visit.viewer(force)?;
        Ok((
            visit.game.shown_turn,
            deliveries::told(&mut tx, game, force, visit.game.shown_turn).await?.len(),
        ))
    }

    /// One report as it was published, by default the latest, with the turns of all his reports.
    pub async fn report(
        &self,
        caller: &Caller,
        game: &str,
        force: &ForceId,
        turn: Option<Turn>,
    ) -> Result<(Desk, Option<Report>, Vec<Turn>)> {
        let mut tx = self.shared.store.read().await?;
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
        let mut tx = self.shared.store.write().await?;
        caller.visit(&mut tx, game).await?.require_force(force)?;
        let seat = seats::of_force(&mut tx, game, force, Tenure::Holding).await?.ok_or(Error::NotFound)?;
        seats::set_time_zone(&mut tx, &seat.id, zone.map(Tz::name)).await?;
        Ok(tx.commit().await?)
    }
}
