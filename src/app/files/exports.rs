//! What a moderator takes out of a game.

use std::collections::BTreeMap;

use adjutant_rules::model::{clock::Turn, forces::Roster};

use super::Files;
use crate::{
    app::{
        base::{Caller, Error, Field, Result, compute},
        moderate::message_file::MessageFile,
    },
    report::moderator::export::{
        forces,
        messages::{Paper, Papers},
        set_up,
    },
    scenario::Scenario,
    store::{
        events,
        seats::{self, Tenure},
    },
};

#[derive(Clone, Copy, strum::Display, strum::EnumString)]
pub enum Export {
    #[strum(serialize = "roster.csv")]
    Roster,
    #[strum(serialize = "positions.csv")]
    Positions,
    #[strum(serialize = "messages.csv")]
    MessagesAsCsv,
    #[strum(serialize = "messages.txt")]
    MessagesAsText,
    #[strum(serialize = "messages.html")]
    MessagesAsHtml,
    #[strum(serialize = "scenario.toml")]
    Scenario,
}

impl Files {
    pub async fn export(&self, caller: &Caller, game: &str, export: Export) -> Result<String> {
        let written = match export {
            Export::Roster | Export::Positions => {
                let overview = self.moderation.overview(caller, game).await?;
                let mut all = overview.world().forces.clone();
                for force in all.iter_mut() {
                    force.player = overview.seat(&force.id).map(|seat| seat.email.clone());
                    force.seat |=
                        overview.seats.iter().chain(&overview.away).any(|seat| seat.force == force.id);
                }
                let write = if matches!(export, Export::Roster) { forces::roster } else { forces::positions };
                compute(move || write(&all, &overview.start.battle.sides)).await?
            }
            Export::MessagesAsCsv | Export::MessagesAsText | Export::MessagesAsHtml => {
                let papers = self.papers(caller, game).await?;
                compute(move || match export {
                    Export::MessagesAsCsv => papers.csv(),
                    Export::MessagesAsHtml => papers.html(),
                    _ => Ok(papers.text()),
                })
                .await?
            }
            Export::Scenario => {
                let scenario = self.set_up(caller, game).await?;
                compute(move || set_up::toml(&scenario)).await?
            }
        };
        written.map_err(Error::Internal)
    }

    /// The forces as turn 1 started, with the seats, map, rules and schedule as they are now.
    pub async fn set_up(&self, caller: &Caller, game: &str) -> Result<Scenario> {
        let mut tx = self.shared.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let Field { battle, world } = Field::load(&mut tx, &game.id, 1).await?;
        let present = Field::load(&mut tx, &game.id, game.turn).await?.world;
        let mut held = seats::of_game(&mut tx, &game.id, Tenure::Holding).await?;
        held.extend(seats::of_game(&mut tx, &game.id, Tenure::Away).await?);
        let mut forces = world.forces.clone();
        for force in forces.iter_mut() {
            force.seat = present.forces.get(&force.id).is_some_and(|now| now.seat)
                || held.iter().any(|seat| seat.force == force.id);
        }
        set_up::scenario(game.name.clone(), world.now.time, (*battle).clone(), &forces, game.schedule.clone())
            .map_err(Error::Internal)
    }

    async fn papers(&self, caller: &Caller, game: &str) -> Result<Papers> {
        let MessageFile { overview, entries, .. } = self.moderation.message_file(caller, game, None).await?;
        let (now, forces): (_, &Roster) = (overview.heading.now, &overview.world().forces);
        let draft = overview.draft.is_some().then_some(now.turn);
        let mut papers = Vec::new();
        for entry in &entries {
            let mut paper = Paper::dispatch(&entry.dispatch, entry.cancelled, now);
            entry.events.iter().for_each(|event| paper.add_event(event, forces, draft));
            for logged in entry.rulings.iter().filter(|logged| logged.undone_at.is_none()) {
                paper.add_ruling(&logged.ruling, logged.reason.as_deref(), forces);
            }
            papers.push(paper);
        }

        let mut apart: BTreeMap<Turn, Paper> = BTreeMap::new();
        for logged in self.moderation.rulings(caller, game, None).await? {
            if logged.undone_at.is_none() && logged.ruling.dispatch().is_none() {
                let paper = apart.entry(logged.turn).or_insert_with(|| Paper::apart(logged.turn));
                paper.add_ruling(&logged.ruling, logged.reason.as_deref(), forces);
            }
        }
        let mut tx = self.shared.store.read().await?;
        for turn in 1..=now.turn {
            let happened = match &overview.draft {
                Some(draft) if turn == now.turn => draft.outcome.log.clone(),
                _ => events::of_turn(&mut tx, game, turn).await?,
            };
            let (fights, others): (Vec<_>, Vec<_>) = happened
                .iter()
                .filter(|event| event.subject.force().is_some())
                .partition(|event| event.what.is_fighting());
            if !fights.is_empty() {
                // An officer who has since fallen is given by his own name.
                let then = Field::load(&mut tx, game, turn).await?.world;
                let mut paper = Paper { title: "Fighting".to_owned(), ..Paper::apart(turn) };
                fights.into_iter().for_each(|event| paper.add_event(event, &then.forces, draft));
                papers.push(paper);
            }
            for event in others {
                apart.entry(turn).or_insert_with(|| Paper::apart(turn)).add_event(event, forces, draft);
            }
        }
        papers.extend(apart.into_values());
        papers.sort_by_key(|paper| paper.turn);
        Ok(Papers { game: overview.heading.name.clone(), papers })
    }
}
