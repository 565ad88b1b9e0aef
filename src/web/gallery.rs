//! The observer's page, and the pictures of notes.

use askama::Template;
use axum::{
    extract::Path,
    http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    response::{IntoResponse, Response},
};

use super::page::{Failed, Frame, Page, Visitor, show};
use crate::{app::Gallery, report::chart::Drawing};

#[derive(Template)]
#[template(path = "gallery.html")]
struct GalleryPage<'a> {
    frame: Frame,
    gallery: &'a Gallery,
    drawing: Option<Drawing<'a>>,
}

pub async fn show_gallery(visitor: &Visitor, game: &str) -> Page {
    let gallery = &visitor.app.observe(&visitor.caller, game).await?;
    let frame = visitor.frame("Gallery").in_game(&gallery.heading, "Observer".to_owned(), Vec::new());
    show(&GalleryPage {
        frame,
        gallery,
        drawing: gallery.true_map.as_ref().map(|(map, chart)| Drawing::whole(map, chart)),
    })
}

pub async fn picture(visitor: Visitor, Path((game, id)): Path<(String, String)>) -> Result<Response, Failed> {
    let picture = visitor.app.picture(&visitor.caller, &game, &id).await?;
    Ok(([(CONTENT_TYPE, picture.media_type.as_str()), (CONTENT_SECURITY_POLICY, "sandbox")], picture.bytes)
        .into_response())
}
