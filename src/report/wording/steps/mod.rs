//! An intent read back in plain English. What [`in_words`] says, the reader takes for the same intent.

#[cfg(test)]
mod tests;

use adjutant_rules::{
    model::{
        clock::GameTime,
        ids::ForceId,
        intent::{Front, Goal, Intent, Point, Step, Task, Trigger, Way},
        map::{Hex, Map},
    },
    orders::{enemy::Pointer, reader},
    state::{knowledge::Friend, view::View},
};

/// Who is speaking, which decides how forces, enemies and times are called.
#[derive(Clone, Copy)]
enum Voice<'a> {
    Writer(&'a View),
    /// The moderator's records are written from nobody's view.
    Record(&'a dyn Fn(&ForceId) -> String),
}

struct Terms<'a> {
    voice: Voice<'a>,
    map: &'a Map,
}

/// As an order would put it, with forces named as the writer knows them.
pub fn in_words(intent: &Intent, view: &View, map: &Map) -> String {
    Terms { voice: Voice::Writer(view), map }.intent(intent)
}

pub fn for_the_record(intent: &Intent, name: &dyn Fn(&ForceId) -> String, map: &Map) -> String {
    Terms { voice: Voice::Record(name), map }.intent(intent)
}

/// An order of one step that names only places, and so reads the same from any view.
pub(super) fn by_the_map(step: &Step, map: &Map) -> String {
    sentence(&Terms { voice: Voice::Record(&ForceId::to_string), map }.step(step, true))
}

fn sentence(words: &str) -> String {
    format!("{}{}.", words[..1].to_uppercase(), &words[1..])
}

impl Terms<'_> {
    fn intent(&self, intent: &Intent) -> String {
        let steps = intent.steps().iter().enumerate().map(|(place, step)| self.step(step, place == 0));
        let left = intent.left_behind().iter().map(|part| format!("leave {} behind", self.force(part)));
        let ban = intent.forbids_skirmishers().then(|| "put out no skirmishers".to_owned());
        steps.chain(left).chain(ban).map(|words| sentence(&words)).collect::<Vec<_>>().join(" ")
    }

    fn step(&self, step: &Step, is_first: bool) -> String {
        let start = match step.trigger {
            Trigger::InTurn => (!is_first).then(|| "then".to_owned()),
            Trigger::At(time) => Some(format!("at {},", self.time(time))),
        };
        let parts = [
            start,
            Some(self.task(&step.task)),
            step.goal().map(|goal| self.goal(goal, &step.task)),
            step.way().map(way),
            step.front().map(front),
            step.entrenches.then(|| "behind breastworks".to_owned()),
            step.keeps_with.as_ref().map(|friend| format!("keeping abreast of {}", self.force(friend))),
            step.at_all_costs.then(|| "at all costs".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn task(&self, task: &Task) -> String {
        match task {
            Task::Move(_) => "move".to_owned(),
            Task::Join(_) => "join me".to_owned(),
            Task::Hold(aim) if aim.goal.is_none() => "hold your ground".to_owned(),
            Task::Hold(_) => "hold".to_owned(),
            Task::Attack(aim) if aim.goal.is_none() => "attack the nearest enemy".to_owned(),
            Task::Attack(_) => "attack".to_owned(),
            Task::Withdraw(_) => "withdraw".to_owned(),
            Task::Scout(_) => "scout".to_owned(),
            Task::Support(friend) => format!("support {}", self.force(friend)),
            Task::Detach => "consider yourself detached".to_owned(),
            Task::Rejoin => "rejoin your command".to_owned(),
            Task::Attach(command) => format!("attach yourself to {}", self.force(command)),
        }
    }

    fn goal(&self, goal: &Goal, task: &Task) -> String {
        let toward = match task {
            Task::Join(_) | Task::Hold(_) => "at",
            Task::Attack(_) | Task::Scout(_) => "toward",
            _ => "to",
        };
        match goal {
            Goal::At(at) => format!("{toward} {}", point(at)),
            Goal::Off { from, direction, yards } => {
                let offset =
                    yards.map_or(direction.to_string(), |yards| format!("{yards} yards {direction}"));
                match from {
                    Some(from) => format!("{toward} a point {offset} of {}", point(from)),
                    None => offset,
                }
            }
            Goal::Straight { yards } if matches!(task, Task::Withdraw(_)) => {
                format!("{yards} yards to the rear")
            }
            Goal::Straight { yards } => format!("{yards} yards ahead"),
            Goal::Enemy(hex) => self.enemy(*hex),
        }
    }

    fn force(&self, id: &ForceId) -> String {
        match self.voice {
            Voice::Writer(view) => {
                let plainest = |friend: &Friend| {
                    [friend.name.clone(), friend.label()]
                        .into_iter()
                        .find(|name| view.named(name) == [friend])
                };
                view.known(id).and_then(plainest).unwrap_or_else(|| id.to_string())
            }
            Voice::Record(name) => name(id),
        }
    }

    /// "The enemy at Round Forest", or "the enemy's 2nd force 500 yards west of Round Forest".
    fn enemy(&self, hex: Hex) -> String {
        let Voice::Writer(view) = self.voice else {
            return format!(
                "the enemy {}",
                self.map.describe(hex).unwrap_or_else(|| format!("in hex {hex}"))
            );
        };
        let Pointer { landmark, offset, nearer } = Pointer::to(hex, view, self.map);
        let which = match nearer {
            0 => String::new(),
            1 => "'s 2nd force".to_owned(),
            2 => "'s 3rd force".to_owned(),
            nearer => format!("'s {}th force", nearer + 1),
        };
        let offset =
            offset.map_or("at".to_owned(), |(yards, direction)| format!("{yards} yards {direction} of"));
        format!("the enemy{which} {offset} {}", landmark.unwrap_or("me"))
    }

    fn time(&self, time: GameTime) -> String {
        match self.voice {
            Voice::Writer(view) if !reader::needs_no_date(time, view.now.time) => {
                format!("{} on {}", time.clock(), time.date())
            }
            _ => time.clock(),
        }
    }
}

fn point(point: &Point) -> String {
    match point {
        Point::Named(name) => name.clone(),
        Point::Hex(hex) => format!("hex {hex}"),
    }
}

fn way(way: &Way) -> String {
    match way {
        Way::By(place) => format!("by way of {place}"),
        Way::Road { from: Some(from), direction } => format!("by the road {direction} from {from}"),
        Way::Road { from: None, direction } => format!("by the road {direction}"),
    }
}

fn front(front: Front) -> String {
    match front {
        Front::Facing(facing) => format!("facing {facing}"),
        Front::Line(line) => format!("with your line running {line} to {}", line.opposite()),
    }
}
