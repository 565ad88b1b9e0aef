//! The words that go with the names of friends, enemies and places.

use crate::model::forces::Arm;

pub const ABBREVIATIONS: &str =
    "gen|genl|brig|maj|lt|lieut|col|capt|mt|st|mr|mrs|dr|yds|yd|rd|hrs|co|bde|div";

pub const RANKS: &str =
    "the|gen|genl|general|brig|brigadier|maj|major|lt|lieut|lieutenant|col|colonel|capt|captain|bg|mg";
/// Alone, these name nobody, although a title may hold them.
pub const COMMON: &str = "left|right|centre|center|wing|army|corps|division|brigade|battery|regiment|cavalry|artillery|infantry|\
    reserve|light|of|and|a|s|st|nd|rd|th";

pub const ENEMY: &str = "the enemy|the enemy's|enemy|the nearest enemy|the rebels|the rebel|the yankees|the federals|the federal|the confederates";
pub const ARMS: &[(&str, Option<Arm>)] = &[
    ("infantry", Some(Arm::Infantry)),
    ("cavalry", Some(Arm::Cavalry)),
    ("battery|guns|artillery", Some(Arm::Artillery)),
    ("force|forces|troops|line|position", None),
];
