//! The observer's page.

use askama::Template;

use super::page::{Frame, Page, Visitor, show};
use crate::{app::Gallery, report::map::Drawing};

#[derive(Template)]
#[template(path = "gallery.html")]
struct GalleryPage<'a> {
    frame: Frame,
    gallery: &'a Gallery,
    drawing: Option<Drawing<'a>>,
}

pub async fn show_gallery(visitor: &Visitor, game: &str) -> Page {
    let gallery = &visitor.app.play.observe(&visitor.caller, game).await?;
    let frame = visitor.frame("Gallery").in_game(&gallery.heading, "Observer".to_owned(), Vec::new());
    let underlay = visitor.app.maps.underlay(&visitor.caller, game).await?;
    show(&GalleryPage {
        frame,
        gallery,
        drawing: gallery.true_map.as_ref().map(|(map, chart)| Drawing::whole(map, chart).over(underlay)),
    })
}
