//! What an aid tells the moderator besides its rolls, for him to mark on his table. Distances are in inches.

use serde::{Deserialize, Serialize};

use super::{
    aid::{Points, RuleSet},
    named::Named,
};
use crate::model::{distance::Distance, figures::fight_results::Morale, forces::Formation, map::Hex};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[serde(rename_all = "snake_case")]
pub enum Remark {
    NoBonus {
        officer: Named,
        why: NoBonus,
    },
    ChiefTooFar {
        inches: Distance,
        within: u8,
    },
    /// How a unit is left.
    Stock {
        stands: u32,
        size: u32,
        is_guns: bool,
        markers: u8,
        routed: bool,
        disrupted: bool,
    },
    Crossing(Crossed),
    CrossesAsAColumn,
    JoinsTheMelee {
        inches: Distance,
    },
    /// It is within the radius, but not deployed.
    StaysOut {
        inches: Distance,
    },
    Charge(Charged),
    HalfRide {
        inches: u32,
    },
    RideEnds {
        left: Distance,
        next: Named,
        inches: Distance,
    },
    /// An officer goes to the unit before which he is to make a gesture.
    GoesTo {
        unit: Named,
        hex: Hex,
    },
    Influence(Influence),
    /// In spite of his wound.
    InfluenceHolds,
    /// A gesture's points of morale, and what each is worth on a morale roll.
    Heart {
        rule_set: RuleSet,
        points: i8,
        each: i8,
    },
    Lamed,
    Points(PointsUsed),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoBonus {
    Wounded,
    AttachedElsewhere,
    OutOfRange,
    OutOfSight,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossed {
    pub unit: Named,
    pub passage: Passage,
}

/// How a unit fares at a bridge or ford.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Passage {
    /// It has too little of its move left.
    Halts,
    ThrownBack,
    MustCharge {
        enemy_within: u32,
    },
    InDisorder(Formation),
    InColumn,
    /// It folds into column, and takes this formation beyond.
    Folds(Formation),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charged {
    pub end: ChargeEnd,
    pub sequel: Option<Sequel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChargeEnd {
    Melee { winner: Named, loser_flees: u8 },
    ShotToPieces(Named),
    Repulsed(Named, Response),
    GaveWay(Named, Response),
}

/// What an attacker who has won may go on to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sequel {
    FormsBeyondTheCrossing,
    BreaksThrough,
}

/// A morale result, with the scale at which it is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub result: Morale,
    pub inches_to_a_hex: u8,
}

/// What a gesture gains an officer, in each set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Influence {
    OnToRichmond { gain: Benefits, in_all: Benefits },
    FireAndFury { gain: i8, in_all: i8 },
    JohnnyReb { gain: i8, in_all: i8 },
}

/// Influence as On To Richmond has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Benefits {
    pub melee: i8,
    pub passes: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PointsUsed {
    pub how: Points,
    pub left: Benefits,
}
