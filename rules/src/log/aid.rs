//! What a moderator asks of the aids, with the distances that he has measured on his table.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{distance::Distance, forces::Formation, ids::ForceId};

/// Each use numbers its rolls from a hundred of its own, so that no other use or fight shifts its dice.
pub const ROLLS_TO_A_USE: u16 = 100;
pub const MOST_USES: u16 = 600;

/// One use of an aid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = AidUse)]
pub struct Use {
    /// Its place among the turn's uses, undone ones included.
    #[serde(default)]
    pub number: u16,
    pub aid: Aid,
    /// The moderator's own faces, in the order of the rolls. The server throws any that are lacking.
    #[serde(default)]
    #[schema(value_type = Vec<u32>)]
    pub dice: Vec<u8>,
}

/// Distances are in inches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Aid {
    /// An officer above the brigade who is not listed gives nothing, unless he is attached to it already.
    Manoeuvre {
        brigade: ForceId,
        leaders: Vec<Leader>,
    },
    Casualty {
        officer: ForceId,
        junior: bool,
    },
    Crossing(Crossing),
    Morale(Fighter),
    Fire {
        firer: ForceId,
        target: Fighter,
        inches: Distance,
        is_exposed: bool,
    },
    Charge(Assault),
    /// Each stop has its distance from the one before.
    Rally {
        officer: ForceId,
        stops: Vec<(ForceId, Distance)>,
    },
    Recovery {
        unit: ForceId,
        has_an_officer: bool,
    },
    Gesture {
        officer: ForceId,
        unit: ForceId,
        rule_set: RuleSet,
        taken: Taken,
        junior: bool,
    },
    Points {
        officer: ForceId,
        deed: Points,
    },
}

/// Where an officer above a brigade is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Leader {
    pub officer: ForceId,
    pub attachment: Attachment,
    /// With none, he is far away.
    pub inches: Option<Distance>,
    pub is_in_sight: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Attachment {
    Unattached,
    ToThisBrigade,
    Elsewhere,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Crossing {
    pub unit: ForceId,
    pub is_in_column: bool,
    pub has_half_its_move: bool,
    /// From the far end to the nearest enemy.
    pub enemy_inches: Option<Distance>,
    pub fired: Fired,
    /// The formation that it chooses on the far side, if it had to fold into column.
    pub forms: Formation,
}

/// What enemy fire does to a unit as it crosses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fired {
    Nothing,
    Disordered,
    ThrownBack,
}

/// A unit that may have to test its morale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Fighter {
    pub unit: ForceId,
    /// How far off the commander-in-chief is, and what he chooses if that is near enough.
    pub chief: Option<(Distance, Chief)>,
    /// The officers who are attached to it from now on. With no list they stay as they are.
    pub officers: Option<Vec<ForceId>>,
    #[serde(default)]
    pub is_in_cover: bool,
}

/// The commander-in-chief, as he bears on one unit's test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Chief {
    Away,
    /// Near enough, but he leaves the division its own chart.
    Near,
    Lends,
    /// Near enough, and he lends his chart if it is the better.
    Chooses,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Assault {
    pub attacker: Fighter,
    pub defender: Fighter,
    /// Other units of either side, each with its distance from the defender.
    #[serde(default)]
    pub near: Vec<(ForceId, Distance)>,
    #[serde(default)]
    pub is_in_flank: bool,
    #[serde(default)]
    pub is_a_surprise: bool,
    /// Over a bridge or ford.
    #[serde(default)]
    pub is_crossing: bool,
    /// He has played the exchange himself.
    #[serde(default)]
    pub is_melee_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleSet {
    OnToRichmond,
    FireAndFury,
    JohnnyReb,
}

/// How an officer takes points of influence in On To Richmond.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TakenAs)]
pub enum Taken {
    Melee,
    Passes,
    /// The first in melee, and a second as a pass.
    Split,
}

/// What he does with those points afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Points {
    SpendAPass,
    MoveToPasses,
    MoveToMelee,
}
