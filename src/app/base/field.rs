//! The true field: a stored world with the moderator's corrections.

use std::sync::Arc;

use adjutant_rules::{
    model::{forces::Force, ids::ForceId},
    state::world::World,
};

use super::{Error, Result};
use crate::scenario::Battle;

#[derive(Clone)]
pub struct Field {
    pub battle: Arc<Battle>,
    pub world: Arc<World>,
}

impl Field {
    pub fn force(&self, id: &ForceId) -> Result<&Force> {
        self.world.forces.get(id).ok_or(Error::NotFound)
    }
}
