//! The pictures of a mail: its notes', and its map and sketches, which are drawn as it is sent.

use std::sync::{Arc, LazyLock};

use adjutant_rules::model::map::Map;
use tokio::runtime::{Builder, Runtime};

use crate::{
    app::base::{Result, Shared, desk, underlay},
    mail::Inline,
    report::{
        mails::{MAP_PICTURE, Mail, sketch_picture},
        map::{DrawnSketch, Ground, Known, Picture, Scene, Sheet},
    },
    store::{Db, games, maps, notes, outbox::Posted},
};

/// One thread for the mail that is going and one for the next. They draw them all, since the allocator keeps
/// a map's worth of memory for each thread that has drawn one.
static DRAWING: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).build().expect("threads can be started"));

/// A map that cannot be drawn is left out: the report matters more.
pub(super) async fn pictures_of(
    shared: &Shared,
    Posted { game_id, mail, .. }: &Posted,
) -> Result<Vec<Inline>> {
    let Some(game) = game_id.as_ref().filter(|_| mail.map_of.is_some() || !mail.sketches.is_empty()) else {
        return Ok(Vec::new());
    };
    let mut tx = shared.store.read().await?;
    let mut pictures = Vec::new();
    for id in &mail.pictures {
        let picture = notes::picture(&mut tx, game, id).await?;
        pictures.extend(picture.map(|picture| Inline {
            id: id.clone(),
            media_type: picture.media_type,
            bytes: picture.bytes,
        }));
    }
    let scenes = scenes(&mut tx, game, mail).await;
    let under = match underlay::accepted(&mut tx, game).await? {
        Some((id, underlay)) => Some((underlay, maps::picture_file(&mut tx, &id).await?.1)),
        None => None,
    };
    drop(tx);

    let draw = async move {
        let (map, scenes) = scenes?;
        let ground = &Ground::of(&map);
        let drawn = |(id, scene, sheet): (String, Scene, Sheet)| {
            let drawn = Picture { ground, scene: &scene, under: under.as_ref(), title: None }.on(sheet)?;
            Ok(Inline { id, media_type: drawn.media_type.to_owned(), bytes: drawn.bytes })
        };
        scenes.into_iter().map(drawn).collect::<anyhow::Result<Vec<Inline>>>()
    };
    match DRAWING.spawn(draw).await.unwrap_or_else(|why| Err(why.into())) {
        Ok(drawn) => pictures.extend(drawn),
        Err(why) => tracing::warn!("a report's map could not be drawn: {why:#}"),
    }
    Ok(pictures)
}

/// Each with the name by which the mail refers to it.
async fn scenes(db: &mut Db, game: &str, mail: &Mail) -> Result<(Arc<Map>, Vec<(String, Scene, Sheet)>)> {
    let sketches = mail.sketches.iter().map(|sketch| DrawnSketch::of(sketch).scene());
    let mut scenes: Vec<_> =
        (0..).zip(sketches).map(|(place, scene)| (sketch_picture(place), scene, Sheet::SKETCH)).collect();
    let Some((officer, turn)) = mail.map_of.as_ref().zip(mail.report_turn) else {
        return Ok((games::battle(db, game).await?.map, scenes));
    };
    let (desk, before) =
        (desk::as_of(db, game, officer, turn).await?, desk::view_before(db, game, officer, turn).await?);
    scenes.push((MAP_PICTURE.to_owned(), Known::of(&desk).scene(before.as_ref()), Sheet::MAIL));
    Ok((desk.map, scenes))
}
