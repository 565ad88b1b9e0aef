//! Putting a game away, and deleting it.

use adjutant_rules::model::{clock::State, text};
use askama::Template;
use axum::{
    Router,
    extract::Path,
    routing::{get, post},
};

use super::page::{Done, Form, Frame, Page, Posted, Visitor, show};
use crate::report::Heading;

pub fn routes() -> Router {
    Router::new()
        .route("/games/{game}/put-away", post(put_away))
        .route("/games/{game}/delete", get(show_deletion).post(delete))
}

async fn put_away(visitor: Visitor, Path(game): Path<String>, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let is_put_away = !form.has("undo");
    app.games.put_away(caller, &game, is_put_away).await?;
    let heading = app.games.get(caller, &game).await?.heading;
    let outcome = match (is_put_away, heading.state) {
        (false, _) => "is back in your list.",
        (true, State::Setup | State::Ended) => "is put away, at the foot of your list.",
        (true, State::Open | State::Closed) => {
            "is put away, at the foot of your list. The game itself goes on."
        }
    };
    Ok(Done::to("/".to_owned(), format!("{} {outcome}", heading.name)))
}

#[derive(Template)]
#[template(path = "delete.html")]
struct DeletePage {
    frame: Frame,
    game: Heading,
    others: Vec<String>,
    obstacle: Option<&'static str>,
    path: String,
}

async fn show_deletion(visitor: Visitor, Path(game): Path<String>) -> Page {
    let deletion = visitor.app.games.deletion(&visitor.caller, &game).await?;
    show(&DeletePage {
        frame: visitor.frame("Delete a game"),
        path: format!("/games/{game}"),
        game: deletion.heading,
        others: deletion.others,
        obstacle: deletion.obstacle,
    })
}

async fn delete(visitor: Visitor, Path(game): Path<String>, form: Form) -> Posted {
    let deleted = visitor.app.games.delete(&visitor.caller, &game, form.has("sure")).await?;
    let told =
        if deleted.others.is_empty() { "" } else { " A mail is on its way to everybody else who was in it." };
    Ok(Done::to("/".to_owned(), format!("{} is deleted.{told}", deleted.heading.name)))
}
