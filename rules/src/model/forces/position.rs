//! Where a force stands, or will when it comes.

use crate::model::{
    clock::GameTime,
    map::{Direction, Hex},
};

/// A new force counts as neither moving nor standing still.
pub(super) const STILL_AT_FIRST: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub hex: Hex,
    pub facing: Option<Direction>,
    /// Turns since it last changed hex.
    pub still_turns: u32,
    /// Not yet arrived, or destroyed.
    pub off_map: bool,
    /// It has no hex yet, and is off the map until it is given one.
    pub unplaced: bool,
    /// A reinforcement stays off the map until this time, and then enters at its hex.
    pub arrives: Option<GameTime>,
    pub enemy_in_sight: bool,
}

impl Position {
    pub(super) fn at(hex: Hex) -> Self {
        Self {
            hex,
            facing: None,
            still_turns: STILL_AT_FIRST,
            off_map: false,
            unplaced: false,
            arrives: None,
            enemy_in_sight: false,
        }
    }

    pub fn front(&self) -> Direction {
        self.facing.unwrap_or(Direction::N)
    }

    /// It has been given its hex, at which it stands or will arrive.
    pub fn place(&mut self) {
        (self.unplaced, self.off_map) = (false, self.arrives.is_some());
    }

    /// A file gives an unplaced force the hex 0,0. Whoever has written another there has placed it.
    pub fn settle(&mut self) {
        if self.unplaced && self.hex != Hex(0, 0) {
            self.place();
        }
        self.off_map |= self.unplaced;
    }
}
