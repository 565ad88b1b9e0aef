//! The bundled battle, at its full size.

use super::{Value, address};

/// Each of the eight seats is taken by a player named after its force.
pub fn stones_river() -> Value {
    let mut battle: Value =
        toml::from_str(include_str!("../../../config/scenarios/stones-river.toml")).unwrap();
    for force in battle["forces"].as_array_mut().unwrap().iter_mut().filter(|force| force["seat"] == true) {
        force["player"] = address(force["id"].as_str().unwrap()).into();
    }
    battle
}
