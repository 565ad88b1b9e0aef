//! The true field: a stored world with the moderator's corrections.

use std::sync::Arc;

use adjutant_rules::{
    model::{
        clock::{State, Turn},
        forces::Force,
        ids::ForceId,
    },
    state::world::World,
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Error, Result, recall};
use crate::{
    scenario::Battle,
    store::{Db, games::Game},
};

#[derive(Clone)]
pub struct Field {
    pub battle: Arc<Battle>,
    pub world: Arc<World>,
}

/// Which end of a turn a change to the field describes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum At {
    Start,
    End,
}

impl Field {
    /// The field as a turn starts.
    pub(super) async fn load(db: &mut Db, game: &str, turn: Turn) -> Result<Self> {
        Ok(recall::load(db, game, turn).await?.field)
    }

    pub fn force(&self, id: &ForceId) -> Result<&Force> {
        self.world.forces.get(id).ok_or(Error::NotFound)
    }
}

impl Game {
    pub(super) fn at(&self) -> At {
        if self.state == State::Closed { At::End } else { At::Start }
    }

    /// Refuses a change that was meant for another moment than the one it would now describe.
    pub(super) fn require_moment(&self, turn: Option<Turn>, at: Option<At>) -> Result<()> {
        self.require_current(turn.unwrap_or(self.turn))?;
        match at {
            Some(At::Start) if self.at() == At::End => Err(Error::Conflict(format!(
                "That was for the start of turn {}, which has since closed.",
                self.turn
            ))),
            Some(At::End) if self.at() == At::Start => Err(Error::Conflict(format!(
                "That was for the end of turn {}, which is not closed.",
                self.turn
            ))),
            _ => Ok(()),
        }
    }
}
