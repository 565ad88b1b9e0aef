//! What can be wrong with a force, or with a change to the forces.

use crate::model::{ids::ForceId, map::OffMap, values::BadValue};

#[derive(Clone, Debug, PartialEq)]
pub enum ForceFault {
    OffMap(OffMap),
    Id,
    Name,
    LongTitle,
    LongBriefing,
    Fatigue,
    UnknownCommander(ForceId),
    EnemyCommander(ForceId),
    RidesWithNoFriend(ForceId),
    CommandsItself,
    ChainTooLong,
    /// A later force of the roster has its id.
    SharedId,
    NewIdOrSide,
    NamesAPlayer,
    Unreadable(BadValue),
}

#[derive(Clone, Debug, PartialEq)]
pub enum RosterFault {
    TooManyForces,
    IdTaken(ForceId),
    NoSuchForce(ForceId),
    Force { name: String, fault: ForceFault },
}

/// A fault of one force in a list, whose name may be what is wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedFault {
    /// Counted from 1.
    pub place: usize,
    pub id: ForceId,
    pub fault: ForceFault,
}
