//! The words for directions, numbers and distances.

use crate::model::map::{Compass, YARDS_IN_A_HEX};

const YARDS_IN_A_MILE: u64 = 1760;

pub const POINTS: &[(&str, Compass)] = &[
    ("north|n|northward|northwards|northerly", Compass::North),
    ("south|s|southward|southwards|southerly", Compass::South),
    ("east|e|eastward|eastwards|easterly", Compass::East),
    ("west|w|westward|westwards|westerly", Compass::West),
    ("north east|northeast|ne|n e|northeastward|north eastward|northeasterly", Compass::NorthEast),
    ("south east|southeast|se|s e|southeastward|south eastward|southeasterly", Compass::SouthEast),
    ("south west|southwest|sw|s w|southwestward|south westward|southwesterly", Compass::SouthWest),
    ("north west|northwest|nw|n w|northwestward|north westward|northwesterly", Compass::NorthWest),
];
pub const NUMBERS: &str =
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";
pub const TENS: &[(&str, u32)] = &[
    ("twenty", 20),
    ("thirty", 30),
    ("forty", 40),
    ("forty five", 45),
    ("fifty", 50),
    ("sixty", 60),
    ("ninety", 90),
    ("a couple of", 2),
];
/// In minutes.
pub const SPELLS: &[(&str, u64)] = &[("minute|minutes|min|mins", 1), ("hour|hours|hr", 60)];
/// In thousandths, as are all amounts here.
pub const FRACTIONS: &[(&str, u64)] = &[
    ("half|a half|one half|1/2|½", 500),
    ("quarter|a quarter|one quarter|1/4|¼", 250),
    ("three quarters|3/4|¾", 750),
    ("a third|one third|1/3", 333),
];
/// In yards.
pub const UNITS: &[(&str, u64)] = &[
    ("yards|yard|yds|yd|paces", 1),
    ("mile|miles|mi", YARDS_IN_A_MILE),
    ("hex|hexes", YARDS_IN_A_HEX as u64),
];
