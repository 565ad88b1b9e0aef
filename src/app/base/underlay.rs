//! The picture that lies under a game's grid.

use super::{Error, Result};
use crate::{
    report::map::{Pin, Underlay},
    store::{
        Db,
        maps::{self, MapPicture},
    },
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
pub async fn accepted(db: &mut Db, game: &str) -> Result<Option<(String, Underlay)>> {
    let Some(picture) = maps::pictures(db, game).await?.pop() else { return Ok(None) };
    picture.pins.map(|pins| Ok((picture.id.clone(), picture.fitted(game, &pins)?))).transpose()
}
