//! What stands on a map: as one officer believes, or as it truly is.

mod drawing;
mod grid;
mod ground;
mod picture;
mod plate;
mod scan;
mod stack;
mod underlay;

use adjutant_rules::{
    model::{
        clock::Moment,
        forces::{Arm, Formation, Level},
        ids::ForceId,
        map::{Direction, Hex},
        side::Side,
        stakes::Objective,
    },
    orders::route::{Cost, Leg},
    state::{
        knowledge::Friend,
        view::View,
        world::{Riding, World},
    },
};
pub use drawing::Drawing;
use plate::Plate;
pub use scan::Scan;
pub use underlay::{Pin, Underlay};

use super::{Desk, wording::clerk};

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// Where the reader's eye should start.
    pub focus: Hex,
    pub marks: Vec<Mark>,
    /// A route, hex by hex, with the movement points spent at each stop.
    pub ride: Vec<Hex>,
    pub stops: Vec<(Hex, u32)>,
    pub couriers: Vec<Courier>,
    /// As they were held at the start.
    pub objectives: Vec<Objective>,
    /// The troops in their lines, in place of marks.
    pub plate: Option<Plate>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// An enemy has none on a player's map.
    pub force: Option<ForceId>,
    pub hex: Hex,
    /// The place of its side among the game's sides, which gives its colour.
    pub side: usize,
    pub symbol: &'static str,
    pub name: String,
    /// The age of the news, or the force's condition.
    pub remark: String,
    pub description: String,
    pub is_reader: bool,
    pub is_gone: bool,
    /// A regiment or battery, which is drawn small.
    pub is_unit: bool,
    /// Facing and formation are on the true map alone.
    pub facing: Option<Direction>,
    pub is_in_column: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Courier {
    pub from: Hex,
    pub to: Hex,
    /// How much of the way he has come.
    pub percent: i64,
    pub description: String,
}

/// "now", "40 min ago", "3 h ago".
pub fn age(news: Moment, now: Moment) -> String {
    match now.time.minutes_since(news.time) {
        ..=0 => "now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes => format!("{} h ago", minutes / 60),
    }
}

/// A name without its rank, and short enough to stand under a counter. A command whose officer has no name keeps its old one.
fn short(name: &str) -> String {
    const RANKS: [&str; 12] =
        ["gen", "lt", "col", "maj", "capt", "brig", "bg", "mg", "lg", "general", "colonel", "captain"];
    const BRIEF: [(&str, &str); 5] = [
        ("'s Battery", ""),
        (" Brigade", " Bde"),
        (" Division", " Div"),
        (" Battery", " Bty"),
        (" Cavalry", " Cav"),
    ];
    let name = clerk::predecessor(name).unwrap_or(name);
    let is_rank =
        |word: &&str| RANKS.iter().any(|rank| rank.eq_ignore_ascii_case(word.trim_end_matches('.')));
    let mut short = name.split_whitespace().skip_while(is_rank).collect::<Vec<_>>().join(" ");
    for (word, brief) in BRIEF {
        if short.contains(word) {
            short = short.replace(word, brief);
        }
    }
    let short = match short.split_once(' ') {
        // "Bushrod Johnson" becomes "B. Johnson".
        Some((first, rest))
            if short.len() > 11 && rest.len() > 3 && first.chars().all(char::is_alphabetic) =>
        {
            format!("{first:.1}. {rest}")
        }
        _ => short,
    };
    fitted(if short.is_empty() { name } else { &short })
}

fn fitted(name: &str) -> String {
    const MOST_LETTERS: usize = 14;
    if name.chars().count() <= MOST_LETTERS {
        return name.to_owned();
    }
    name.chars().take(MOST_LETTERS - 1).collect::<String>().trim_end().to_owned() + "…"
}

impl Mark {
    fn of(force: &Friend, side: usize, remark: String) -> Self {
        let symbol = match (force.level, force.arm) {
            (Level::Army, _) => "XXXX",
            (Level::Corps, _) => "XXX",
            (Level::Division, _) => "XX",
            (Level::Brigade, Some(Arm::Cavalry)) => "X /",
            (Level::Brigade, _) => "X",
            (Level::Unit, Some(Arm::Artillery | Arm::HorseArtillery)) => "●",
            (Level::Unit, Some(Arm::Cavalry)) => "/",
            (Level::Unit, _) => "III",
        };
        Self {
            force: Some(force.id.clone()),
            hex: force.hex,
            side,
            symbol,
            name: short(&force.name),
            description: format!(
                "{}, hex {}{}{remark}",
                force.label(),
                force.hex,
                if remark.is_empty() { "" } else { ", " }
            ),
            remark,
            is_reader: false,
            is_gone: force.gone,
            is_unit: force.level == Level::Unit,
            facing: None,
            is_in_column: false,
        }
    }
}

/// A regiment is taken to have gone with its commander, and only those next to the reader in the chain of command are missed.
pub fn is_worth_marking(friend: &Friend, view: &View) -> bool {
    let is_his_own = friend.commander.as_ref() == Some(&view.own.id);
    if friend.level != Level::Unit {
        return !friend.gone || is_his_own || view.own.commander.as_ref() == Some(&friend.id);
    }
    let commander = friend.commander.as_ref().and_then(|id| view.known(id));
    !friend.gone && (is_his_own || commander.is_none_or(|commander| commander.as_of <= friend.as_of))
}

impl Chart {
    fn with_marks(focus: Hex, marks: Vec<Mark>) -> Self {
        Self {
            focus,
            marks,
            ride: Vec::new(),
            stops: Vec::new(),
            couriers: Vec::new(),
            objectives: Vec::new(),
            plate: None,
        }
    }

    pub fn with_objectives(self, objectives: &[Objective]) -> Self {
        Self { objectives: objectives.to_vec(), ..self }
    }

    /// The ground with nobody on it.
    pub fn bare(focus: Hex) -> Self {
        Self::with_marks(focus, Vec::new())
    }

    /// Himself, and others where he last knew them to be.
    pub fn of_desk(desk: &Desk) -> Self {
        let (view, side) = (&desk.view, desk.side_place);
        let friends = view.friends.iter().filter(|friend| is_worth_marking(friend, view)).map(|friend| {
            Mark::of(friend, side, if friend.gone { "gone".to_owned() } else { age(friend.as_of, view.now) })
        });
        let foes = view.foes.iter().map(|foe| Mark {
            force: None,
            hex: foe.hex,
            side: usize::from(side == 0),
            symbol: "?",
            name: fitted(foe.label.trim_start_matches("Enemy ")),
            remark: age(foe.as_of, view.now),
            description: format!("{}, hex {}, {}", foe.label, foe.hex, age(foe.as_of, view.now)),
            is_reader: false,
            is_gone: false,
            is_unit: false,
            facing: None,
            is_in_column: false,
        });
        let own = Mark {
            is_reader: true,
            is_unit: false,
            force: None,
            ..Mark::of(&view.own, side, "you".to_owned())
        };
        Self::with_marks(view.own.hex, foes.chain(friends).chain([own]).collect())
            .with_objectives(&desk.objectives)
    }

    pub fn with_route(mut self, legs: &[Leg]) -> Self {
        self.ride.push(self.focus);
        for leg in legs {
            self.ride.extend(&leg.hexes);
            if let Cost::Points(spent) = leg.cost {
                self.stops.extend(self.ride.last().map(|&hex| (hex, spent)));
            }
        }
        self
    }

    /// The true field as a history would draw it, with smoke where there were melees.
    pub fn of_lines(world: &World, sides: &[Side], melees: &[Hex], title: String) -> Self {
        let plate = Plate::of(world, sides, melees, title);
        let focus = Hex::middle_of(plate.hexes.iter().copied()).unwrap_or(Hex(0, 0));
        Self { plate: Some(plate), ..Self::bare(focus) }
    }

    /// The true field, for the moderator and those to whom he opens it.
    pub fn of_world(world: &World, sides: &[Side]) -> Self {
        let marks: Vec<Mark> = (world.forces.on_map())
            .map(|force| {
                let side = sides.iter().position(|side| side.id == force.side).unwrap_or(0);
                let condition = if force.troops.routed {
                    "routed"
                } else if force.troops.disrupted {
                    "disrupted"
                } else {
                    ""
                };
                let mut mark = Mark::of(&Friend::seen(force, world.now), side, condition.to_owned());
                (mark.facing, mark.is_in_column) =
                    (force.position.facing, force.troops.formation == Some(Formation::Column));
                mark.description.extend(force.position.facing.map(|facing| format!(", facing {facing}")));
                mark.description.extend(mark.is_in_column.then_some(", in column"));
                mark.description.extend(force.troops.entrenched.then_some(", entrenched"));
                mark.description.extend(force.troops.unready.then_some(", unready"));
                mark
            })
            .collect();
        let middle = |of: fn(&Mark) -> i32| marks.iter().map(of).sum::<i32>() / marks.len().max(1) as i32;
        let focus = Hex(middle(|mark| mark.hex.0), middle(|mark| mark.hex.1));
        let couriers = world.riding.iter().filter_map(|rider| courier(rider, world.now)).collect();
        Self { couriers, ..Self::with_marks(focus, marks) }
    }
}

fn courier(rider: &Riding, now: Moment) -> Option<Courier> {
    let paper = &rider.letter.paper;
    let (ridden, whole) =
        (now.turn.saturating_sub(paper.sent.turn), rider.arrives().turn.saturating_sub(paper.sent.turn));
    Some(Courier {
        from: paper.from_hex?,
        to: rider.to_hex,
        // Short of the end, so that he does not hide the force that he is riding to.
        percent: i64::from(ridden * 80 / whole.max(1)).clamp(20, 80),
        description: format!(
            "Courier with {}'s {} to {}, arriving {}",
            paper.from_name,
            paper.kind,
            paper.to_name,
            rider.arrives().time.clock()
        ),
    })
}
