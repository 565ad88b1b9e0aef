//! What there is to see of a fight.

use crate::model::{ids::SideId, map::Hex};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spectacle {
    /// These two are told only to the officer's own side.
    Gesture(String),
    Falls(String),
    IsDestroyed,
    Carries,
    IsRepulsed,
    Routs,
    UnderFire,
    /// Something lesser that an aid has settled, told only to its own side.
    Deed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub hex: Hex,
    /// Of the troops that it is about.
    pub side: SideId,
    pub sight: Spectacle,
}
