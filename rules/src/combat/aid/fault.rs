//! Why an aid cannot be used as it was asked.

use crate::model::{distance::Distance, ids::ForceId};

/// Each text is the name of a force.
#[derive(Clone, Debug, PartialEq)]
pub enum AidFault {
    TooManyUses { most: u16 },
    TooManyDice { most: usize },
    TooManyNear { most: usize },
    NumberOfStops { most: usize },
    NoSuchForce(ForceId),
    OffTheField(String),
    HasNoMen(String),
    NotAnOfficer(String),
    Wounded(String),
    Enemies(String, String),
    Friends(String, String),
    AboveABrigade(String),
    NothingToManoeuvre(String),
    NotAbove { officer: String, brigade: String },
    CannotFire(String),
    OutOfRange { firer: String, range: u32, inches: Distance },
    CannotCharge(String),
    VisitedTwice(String),
    InGoodOrder(String),
    NoPassToSpend(String),
    NoPassToMove(String),
    NoBenefitToMove(String),
}
