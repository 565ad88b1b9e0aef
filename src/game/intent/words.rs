//! An intent read back in plain English.

use super::{Intent, Task, Verb};
use crate::game::{ids::ForceId, knowledge::View, map::Map};

impl Intent {
    /// As an order would put it, with forces named as the writer knows them.
    pub fn in_words(&self, view: &View, map: &Map) -> String {
        self.worded(&|id| view.known(id).map_or_else(|| id.to_string(), |friend| friend.name.clone()), map)
    }

    pub fn worded(&self, name: &dyn Fn(&ForceId) -> String, map: &Map) -> String {
        let mut sentences = Vec::new();
        for (place, step) in self.steps.iter().enumerate() {
            let start = step
                .at
                .map(|time| format!("at {}, ", time.clock()))
                .or((place > 0).then(|| "then ".to_owned()));
            sentences.push(format!("{}{}", start.unwrap_or_default(), step.worded(name, map)));
        }
        sentences.extend(self.leave.iter().map(|part| format!("leave {} behind", name(part))));
        sentences.extend(self.no_skirmishers.then(|| "put out no skirmishers".to_owned()));
        sentences
            .iter()
            .map(|sentence| format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..]))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Task {
    fn worded(&self, name: &dyn Fn(&ForceId) -> String, map: &Map) -> String {
        let friend = self.force.as_ref().map(name).unwrap_or_default();
        let (verb, toward) = match self.verb {
            Verb::Move => ("move".to_owned(), "to "),
            Verb::Join => ("join me".to_owned(), "at "),
            Verb::Hold if self.has_a_place() => ("hold".to_owned(), "at "),
            Verb::Hold => ("hold your ground".to_owned(), ""),
            Verb::Attack if self.has_a_place() => ("attack".to_owned(), "toward "),
            Verb::Attack => ("attack the nearest enemy".to_owned(), ""),
            Verb::Withdraw => ("withdraw".to_owned(), "to "),
            Verb::Scout => ("scout".to_owned(), "toward "),
            Verb::Support => (format!("support {friend}"), ""),
            Verb::Detach => ("consider yourself detached".to_owned(), ""),
            Verb::Rejoin => ("rejoin your command".to_owned(), ""),
            Verb::Attach => (format!("attach yourself to {friend}"), ""),
        };
        let yards = self.yards.map_or(String::new(), |yards| format!("{yards} yards "));
        let point = self.hex.map(|hex| format!("hex {hex}")).or(self.place.clone());
        let place = match (self.enemy, point, self.direction) {
            (Some(enemy), ..) => Some(format!(
                "the enemy {}",
                map.describe(enemy).unwrap_or_else(|| "that you last saw".to_owned())
            )),
            (_, Some(point), Some(direction)) => {
                Some(format!("{toward}a point {yards}{direction} of {point}"))
            }
            (_, Some(point), None) => Some(format!("{toward}{point}")),
            (_, None, direction) => direction.map(|direction| format!("{yards}{direction}")),
        };
        let way = match (self.road, &self.by) {
            (Some(direction), Some(from)) => Some(format!("by the road {direction} from {from}")),
            (Some(direction), None) => Some(format!("by the road {direction}")),
            (None, by) => by.as_ref().map(|by| format!("by way of {by}")),
        };
        let front = self
            .facing
            .map(|facing| format!("facing {facing}"))
            .or(self.line.map(|line| format!("with your line running {line}")));
        let parts = [Some(verb), place, way, front, self.at_all_costs.then(|| "at all costs".to_owned())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
