//! Drawn positions with the fighting switched on, and every die of it fixed.

use super::*;
use crate::combat::tests::pinned_rules;

/// Every brigade has two actions, nobody hits or recovers, and a charge comes straight to a melee of two.
const QUIET: [&str; 9] = [
    "actions 2",
    "fire [9]",
    "morale no_effect",
    "acts no",
    "exchange-ends yes",
    "radius 0",
    "blows [9]",
    "rally no",
    "recovery no",
];
pub(super) const LINES: [&str; 2] = ["A infantry", "X infantry"];
pub(super) const A_WINS: [&str; 2] = ["A multiplier 10", "X multiplier 1"];
pub(super) const REBELS_FIRST: &str = "chief first-move [1,1]";

pub(super) fn battle(rows: &[&str], forces: &[&str]) -> Game {
    let mut game = field(rows, forces);
    game.rules.combat = pinned_rules().combat;
    game.rules.field.out_of_range_percent = 100;
    game
}

impl Game {
    /// "force roll result", or with `[faces]` for the result. A roll with no number is every one of its kind.
    fn fix(&mut self, ruling: &str) {
        let [id, roll, value] = ruling.split(' ').collect::<Vec<_>>()[..] else { panic!("{ruling}") };
        let with = match value.parse::<Value>() {
            Ok(faces @ Value::Array(_)) => json!({"dice": faces}),
            _ => json!({"result": value}),
        };
        let numbered = |_| (1..=6).map(|number| format!("{roll}-{number}").parse().unwrap()).collect();
        for step in roll.parse::<RollName>().map_or_else(numbered, |step| vec![step]) {
            let with = serde_json::from_value(with.clone()).unwrap();
            self.rulings.push(Ruling::Roll { subject: Subject::Force(id.into()), step, with });
        }
    }

    /// One turn, with the Union as side A and the quiet dice, but for these. The log is then that turn's alone.
    pub(super) fn fight(&mut self, rulings: &[&str]) {
        for id in self.world.forces.iter().map(|force| force.id.to_string()).collect::<Vec<_>>() {
            QUIET.iter().for_each(|ruling| self.fix(&format!("{id} {ruling}")));
            self.fix(&format!("{id} first-move {}", if id == "chief" { "[6,6]" } else { "[3,3]" }));
        }
        rulings.iter().for_each(|ruling| self.fix(ruling));
        self.log.clear();
        self.turns(1);
    }

    /// Each roll of the fighting as "force kind".
    pub(super) fn fight_rolls(&self) -> Vec<String> {
        let named = |event: &Event| match (&event.subject, event.roll.as_ref()?.step) {
            (Subject::Force(id), RollName::Fight(test, _)) => Some(format!("{id} {test}")),
            _ => None,
        };
        self.log.iter().filter_map(named).collect()
    }

    pub(super) fn has_rolled(&self, roll: &str) -> bool {
        self.fight_rolls().iter().any(|made| made == roll)
    }

    /// How many units each side had in each melee, the attacker's first.
    pub(super) fn melees(&self) -> Vec<[usize; 2]> {
        let units = |event: &Event| match event.what {
            Happening::Melee { units, .. } => Some(units),
            _ => None,
        };
        self.log.iter().filter_map(units).collect()
    }

    /// On a field of one row, along the east side of that hex.
    pub(super) fn dig_creek(&mut self, bank: Hex) {
        let side = json!(bank.side_toward(Hex(bank.0 + 1, 0)));
        let along = format!("{},0 {}", bank.0, side.as_str().unwrap());
        self.map.obstacles.push(serde_json::from_value(json!({"kind": "creek", "along": [along]})).unwrap());
    }
}
