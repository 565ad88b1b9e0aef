//! What there is to see of a fight.

use crate::{
    log::remark::Passage,
    model::{figures::fight_results::OfficerFate, ids::ForceId, map::Hex},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub hex: Hex,
    /// Whom it is about.
    pub force: ForceId,
    /// The unit that it charged.
    pub against: Option<ForceId>,
    pub sight: Spectacle,
}

/// Officers and units go by the names that they had at the time.
#[derive(Clone, Debug, PartialEq)]
pub enum Spectacle {
    Gesture {
        officer: String,
        before: String,
        account: String,
    },
    Falls {
        officer: String,
        fate: OfficerFate,
    },
    IsDestroyed,
    Carries,
    IsRepulsed,
    Routs,
    GivesGround,
    UnderFire,
    /// Something lesser that an aid has settled.
    Behaves {
        name: String,
        how: Behaviour,
    },
}

impl Spectacle {
    /// Such a sight is told only to its own side.
    pub fn names_somebody(&self) -> bool {
        matches!(self, Self::Gesture { .. } | Self::Falls { .. } | Self::Behaves { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behaviour {
    HangsBack,
    FallsBack,
    Halts,
    FormsLine,
    Wavers,
    Advances,
    KeepsSteady,
    StopsRunning,
    RegainsOrder,
    Rallies,
    Crosses(Passage),
}
