//! The true field: a stored world with the moderator's corrections.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Error, Result};
use crate::{
    game::{
        clock::{State, Turn},
        forces::Force,
        ids::ForceId,
        world::World,
    },
    scenario::Battle,
    store::{
        Db,
        games::{self, Game},
        rulings, worlds,
    },
};

#[derive(Clone)]
pub struct Field {
    pub battle: Battle,
    pub world: World,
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
        Ok(Self::load_checked(db, game, turn).await?.0)
    }

    /// Also says why any correction no longer applies.
    pub(super) async fn load_checked(db: &mut Db, game: &str, turn: Turn) -> Result<(Self, Vec<String>)> {
        let (battle, mut world) = (games::battle(db, game).await?, worlds::get(db, game, turn).await?);
        let corrections = rulings::corrections(db, game, turn).await?;
        let faults =
            corrections.iter().filter_map(|correction| world.enter(correction, &battle.map).err()).collect();
        Ok((Self { battle, world }, faults))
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
