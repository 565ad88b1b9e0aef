//! A screenshot or scan under a game's grid. Until it is accepted, only a moderator may see it.

use super::{App, Caller, Error, Result, compute, map_edits};
use crate::{
    report::map::{Pin, Scan, Underlay},
    store::{Db, maps, maps::MapPicture},
};

impl MapPicture {
    pub fn address(&self, game: &str) -> String {
        format!("/games/{game}/map/pictures/{}", self.id)
    }

    pub fn fitted(&self, game: &str, pins: &[Pin; 2]) -> Result<Underlay> {
        Underlay::fit(self.address(game), (self.width, self.height), pins).map_err(Error::invalid)
    }
}

/// The accepted picture's id, and where it lies.
pub(super) async fn accepted(db: &mut Db, game: &str) -> Result<Option<(String, Underlay)>> {
    let Some(picture) = maps::pictures(db, game).await?.pop() else { return Ok(None) };
    picture.pins.map(|pins| Ok((picture.id.clone(), picture.fitted(game, &pins)?))).transpose()
}

impl App {
    pub async fn underlay(&self, caller: &Caller, game: &str) -> Result<Option<Underlay>> {
        let mut tx = self.store.read().await?;
        caller.visit(&mut tx, game).await?;
        Ok(accepted(&mut tx, game).await?.map(|(_, underlay)| underlay))
    }

    /// The one being fitted, if any, and then the accepted one.
    pub async fn map_pictures(&self, caller: &Caller, game: &str) -> Result<Vec<MapPicture>> {
        let mut tx = self.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(maps::pictures(&mut tx, game).await?)
    }

    /// Its media type and bytes.
    pub async fn map_picture_file(&self, caller: &Caller, game: &str, id: &str) -> Result<(String, Vec<u8>)> {
        let mut tx = self.store.read().await?;
        let is_moderator = caller.visit(&mut tx, game).await?.is_moderator();
        let pictures = maps::pictures(&mut tx, game).await?;
        if !pictures.iter().any(|picture| picture.id == id && (is_moderator || picture.pins.is_some())) {
            return Err(Error::NotFound);
        }
        Ok(maps::picture_file(&mut tx, id).await?)
    }

    pub async fn upload_map_picture(&self, caller: &Caller, game: &str, bytes: Vec<u8>) -> Result<()> {
        // Decoding is slow, so it is done for a moderator alone, and outside the write lock.
        caller.moderate(&mut *self.store.read().await?, game).await?;
        let scan = compute(move || Scan::read(&bytes)).await?.map_err(Error::invalid)?;
        let mut tx = self.write_in(game).await?;
        caller.moderate(&mut tx, game).await?;
        maps::add_picture(&mut tx, game, &scan).await?;
        Ok(tx.commit().await?)
    }

    pub async fn accept_map_picture(
        &self,
        caller: &Caller,
        game: &str,
        id: &str,
        pins: &[Pin; 2],
        resize: bool,
    ) -> Result<()> {
        let mut tx = self.write_in(game).await?;
        let game = caller.moderate(&mut tx, game).await?;
        let picture = maps::pictures(&mut tx, &game.id).await?.into_iter().find(|picture| picture.id == id);
        let picture = picture.ok_or_else(|| Error::conflict("That picture has been replaced or removed."))?;
        let (width, height) = picture.fitted(&game.id, pins)?.map_size();
        if resize {
            map_edits::resize(&mut tx, &game, width, height).await?;
        }
        maps::accept_picture(&mut tx, id, pins).await?;
        Ok(tx.commit().await?)
    }

    pub async fn remove_map_picture(&self, caller: &Caller, game: &str, id: &str) -> Result<()> {
        let mut tx = self.write_in(game).await?;
        caller.moderate(&mut tx, game).await?;
        maps::remove_picture(&mut tx, game, id).await?;
        Ok(tx.commit().await?)
    }
}
