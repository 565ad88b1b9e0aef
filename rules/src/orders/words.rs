//! An intent read back in plain English. What [`Intent::in_words`] says, the reader takes for the same intent.

use super::{Intent, Task, Verb, enemy, reader};
use crate::{
    model::{
        clock::GameTime,
        ids::ForceId,
        map::{Hex, Map},
    },
    state::knowledge::{Friend, View},
};

/// How forces, enemies and times are to be called.
struct Terms<'a> {
    force: &'a dyn Fn(&ForceId) -> String,
    enemy: &'a dyn Fn(Hex) -> String,
    time: &'a dyn Fn(GameTime) -> String,
}

impl Intent {
    /// As an order would put it, with forces named as the writer knows them.
    pub fn in_words(&self, view: &View, map: &Map) -> String {
        let plainest = |friend: &Friend| {
            [friend.name.clone(), friend.label()].into_iter().find(|name| view.named(name) == [friend])
        };
        self.in_terms(&Terms {
            force: &|id| view.known(id).and_then(plainest).unwrap_or_else(|| id.to_string()),
            enemy: &|hex| enemy::in_words(hex, view, map),
            time: &|time| {
                if reader::needs_no_date(time, view.now.time) {
                    time.clock()
                } else {
                    format!("{} on {}", time.clock(), time.date())
                }
            },
        })
    }

    /// For the moderator's records, which are written from nobody's view.
    pub fn worded(&self, name: &dyn Fn(&ForceId) -> String, map: &Map) -> String {
        let enemy =
            |hex| format!("the enemy {}", map.describe(hex).unwrap_or_else(|| format!("in hex {hex}")));
        self.in_terms(&Terms { force: name, enemy: &enemy, time: &GameTime::clock })
    }

    fn in_terms(&self, terms: &Terms<'_>) -> String {
        let mut sentences = Vec::new();
        for (place, step) in self.steps.iter().enumerate() {
            let start = step
                .at
                .map(|time| format!("at {}, ", (terms.time)(time)))
                .or((place > 0).then(|| "then ".to_owned()));
            sentences.push(format!("{}{}", start.unwrap_or_default(), step.in_terms(terms)));
        }
        sentences.extend(self.leave.iter().map(|part| format!("leave {} behind", (terms.force)(part))));
        sentences.extend(self.no_skirmishers.then(|| "put out no skirmishers".to_owned()));
        sentences
            .iter()
            .map(|sentence| format!("{}{}.", sentence[..1].to_uppercase(), &sentence[1..]))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Task {
    fn in_terms(&self, terms: &Terms<'_>) -> String {
        let friend = self.force.as_ref().map(terms.force).unwrap_or_default();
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
            (Some(enemy), ..) => Some((terms.enemy)(enemy)),
            (_, Some(point), Some(direction)) => {
                Some(format!("{toward}a point {yards}{direction} of {point}"))
            }
            (_, Some(point), None) => Some(format!("{toward}{point}")),
            (_, None, Some(direction)) => Some(format!("{yards}{direction}")),
            (_, None, None) => self.yards.map(|_| {
                format!("{yards}{}", if self.verb == Verb::Withdraw { "to the rear" } else { "ahead" })
            }),
        };
        let way = match (self.road, &self.by) {
            (Some(direction), Some(from)) => Some(format!("by the road {direction} from {from}")),
            (Some(direction), None) => Some(format!("by the road {direction}")),
            (None, by) => by.as_ref().map(|by| format!("by way of {by}")),
        };
        let line = self.line.map(|line| format!("with your line running {line} to {}", line.opposite()));
        let front = self.facing.map(|facing| format!("facing {facing}")).or(line);
        let parts = [Some(verb), place, way, front, self.at_all_costs.then(|| "at all costs".to_owned())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
