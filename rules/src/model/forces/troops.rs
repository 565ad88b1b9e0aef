//! A force as a body of men on the ground.

use super::{Arm, Force, Formation, Level};
use crate::model::{figures::Rules, map::Direction};

/// For a unit whose scenario gives no strength.
const USUAL_MEN: u32 = 400;
const USUAL_GUNS: u32 = 4;

impl Force {
    pub fn arm(&self) -> Arm {
        self.arm.unwrap_or(Arm::Infantry)
    }

    pub fn is_guns(&self) -> bool {
        matches!(self.arm, Some(Arm::Artillery | Arm::HorseArtillery))
    }

    /// Infantry or cavalry.
    pub fn bears_arms(&self) -> bool {
        matches!(self.arm(), Arm::Infantry | Arm::Cavalry)
    }

    /// Men, or guns.
    pub fn size(&self) -> u32 {
        self.strength.unwrap_or(if self.is_guns() { USUAL_GUNS } else { USUAL_MEN })
    }

    /// With each gun counted as so many.
    pub fn men(&self, to_a_gun: u16) -> u32 {
        self.size().saturating_mul(if self.is_guns() { to_a_gun.into() } else { 1 })
    }

    /// Its officer's movement points.
    pub fn movement(&self, rules: &Rules) -> u32 {
        u32::from(rules.route.movement) / if self.lame { 2 } else { 1 }
    }

    pub fn front(&self) -> Direction {
        self.facing.unwrap_or(Direction::N)
    }

    pub fn is_in_column(&self) -> bool {
        self.formation == Some(Formation::Column) || self.arm() == Arm::Wagons
    }

    /// Whether it has men of its own, given whether any force under it has.
    pub(super) fn is_troops(&self, has_troops_under_it: bool) -> bool {
        self.level == Level::Unit
            || !has_troops_under_it
                && (self.strength.is_some() || self.arm.is_some() || self.level == Level::Brigade)
    }
}
