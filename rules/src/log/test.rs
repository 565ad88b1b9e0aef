//! The rolls of a fight, which use other dice than the tables of orders.

use strum::{Display, EnumIter};

use crate::model::dice::Die;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Test {
    Actions,
    Fire,
    Morale,
    /// Whether a unit acts in the exchange before a melee.
    Acts,
    ExchangeEnds,
    Radius,
    /// A side's dice for markers in a melee.
    Blows,
    Multiplier,
    Casualty,
    Wound,
    Junior,
    Ride,
    Rally,
    Recovery,
    Gesture,
}

impl Test {
    pub fn die(self) -> Die {
        match self {
            Self::Radius | Self::Junior | Self::Ride => Die::SIX,
            Self::Actions | Self::Fire | Self::Blows | Self::Multiplier | Self::Casualty | Self::Wound => {
                Die::TEN
            }
            Self::Morale | Self::Acts | Self::ExchangeEnds | Self::Rally | Self::Recovery | Self::Gesture => {
                Die::HUNDRED
            }
        }
    }

    /// It throws a handful of dice, and counts those that hit.
    pub fn is_a_handful(self) -> bool {
        matches!(self, Self::Fire | Self::Blows)
    }
}
