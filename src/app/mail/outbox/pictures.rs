//! The pictures of a report: its notes', and its map, which is drawn as the mail is sent.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};

use super::Outbox;
use crate::{
    app::base::{Result, desk, underlay},
    mail::Inline,
    report::{mails::MAP_PICTURE, map::Chart},
    store::{maps, notes, outbox::Posted},
};

/// One thread draws them all, since the allocator keeps a map's worth of memory for each thread that has drawn one.
static DRAWING: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).build().expect("a thread can be started"));

impl Outbox {
    /// A map that cannot be drawn is left out: the report matters more.
    pub(super) async fn pictures_of(&self, posted: &Posted) -> Result<Vec<Inline>> {
        let (Some(game), Some(officer), Some(turn)) =
            (&posted.game_id, &posted.mail.map_of, posted.mail.report_turn)
        else {
            return Ok(Vec::new());
        };
        let mut tx = self.shared.store.read().await?;
        let mut pictures = Vec::new();
        for id in &posted.mail.pictures {
            let picture = notes::picture(&mut tx, game, id).await?;
            pictures.extend(picture.map(|picture| Inline {
                id: id.clone(),
                media_type: picture.media_type,
                bytes: picture.bytes,
            }));
        }
        let desk = desk::as_of(&mut tx, game, officer, turn).await;
        let under = match underlay::accepted(&mut tx, game).await? {
            Some((id, underlay)) => Some((underlay, maps::picture_file(&mut tx, &id).await?.1)),
            None => None,
        };
        drop(tx);
        let draw = async move {
            let desk = desk?;
            Chart::of_desk(&desk).picture(&desk.map, under)
        };
        match DRAWING.spawn(draw).await.unwrap_or_else(|why| Err(why.into())) {
            Ok(drawn) => pictures.push(Inline {
                id: MAP_PICTURE.to_owned(),
                media_type: drawn.media_type.to_owned(),
                bytes: drawn.bytes,
            }),
            Err(why) => tracing::warn!("a report's map could not be drawn: {why:#}"),
        }
        Ok(pictures)
    }
}
