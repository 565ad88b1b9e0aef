//! Forces that came with no positions.

use std::collections::BTreeSet;

use adjutant_rules::model::{forces::Roster, ids::ForceId, placing};

use crate::app::{Error, Result};

pub fn require_placed(forces: &Roster, played: &BTreeSet<ForceId>) -> Result<()> {
    placing::awaited(forces, played).map_or(Ok(()), |force| {
        Err(Error::conflict(format!(
            "{} has no place on the map yet. Place every player's officer and some of each side, and then start.",
            force.name
        )))
    })
}
