//! The figures of a game: what stood out, over all its turns.

use std::collections::BTreeMap;

use adjutant_rules::{
    log::{
        event::{Happening, Implementation},
        roll::RollName,
    },
    model::{
        clock::Turn,
        figures::Execution,
        forces::{Force, Roster},
        ids::{DispatchId, ForceId},
        text,
        text::count,
    },
    state::{
        dispatch::{Kind, Origin},
        world::World,
    },
};

use super::{
    Filed, Known, Played,
    fate::{Journey, duration},
    replay::Replay,
};

#[derive(Clone)]
pub struct Figure {
    pub title: &'static str,
    pub subject: String,
    pub quotation: Option<String>,
    pub words: String,
    /// Its place in the story.
    pub anchor: Option<String>,
}

const SLOWEST: &str = "The slowest dispatch";
const NEVER_CAME: &str = "The order that never came";
const CAPTURED: &str = "The enemy’s best catch";
const BLUNDER: &str = "The worst blunder";
const IGNORED: &str = "The deafest ear";
const BLOODIEST: &str = "The bloodiest turn";

#[derive(Default)]
pub struct Figures {
    /// The leader so far under each title, with its weight. The earliest wins a tie.
    leaders: BTreeMap<&'static str, (i64, Figure)>,
    /// Each writer's name, and how much he wrote.
    pens: BTreeMap<ForceId, (String, usize)>,
    pub dispatches: usize,
    pub couriers: usize,
    pub couriers_lost: usize,
    pub rolls: usize,
}

/// An order weighs as much as the command that it was for.
fn command(forces: &Roster, id: &ForceId) -> i64 {
    let men = |force: &Force| i64::from(force.troops.strength.unwrap_or(0)) + 1;
    forces.on_map().filter(|force| force.id == *id || forces.is_under(force, id)).map(men).sum()
}

impl Figures {
    fn enter(&mut self, weight: i64, figure: Figure) {
        if self.leaders.get(figure.title).is_none_or(|(most, _)| weight > *most) {
            self.leaders.insert(figure.title, (weight, figure));
        }
    }

    pub(super) fn count(&mut self, played: &Played<'_>, known: &BTreeMap<DispatchId, Known>, last: Turn) {
        for event in played.events.iter().filter(|event| event.roll.is_some()) {
            self.rolls += 1;
            if let Happening::Ride { step: RollName::Courier(_) | RollName::Reply, arrives, .. } = event.what
            {
                self.couriers += 1;
                self.couriers_lost += usize::from(arrives.is_none());
            }
        }
        for filed in played.dispatches.iter().filter(|filed| filed.journey(last) != Journey::NeverLeft) {
            self.weigh(filed, &known[&filed.dispatch.id], &played.start.forces, last);
        }
        let lost =
            |world: &World| world.operations.score.lost.values().map(|&men| i64::from(men)).sum::<i64>();
        let (men, now) = (played.end.map_or(0, |end| lost(end) - lost(played.start)), played.start.now);
        if men > 0 {
            let figure = Figure {
                title: BLOODIEST,
                subject: format!("{}, turn {}", now.time.stamp(), now.turn),
                quotation: None,
                words: format!("The two sides lost {men} men."),
                anchor: Some(format!("turn-{}", now.turn)),
            };
            self.enter(men, figure);
        }
    }

    fn weigh(&mut self, filed: &Filed, known: &Known, forces: &Roster, last: Turn) {
        let (dispatch, journey) = (&filed.dispatch, filed.journey(last));
        self.dispatches += 1;
        if matches!(dispatch.origin, Origin::Written | Origin::Route | Origin::Automatic) {
            self.pens.entry(dispatch.from.clone()).or_insert_with(|| (dispatch.from_name.clone(), 0)).1 += 1;
        }
        let mut titles = Vec::new();
        let weight = || command(forces, &dispatch.to);
        match journey {
            Journey::Arrived(at) if at.turn > dispatch.sent.turn => {
                titles.push((SLOWEST, at.time.minutes_since(dispatch.sent.time)));
            }
            _ if journey.is_lost() && dispatch.kind == Kind::Order => titles.push((NEVER_CAME, weight())),
            _ => {}
        }
        for event in &filed.events {
            titles.push(match event.what {
                Happening::Captured { by: Some(_) } if journey == Journey::Captured => {
                    (CAPTURED, command(forces, &dispatch.from))
                }
                Happening::Execution { result: Execution::Blunder | Execution::Panic, .. } => {
                    (BLUNDER, weight())
                }
                Happening::Implementation { result: Implementation::Ignored, .. } => (IGNORED, weight()),
                _ => continue,
            });
        }
        for (title, weight) in titles {
            let words = if title == SLOWEST {
                format!("It was {} on the road.", duration(weight))
            } else {
                filed.fate(last, forces).0
            };
            let figure = Figure {
                title,
                subject: format!("{}, {}", known.title, dispatch.sent.time.clock()),
                quotation: Some(text::beginning(&dispatch.text)),
                words,
                anchor: Some(known.anchor.clone()),
            };
            self.enter(weight, figure);
        }
    }

    /// Those that this game has.
    pub(super) fn all(&self, replay: &Replay) -> Vec<Figure> {
        let of = |title, subject: &str, words| Figure {
            title,
            subject: subject.to_owned(),
            quotation: None,
            words,
            anchor: None,
        };
        let leaders =
            [SLOWEST, NEVER_CAME, BLUNDER, CAPTURED, IGNORED, BLOODIEST].map(|title| self.leaders.get(title));
        let mut all: Vec<Figure> = leaders.into_iter().flatten().map(|(_, figure)| figure.clone()).collect();
        let informed = replay.by_knowledge();
        let share = |percent: u32| {
            format!("On average his map had {percent}% of the other forces within two hexes of the truth.")
        };
        if let [(darkest, least), .., (brightest, most)] = informed[..]
            && least < most
        {
            all.extend([
                of("Most in the dark", darkest, share(least)),
                of("Best informed", brightest, share(most)),
            ]);
        }
        let busiest = self.pens.values().max_by_key(|(_, written)| *written);
        all.extend(busiest.map(|(name, written)| {
            of("The busiest pen", name, format!("He sent {}.", count(written, "dispatch")))
        }));
        all
    }
}
