//! The whole story of a finished game: as a page, as one file, and the record of its dice.

use std::sync::Arc;

use adjutant_rules::model::ids::{self, ForceId};
use askama::Template;
use axum::{
    Router,
    body::Body,
    extract::Path,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::get,
};
use futures_util::{StreamExt, stream};
use serde::Serialize;

use super::page::{Failed, Frame, Page, Visitor, show};
use crate::{
    app::Error,
    format::redaction,
    jobs,
    report::story::{self, Edition},
};

pub fn routes() -> Router {
    Router::new()
        .route("/games/{game}/story", get(show_story))
        .route("/games/{game}/story/story.html", get(download_story))
        .route("/games/{game}/story/dice.jsonl", get(download_dice))
}

#[derive(Template)]
#[template(path = "story/page.html")]
struct StoryPage<'a> {
    frame: Frame,
    story: &'a str,
    own: Option<ForceId>,
}

async fn show_story(visitor: Visitor, Path(game): Path<String>) -> Page {
    let (heading, story) = visitor.app.stories.story(&visitor.caller, &game, Edition::Page).await?;
    let frame = visitor.frame("The whole story").in_game(&heading, "After the game".to_owned(), Vec::new());
    let own =
        visitor.app.games.get(&visitor.caller, &game).await?.seats.into_iter().next().map(|(force, _)| force);
    show(&StoryPage { frame, story: &story, own })
}

fn attachment(game: &str, name: &str, media_type: &str, body: Body) -> Response {
    let stem = ids::from_name(&redaction::text(game), |_| false);
    let headers = [
        (CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{stem}-{name}\"")),
    ];
    (headers, body).into_response()
}

async fn download_story(visitor: Visitor, Path(game): Path<String>) -> Result<Response, Failed> {
    let (heading, story) = visitor.app.stories.story(&visitor.caller, &game, Edition::File).await?;
    let file = story::file(&heading.name, &story).map_err(Error::from)?;
    Ok(attachment(&heading.name, "story.html", "text/html", file.into()))
}

fn line(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map(|json| json + "\n").map_err(|why| Error::Internal(why.into()))
}

/// A long game's record is sent a turn at a time.
async fn download_dice(visitor: Visitor, Path(game): Path<String>) -> Result<Response, Failed> {
    let head = visitor.app.stories.record_head(&visitor.caller, &game).await?;
    let (name, first, turns) = (head.game.clone(), line(&head), head.summary.turns);
    let shared = Arc::new((visitor, game, head));
    let leaves = stream::iter(1..=turns).then(move |turn| {
        let (lane, shared) = (&shared.1, shared.clone());
        jobs::start(Some(lane), async move {
            let (visitor, game, head) = &*shared;
            line(&visitor.app.stories.record_leaf(&visitor.caller, game, head, turn).await?)
        })
    });
    Ok(attachment(&name, "dice.jsonl", "text/plain", Body::from_stream(stream::iter([first]).chain(leaves))))
}
