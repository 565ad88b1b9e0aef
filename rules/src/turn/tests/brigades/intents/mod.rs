//! Each thing that an order can say, from its prose to where the troops stand. Each is also read by an automatic general.

mod conditions;
mod last_order;
mod manner;
mod mistakes;
mod parts;
mod places;
mod sheet;
mod tasks;
mod twins;

use Compass::{East, North, South, West};

use super::*;

const POST: Hex = Hex(14, 15);
const TAVERN: Hex = Hex(4, 15);
const DEPOT: Hex = Hex(40, 15);
const MILL: Hex = Hex(14, 4);
const CHURCH: Hex = Hex(14, 26);

/// The Mill, the Church, the Tavern and the Farm lie north, south, west and east of Burke's post at the Cabin.
fn country() -> Exercise {
    let mut field = Exercise { is_for_generals_too: true, ..open_field().without_fighting() };
    let places = [
        ("Farm", FARM),
        ("Tavern", TAVERN),
        ("Mill", MILL),
        ("Church", CHURCH),
        ("Cabin", POST),
        ("Depot", DEPOT),
        ("Quarry", Hex(38, 26)),
        ("Kiln", Hex(18, 15)),
    ];
    field.map["landmarks"] = places.map(|(name, hex)| json!({"name": name, "hex": hex})).into();
    field
}

fn burke() -> Exercise {
    country().brigade("Burke", POST, East)
}

/// Burke is on the left, Cole on the right, and Eads behind them.
fn dale() -> Exercise {
    let field = country().division("Dale", Hex(12, 15)).brigade("Burke", Hex(14, 13), East);
    field.brigade("Cole", Hex(14, 17), East).brigade("Eads", Hex(11, 15), East)
}

impl Exercise {
    fn with_fighting(mut self) -> Self {
        self.rules.combat.bound.in_use = true;
        self
    }

    fn drawn(mut self, list: &str, more: Value) -> Self {
        let mut all = self.map[list].as_array().cloned().unwrap_or_default();
        all.push(more);
        self.map[list] = all.into();
        self
    }

    fn road(self, name: &str, through: &[Hex]) -> Self {
        self.drawn("roads", json!({"name": name, "kind": "pike", "through": through}))
    }

    /// From north to south, on the east side of a column.
    fn stream(self, name: &str, kind: &str, column: i32) -> Self {
        let sides = (0..HEIGHT).flat_map(|row| ["NE", "SE"].map(|side| format!("{column},{row} {side}")));
        self.drawn("obstacles", json!({"name": name, "kind": kind, "along": sides.collect::<Vec<_>>()}))
    }
}

impl Stage {
    fn is_at(&self, name: &str, hex: Hex) -> bool {
        self.at(name).distance(hex) <= 2
    }

    fn faces(&self, brigade: &str, way: Compass) -> bool {
        self.front(brigade).agreement(way.into()) > 900
    }

    /// The rows of its northmost and southmost regiments.
    fn rows(&self, name: &str) -> (i32, i32) {
        let rows = self.hexes(name).into_iter().map(|hex| hex.1);
        (rows.clone().min().unwrap(), rows.max().unwrap())
    }

    fn eastmost(&self, name: &str) -> i32 {
        self.hexes(name).iter().map(|hex| hex.0).max().unwrap()
    }
}

/// The turn in which a force first leaves its ground.
fn sets_off(stages: &[Stage], name: &str) -> Option<usize> {
    stages.iter().position(|stage| stage.at(name).distance(stages[0].at(name)) > 1)
}

fn least_gap(stages: &[Stage], one: &str, other: &str) -> u32 {
    stages.iter().map(|stage| stage.gap(one, other)).min().unwrap()
}

fn track(stages: &[Stage], name: &str) -> Vec<Hex> {
    stages.iter().map(|stage| stage.at(name)).collect()
}
