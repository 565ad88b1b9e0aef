//! The built-in battlefield, on positions that each test draws.

mod bridges;
mod close_quarters;
mod conduct;
mod contact;
mod drawing;
mod fighting;
mod fixed_fights;
mod leadership;
mod marches;
mod mistakes;
mod outcome;
mod roaming;
mod steps;

use self::drawing::field;
use super::*;
use crate::{battlefield::conduct::Cue, model::map::Direction};

/// A step whose place is the farm that is drawn as that digit.
fn step(verb: &str, farm: u8) -> Value {
    json!({"do": verb, "place": format!("Farm {farm}")})
}

impl Game {
    /// An order from the chief, which arrives at once and is obeyed unless the test says otherwise.
    fn tell(&mut self, to: &str, steps: &[Value]) -> DispatchId {
        self.write("chief", to, json!({"intent": {"steps": steps}}))
    }

    fn force_dice(&mut self, id: &str, step: RollName, faces: [u8; 2]) {
        let with = serde_json::from_value(json!({"dice": faces})).unwrap();
        self.rulings.push(Ruling::Roll { subject: Subject::Force(id.into()), step, with });
    }

    /// In which a first sight of the enemy turns nobody from his order.
    fn turns(&mut self, turns: u32) {
        for _ in 0..turns {
            let ids: Vec<String> = self.world.forces.iter().map(|force| force.id.to_string()).collect();
            ids.iter().for_each(|id| self.force_dice(id, RollName::Reaction, [6, 6]));
            self.publish();
            assert_eq!(self.world.unsoundness(&self.map, &self.rules), [], "{:#?}", self.drawn());
        }
    }

    fn get(&self, id: &str) -> &Force {
        self.world.forces.get(&id.into()).unwrap()
    }

    fn at(&self, id: &str) -> Hex {
        self.get(id).position.hex
    }

    fn gap(&self, one: &str, other: &str) -> u32 {
        self.at(one).distance(self.at(other))
    }

    /// `ids` are single letters.
    #[track_caller]
    fn assert_near(&self, ids: &str, within: u32, hex: Hex) {
        for id in ids.chars().map(String::from) {
            assert!(self.at(&id).distance(hex) <= within, "{id} is far from {hex} in {:#?}", self.drawn());
        }
    }

    fn farm(&self, number: u8) -> Hex {
        self.map.place(&format!("Farm {number}")).unwrap().hexes[0]
    }

    /// What the action sheet would say of a force this turn, if the moderator moved the troops.
    fn reminders(&self, id: &str) -> Vec<Cue> {
        let sheet = Self { objectives: None, ..self.clone() }.draft().sheet;
        sheet.into_iter().find(|action| action.force.as_str() == id).unwrap().cues
    }

    /// The messages that the chief has had.
    fn reports(&self) -> Vec<String> {
        let papers = self.inbox("chief").into_iter().map(|got| got.paper);
        papers.filter(|paper| paper.kind.to_string() == "message").map(|paper| paper.text).collect()
    }
}
