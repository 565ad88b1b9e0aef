//! A force's report of the enemy: in prose, by landmark and direction, with round numbers.

use adjutant_rules::{
    model::{
        forces::{Arm, Force},
        map::Map,
    },
    state::knowledge::Foe,
};

pub fn in_sight(foe: &Foe, observer: &Force, map: &Map) -> String {
    let men = foe.size.filter(|_| matches!(foe.arm, None | Some(Arm::Infantry | Arm::Cavalry)));
    let size = men.map_or(String::new(), |men| format!(", about {men} men,"));
    let place = map
        .describe(foe.hex)
        .unwrap_or_else(|| format!("to my {}", observer.position.hex.bearing_to(foe.hex)));
    format!("{}{size} in sight {place}.", foe.label)
}
