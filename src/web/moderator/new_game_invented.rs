//! Opening a game on generated ground.

use askama::Template;
use axum::extract::Path;

use super::new_game;
use crate::{
    app::{Country, Error},
    report::{
        map::{Scene, marks},
        wording::Worded,
    },
    scenario::Battlefield,
    web::{
        map::Part,
        page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
    },
};

#[derive(Template)]
#[template(path = "moderator/invented.html")]
struct InventedPage<'a> {
    frame: Frame,
    id: &'a str,
    /// What he asked for, in case he wants other ground.
    query: &'a Form,
    country: &'a Country,
}

pub(super) fn sizes() -> [Choice; 3] {
    [
        Choice::new("division", "A division on each side, for up to 8 players"),
        Choice::new("corps", "A corps on each side, for up to 26 players"),
        Choice::new("army", "An army on each side, for up to 56 players"),
    ]
}

pub(super) fn kinds() -> [Choice; 2] {
    [
        Choice::new("meeting", "A meeting engagement between equal numbers"),
        Choice::new("assault", "An assault on a position, by three men to two"),
    ]
}

pub async fn invent(visitor: Visitor, form: Form) -> Posted {
    visitor.caller.require_creator()?;
    let size = form.text("size").parse().map_err(|_| Error::invalid("Choose the size of the battle."))?;
    let kind = form.text("kind").parse().map_err(|_| Error::invalid("Choose the kind of battle."))?;
    let players = form.number("players", "Players")?.unwrap_or_default();
    let id = visitor.app.games.invent(&visitor.caller, size, kind, players).await?;
    // A host who tries other ground must not lose his seal unawares.
    let chosen =
        ["size", "kind", "players", "name", "battlefield", "sealed"].map(|name| (name, form.text(name)));
    let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(chosen).finish();
    Ok(Done::to(format!("/games/new/invented/{id}?{query}"), ""))
}

pub async fn show_ground(visitor: Visitor, Path(id): Path<String>, query: Form) -> Page {
    let country = &visitor.app.games.invented_country(&visitor.caller, &id)?;
    if let Some(part) = Part::asked(&query) {
        let scene =
            Scene { things: marks::objectives(&country.objectives, &country.map), ..Scene::default() };
        return part.of_trial(&visitor, &country.map, &scene, None).await;
    }
    show(&InventedPage { frame: visitor.frame("The ground"), id: &id, query: &query, country })
}

pub async fn create(visitor: Visitor, Path(id): Path<String>, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let settle = |scenario| new_game::as_chosen(new_game::named(scenario, &form), &form);
    Ok(new_game::made(&app.games.create_invented(caller, &id, settle, &form.request_key(caller)).await?))
}
