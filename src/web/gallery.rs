//! The observer's page, and the pictures of notes and maps.

use askama::Template;
use axum::{
    extract::Path,
    http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE},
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
    let underlay = visitor.app.underlay(&visitor.caller, game).await?;
    show(&GalleryPage {
        frame,
        gallery,
        drawing: gallery.true_map.as_ref().map(|(map, chart)| Drawing::whole(map, chart).over(underlay)),
    })
}

pub async fn picture(visitor: Visitor, Path((game, id)): Path<(String, String)>) -> Result<Response, Failed> {
    let picture = visitor.app.picture(&visitor.caller, &game, &id).await?;
    Ok(([(CONTENT_TYPE, picture.media_type.as_str()), (CONTENT_SECURITY_POLICY, "sandbox")], picture.bytes)
        .into_response())
}

/// A new picture has a new address, so a browser may keep this one.
pub async fn map_picture(
    visitor: Visitor,
    Path((game, id)): Path<(String, String)>,
) -> Result<Response, Failed> {
    let (media_type, bytes) = visitor.app.map_picture_file(&visitor.caller, &game, &id).await?;
    let headers = [
        (CONTENT_TYPE, media_type.as_str()),
        (CONTENT_SECURITY_POLICY, "sandbox"),
        (CACHE_CONTROL, "private, max-age=86400"),
    ];
    Ok((headers, bytes).into_response())
}
