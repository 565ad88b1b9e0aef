//! Each roll of a fight, and each thing that follows from one.

use serde::{Deserialize, Serialize};

use super::{named::Named, remark::Remark};
use crate::model::{
    clock::Turn,
    distance::Distance,
    figures::{
        fight_results::{Morale, OfficerFate},
        gesture::Gesture,
    },
    forces::Personality,
};

/// It befalls the subject of its event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[serde(rename_all = "snake_case")]
pub enum Incident {
    Actions(u8),
    Fire {
        target: Named,
        inches: Distance,
        hits: Hits,
    },
    LosesAStand,
    LosesItsLastStand,
    Morale {
        chart: Personality,
        result: Morale,
    },
    Closes {
        with: Named,
    },
    /// Whether it acts in the exchange before a melee.
    Acts(Chance),
    /// It spends its step of the exchange in forming line.
    Deploys,
    ExchangeEnds(Chance),
    Radius {
        inches: u8,
    },
    Blows {
        points: u32,
        units: usize,
        hits: Hits,
    },
    Product {
        weight: Weight,
        times: u8,
    },
    LosesTheMelee {
        flees: u8,
    },
    BreaksThrough,
    Casualty {
        name: String,
        fate: OfficerFate,
    },
    Wound {
        turns: u8,
        back_in: Turn,
    },
    Junior {
        from: Turn,
    },
    /// The names of the officer who is killed, and of his successor.
    Succession {
        dead: String,
        successor: String,
    },
    NoSuccessor,
    Ride {
        inches: u8,
    },
    Rally {
        unit: Named,
        chance: Chance,
    },
    Recovery {
        was_routed: bool,
        chance: Chance,
    },
    Gesture {
        before: Named,
        row: Gesture,
    },
    Aid(Remark),
}

impl Incident {
    pub fn is_a_death(&self) -> bool {
        matches!(self, Self::Succession { .. } | Self::NoSuccessor)
    }
}

/// What a handful of dice has done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hits {
    /// The highest face that hits.
    pub up_to: u8,
    pub markers: u8,
}

/// A roll against a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub percent: u8,
    pub comes_off: bool,
}

/// What a side in a melee multiplies by its die.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    pub stands: i64,
    /// On the enemy.
    pub markers: i64,
    pub gestures: i64,
}

impl Weight {
    pub fn times(self, die: u8) -> i64 {
        (self.stands + self.markers + self.gestures).max(1) * i64::from(die)
    }
}
