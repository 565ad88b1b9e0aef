//! One die, and the faces that it can show.

/// The faces of one die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    pub low: u8,
    pub high: u8,
}

impl Die {
    pub const SIX: Self = Self { low: 1, high: 6 };
    pub const TEN: Self = Self { low: 1, high: 10 };
    pub const HUNDRED: Self = Self { low: 0, high: 99 };

    pub fn sides(self) -> u8 {
        self.high - self.low + 1
    }

    /// A d10's 0 is 10, and a d100's 100 is 00.
    pub fn face(self, written: u8) -> u8 {
        match (self, written) {
            (Self::TEN, 0) => 10,
            (Self::HUNDRED, 100) => 0,
            _ => written,
        }
    }

    pub fn shows(self, face: u8) -> bool {
        (self.low..=self.high).contains(&face)
    }
}
