//! Why an edit cannot be made.

use crate::model::map::{MapFault, OffMap};

#[derive(Clone, Debug, PartialEq)]
pub enum EditFault {
    Off(OffMap),
    TooHigh(u8),
    TooManyHexes,
    ShortRoad,
    NoLandmarkToChange(String),
    NoLandmarkToRemove(String),
    /// A new landmark lacks its name or its hex.
    IncompleteLandmark,
    NameTaken(String),
    Size,
    /// What a smaller map would have wrong with it.
    CutOff(MapFault),
    /// What the map would have wrong with it after any other edit.
    Unsound(MapFault),
}

impl From<OffMap> for EditFault {
    fn from(off: OffMap) -> Self {
        Self::Off(off)
    }
}
