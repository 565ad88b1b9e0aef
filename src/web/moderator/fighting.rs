//! Every roll of one turn's fighting, in order, each open to a ruling while the turn is a draft.

use std::collections::BTreeSet;

use adjutant_rules::{
    log::event::Event,
    model::{clock::Turn, ids::ForceId},
};
use askama::Template;
use axum::extract::Path;

use super::{GamePath, entry::EventLine};
use crate::{
    app::Error,
    web::page::{Choice, Form, Frame, Page, Visitor, show},
};

const LINES_TO_A_PAGE: usize = 100;

#[derive(Template)]
#[template(path = "moderator/fighting.html")]
struct RollsPage<'a> {
    frame: Frame,
    path: String,
    turn: Turn,
    is_draft: bool,
    /// The force whose command alone is shown; blank for all.
    force: ForceId,
    forces: Vec<Choice>,
    page: usize,
    pages: usize,
    force_events: Vec<EventLine<'a>>,
}

pub async fn show_rolls(visitor: Visitor, Path(game): GamePath, query: Form) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let now = app.games.get(caller, &game).await?.heading.now.turn;
    let turn = query.number("turn", "Turn")?.unwrap_or(now);
    if !(1..=now).contains(&turn) {
        return Err(Error::NotFound.into());
    }
    let file = app.moderation.message_file(caller, &game, Some(turn)).await?;
    let (overview, roster) = (&file.overview, &file.worlds()[0].forces);
    let chain = |event: &Event| -> Vec<&ForceId> {
        let force = event.subject.force().and_then(|id| roster.get(id));
        force
            .into_iter()
            .chain(force.into_iter().flat_map(|force| roster.superiors(force)))
            .map(|force| &force.id)
            .collect()
    };
    let mut events: Vec<&Event> = file.other_events.iter().filter(|event| event.what.is_fighting()).collect();
    let engaged: BTreeSet<&ForceId> = events.iter().flat_map(|event| chain(event)).collect();
    let mut forces = Vec::new();
    for side in &overview.start.battle.sides {
        let own = roster.of_side(&side.id).into_iter().filter(|(_, force)| engaged.contains(&force.id));
        forces.extend(own.map(|(_, force)| Choice::new(&force.id, &force.name).under(&side.name)));
    }

    let force: ForceId = query.text("force").into();
    events.retain(|event| !query.has("force") || chain(event).contains(&&force));
    let pages = events.len().div_ceil(LINES_TO_A_PAGE).max(1);
    // A ruling can leave fewer pages than there were.
    let page = query.number::<usize>("page", "Page")?.unwrap_or(1).clamp(1, pages);
    let shown = events.into_iter().skip((page - 1) * LINES_TO_A_PAGE).take(LINES_TO_A_PAGE);
    show(&RollsPage {
        frame: super::frame(&visitor, overview, "Rolls of the fighting"),
        path: overview.path(),
        turn,
        is_draft: turn == now && overview.draft.is_some(),
        force,
        forces,
        page,
        pages,
        force_events: shown.map(|event| EventLine::among(event, overview, roster)).collect(),
    })
}
