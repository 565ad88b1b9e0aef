//! What each state of a game allows, and the refusals of what it does not.

use adjutant_rules::model::clock::{State, Turn};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    app::base::{Error, Result},
    store::games::Game,
};

const NOT_STARTED: &str = "The game has not started.";
const ENDED: &str = "The game has ended.";

/// Which end of a turn a change to the field describes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum At {
    Start,
    End,
}

/// The moment that a change was meant for; what is left out is not checked.
#[derive(Clone, Copy, Default)]
pub struct MeantFor {
    pub turn: Option<Turn>,
    pub at: Option<At>,
}

impl Game {
    pub(in crate::app) fn require_started(&self) -> Result<()> {
        if self.state == State::Setup { Err(Error::conflict(NOT_STARTED)) } else { Ok(()) }
    }

    pub(in crate::app) fn require_not_ended(&self) -> Result<()> {
        if self.state == State::Ended { Err(Error::conflict(ENDED)) } else { Ok(()) }
    }

    /// Speaks only of the turn that players see.
    pub(in crate::app) fn require_writable(&self, turn: Turn) -> Result<()> {
        let shown = self.shown_turn;
        Err(Error::Conflict(match self.shown_state() {
            State::Open if turn == shown => return Ok(()),
            State::Open => format!(
                "That was for turn {turn}, but the open turn is {shown}. Read the latest report first."
            ),
            State::Closed => {
                format!("Turn {shown} is closed. You can write again when the next report comes.")
            }
            State::Setup => NOT_STARTED.to_owned(),
            State::Ended => ENDED.to_owned(),
        }))
    }

    pub(in crate::app) fn require_current(&self, turn: Turn) -> Result<()> {
        self.require_not_ended()?;
        if turn != self.turn {
            Err(Error::Conflict(format!("That was for turn {turn}, but the game is at turn {}.", self.turn)))
        } else {
            Ok(())
        }
    }

    pub(in crate::app) fn at(&self) -> At {
        if self.state == State::Closed { At::End } else { At::Start }
    }

    /// Refuses a change that was meant for another moment than the one it would now describe.
    pub(in crate::app) fn require_moment(&self, MeantFor { turn, at }: MeantFor) -> Result<()> {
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
