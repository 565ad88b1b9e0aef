//! Made-up battles of any size: two armies that face each other across a creek.

use serde_json::{Value, json};

const SIDES: [&str; 2] = ["union", "rebel"];
const REGIMENTS: usize = 7;
/// Hexes from the creek to each army's brigades.
const FROM_THE_CREEK: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub enum Battlefield {
    Moderator,
    BuiltIn,
}

/// The counts are for each side, and for each stretch of the front.
#[derive(Clone, Copy)]
pub struct Size {
    pub corps: usize,
    pub divisions: usize,
    pub brigades: usize,
    pub players: usize,
    pub dispatches: usize,
    pub width: usize,
    pub height: usize,
    /// Each stretch is the same again, further south. The players are shared out among them.
    pub stretches: usize,
}

/// 1,000 forces, 40 players and 200 couriers a turn.
pub const GRAND: Size = Size {
    corps: 4,
    divisions: 15,
    brigades: 60,
    players: 20,
    dispatches: 100,
    width: 209,
    height: 101,
    stretches: 1,
};
/// 106 forces, 10 players and 30 couriers a turn.
pub const CLUB: Size = Size {
    corps: 1,
    divisions: 3,
    brigades: 6,
    players: 5,
    dispatches: 15,
    width: 60,
    height: 40,
    stretches: 1,
};

pub struct Battle {
    pub scenario: Value,
    /// The forces that they hold, which are also the first part of their addresses.
    pub players: Vec<String>,
    /// What they write in every turn.
    pub dispatches: Vec<Value>,
}

pub fn address(force: &str, game: usize) -> String {
    format!("{force}-{game}@example.test")
}

/// Smooth hills and woods, from -1 to 1.
fn rolling(column: usize, row: usize, grain: f64) -> f64 {
    let (x, y) = (column as f64 / grain, row as f64 / grain);
    ((x + 1.7 * (y * 0.6).sin()).sin() * (y + 1.3 * (x * 0.8).cos()).cos() * 2.0 + (x * 2.3 + y * 1.9).sin())
        / 3.0
}

impl Size {
    fn rows(self) -> usize {
        (self.height * self.stretches).min(1000)
    }

    fn map(self) -> Value {
        let (width, height) = (self.width, self.rows());
        let rows = |letter: &dyn Fn(usize, usize) -> char| -> Vec<String> {
            (0..height).map(|row| (0..width).map(|column| letter(column, row)).collect()).collect()
        };
        let terrain = rows(&|column, row| match rolling(column, row, 3.0) {
            0.4.. => 'f',
            ..-0.75 => 'o',
            ..-0.5 => 'd',
            _ => '.',
        });
        let elevation =
            rows(&|column, row| char::from(b'0' + (3.0 + 3.0 * rolling(column, row, 14.0)) as u8));
        let across = (5..height).step_by(12).map(|row| [[0, row], [width - 1, row]]);
        let along = (10..width).step_by(30).map(|column| [[column, 0], [column, height - 1]]);
        let roads = across.chain(along).enumerate();
        let roads: Vec<Value> = roads
            .map(|(number, ends)| json!({"name": format!("Pike {number}"), "kind": "pike", "through": ends}))
            .collect();
        let farms =
            (8..height).step_by(20).flat_map(|row| (8..width).step_by(24).map(move |column| [column, row]));
        let farms: Vec<Value> = farms
            .enumerate()
            .map(|(number, hex)| json!({"name": format!("Farm {number}"), "hex": hex}))
            .collect();
        let banks: Vec<String> = (0..height)
            .flat_map(|row| ["NE", "SE"].map(|side| format!("{},{row} {side}", width / 2)))
            .collect();
        json!({"width": width, "height": height, "terrain": terrain, "elevation": elevation, "roads": roads,
            "landmarks": farms, "obstacles": [{"name": "Long Creek", "kind": "stream", "along": banks}]})
    }

    /// One side's forces on one stretch, from the army down.
    fn forces(self, side: &str, stretch: usize) -> Vec<Value> {
        let rows = self.rows() / self.stretches;
        let id = |level: &str, number: usize| format!("{side}-{stretch}-{level}-{number}");
        let force = |level: &str, number: usize, of: usize, behind: usize, commander: Option<String>| {
            let away = FROM_THE_CREEK + behind;
            let column = if side == SIDES[0] { self.width / 2 - away } else { self.width / 2 + away };
            let row = stretch * rows + 3 + (2 * number + 1) * (rows - 6) / (2 * of);
            json!({"id": id(level, number), "name": format!("Gen. Name{stretch}-{number}"), "side": side,
                "title": format!("The {level} numbered {number}"), "level": level, "hex": [column, row], "commander": commander})
        };
        let mut forces = vec![force("army", 0, 1, 12, None)];
        for (level, count, behind, above, superiors) in
            [("corps", self.corps, 8, "army", 1), ("division", self.divisions, 5, "corps", self.corps)]
        {
            let commander = |number: usize| Some(id(above, number * superiors / count));
            forces.extend((0..count).map(|number| force(level, number, count, behind, commander(number))));
        }
        for number in 0..self.brigades {
            let (division, line) = (id("division", number * self.divisions / self.brigades), number % 2 * 3);
            forces.push(force("brigade", number, self.brigades, line, Some(division)));
            for place in 0..REGIMENTS {
                let mut unit =
                    force("unit", number, self.brigades, line + place / 3, Some(id("brigade", number)));
                let (arm, strength) =
                    if place == REGIMENTS - 1 { ("artillery", 4) } else { ("infantry", 400) };
                (unit["id"], unit["name"]) = (
                    json!(id("unit", number * REGIMENTS + place)),
                    json!(format!("Regiment {number}-{place}")),
                );
                (unit["arm"], unit["strength"], unit["title"]) = (json!(arm), json!(strength), Value::Null);
                unit["hex"][1] = json!(unit["hex"][1].as_u64().unwrap_or(1) + place as u64 % 3 - 1);
                forces.push(unit);
            }
        }
        forces
    }

    /// Two in five dispatches order a brigade to attack, and the rest are messages between players.
    pub fn battle(self, battlefield: Battlefield, game: usize) -> Battle {
        let (mut all, mut players, mut dispatches) = (Vec::new(), Vec::new(), Vec::new());
        let seats = self.players / self.stretches;
        for (side, stretch) in
            SIDES.into_iter().flat_map(|side| (0..self.stretches).map(move |stretch| (side, stretch)))
        {
            let mut forces = self.forces(side, stretch);
            let held: Vec<String> =
                forces[..seats].iter().filter_map(|force| Some(force["id"].as_str()?.to_owned())).collect();
            forces.iter_mut().zip(&held).for_each(|(force, id)| force["player"] = json!(address(id, game)));
            let orders = self.dispatches * 2 / 5;
            for number in 0..orders {
                let brigade = number * self.brigades / orders;
                let division =
                    format!("{side}-{stretch}-division-{}", brigade * self.divisions / self.brigades);
                let from = if held.contains(&division) { &division } else { &held[0] };
                let direction = if side == SIDES[0] { "east" } else { "west" };
                dispatches.push(json!({"from": from, "to": format!("{side}-{stretch}-brigade-{brigade}"), "kind": "order",
                    "text": "General, advance at once across the creek, and attack whatever you find beyond it. Report often.",
                    "intent": {"steps": [{"do": "attack", "direction": direction, "yards": 1500}]}}));
            }
            for number in 0..self.dispatches - orders {
                let to = (number % seats + 1 + number / seats % (seats - 1)) % seats;
                dispatches.push(json!({"from": held[number % seats], "to": held[to], "kind": "message",
                    "text": "The enemy is in force on my front, with guns on the high ground. Can you spare me a brigade?"}));
            }
            all.extend(forces);
            players.extend(held);
        }
        let allowance = json!({"army": 100, "corps": 100, "division": 100});
        let scenario = json!({"name": format!("Battle {game}"), "start": "1862-06-02T07:00", "map": self.map(), "forces": all,
            "sides": [{"id": SIDES[0], "name": "Union"}, {"id": SIDES[1], "name": "Confederate"}],
            "battlefield": if battlefield == Battlefield::BuiltIn { "built_in" } else { "moderator" },
            "rules": {"allowance": allowance}});
        Battle { scenario, players, dispatches }
    }
}
