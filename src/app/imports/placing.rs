//! Forces that came with no positions.

use std::collections::BTreeSet;

use crate::{
    app::{Error, Result},
    game::{forces::Roster, ids::ForceId, placing},
};

pub fn require_placed(forces: &Roster, played: &BTreeSet<ForceId>) -> Result<()> {
    placing::awaited(forces, played).map_or(Ok(()), |force| {
        Err(Error::conflict(format!(
            "{} has no place on the map yet. Place every player's officer and some of each side, and then start.",
            force.name
        )))
    })
}
