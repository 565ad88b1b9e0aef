//! A sealed game's seats and schedule. Its players read the same page on which its host changes them.

use askama::Template;
use axum::{
    Router,
    extract::Path,
    routing::{get, post},
};

use super::page::{Done, Form, Frame, Page, Posted, Tab, Visitor, show};
use crate::{
    app::{Error, Hosting, Listed},
    game::clock::State,
};

pub fn routes() -> Router {
    Router::new().route("/games/{game}/host", get(show_hosting)).route("/games/{game}/unseal", post(unseal))
}

#[derive(Template)]
#[template(path = "host.html")]
struct HostPage<'a> {
    frame: Frame,
    hosting: &'a Hosting,
    listed: &'a Listed,
    path: String,
}

pub fn frame(visitor: &Visitor, hosting: &Hosting, title: &str) -> Frame {
    let pages = [("Seats", "host"), ("Schedule", "schedule")].into_iter().filter(|_| hosting.is_callers);
    let tabs =
        pages.map(|(label, page)| Tab { label, path: format!("/games/{}/{page}", hosting.heading.id) });
    let role = if hosting.is_callers { "Host" } else { "Player" };
    visitor.frame(title).in_game(&hosting.heading, role.to_owned(), tabs.collect())
}

async fn show_hosting(visitor: Visitor, Path(game): Path<String>) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let (hosting, listed) = (&app.hosting(caller, &game).await?, &app.game(caller, &game).await?);
    show(&HostPage {
        frame: frame(&visitor, hosting, "A sealed game"),
        hosting,
        listed,
        path: format!("/games/{game}"),
    })
}

async fn unseal(visitor: Visitor, Path(game): Path<String>, form: Form) -> Posted {
    if !form.has("sure") {
        return Err(Error::invalid("Tick the box to say that the game is to be unsealed.").into());
    }
    visitor.app.unseal(&visitor.caller, &game, form.has("email").then(|| form.text("email"))).await?;
    // If he has named another, he may have no part in the game any more.
    let next = if form.has("email") { "/".to_owned() } else { format!("/games/{game}") };
    Ok(Done::to(next, "The game is unsealed."))
}
