//! What `static/story.js` draws: the true field and each general's, as changes from turn to turn.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::{
    log::{
        event::{Happening, RideFate},
        roll::RollName,
    },
    model::{
        clock::Turn,
        forces::Force,
        ids::{DispatchId, ForceId},
        map::{Hex, Map},
    },
    state::{view::View, world::World},
};
use serde::Serialize;

use super::{Known, Played};
use crate::{
    format::redaction,
    report::map::{Chart, is_worth_marking},
    scenario::Battle,
};

/// How a counter is drawn, wherever it stands.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Look {
    /// An enemy on a general's map has none.
    force: Option<ForceId>,
    side: usize,
    symbol: &'static str,
    name: String,
    label: String,
    rank: u8,
}

/// A look, and for an enemy his hex, since nothing else tells two of them apart.
type Key = (usize, Option<Hex>);

/// A mark's hex and state. On the true map that is its facing from 1 to 6, 8 if disrupted, 16 if routed, and 32
/// for each man or gun. On a general's it is twice the turn of the news, or 0 for this turn's, and 1 if it has gone.
type Marks = BTreeMap<Key, (Hex, i64)>;

#[derive(Default, Serialize)]
struct Layer {
    /// For each turn, four numbers a change: look, column, row and state, which is -1 for a mark that goes.
    changes: Vec<Vec<i64>>,
    #[serde(skip)]
    marks: Marks,
}

impl Layer {
    fn change_to(&mut self, turn: Turn, marks: Marks) {
        let gone = self
            .marks
            .iter()
            .filter(|(key, _)| !marks.contains_key(*key))
            .map(|(key, &(hex, _))| (key, (hex, -1)));
        let new = marks
            .iter()
            .filter(|(key, mark)| self.marks.get(*key) != Some(*mark))
            .map(|(key, &mark)| (key, mark));
        let numbers = gone
            .chain(new)
            .flat_map(|(&(look, _), (hex, state))| [look as i64, hex.0.into(), hex.1.into(), state]);
        let numbers = numbers.collect();
        self.changes.resize(turn as usize - 1, Vec::new());
        self.changes.push(numbers);
        self.marks = marks;
    }
}

#[derive(Serialize)]
pub(super) struct General {
    pub id: ForceId,
    pub name: String,
    pub side: usize,
    #[serde(flatten)]
    layer: Layer,
    /// For each turn on the field, the share of the other forces that his map had nearly right.
    knows: BTreeMap<Turn, u32>,
}

/// The turn in which he left, that of his arrival, his ends, the writer and the addressee as looks, and his fate.
#[derive(Serialize)]
struct Ride(Turn, Option<Turn>, Hex, Hex, usize, usize, RideFate);

#[derive(Default, Serialize)]
pub(super) struct Replay {
    times: Vec<String>,
    looks: Vec<Look>,
    truth: Layer,
    pub generals: Vec<General>,
    rides: Vec<Ride>,
    #[serde(skip)]
    places: BTreeMap<Look, usize>,
    /// Each force's look when it was last on the map.
    #[serde(skip)]
    latest: BTreeMap<ForceId, usize>,
    /// The places in `rides` of those that a ruling could still delay.
    #[serde(skip)]
    riding: BTreeMap<(DispatchId, RollName), usize>,
}

fn knows(view: &View, world: &World, map: &Map) -> u32 {
    let mut near_a_foe = vec![false; map.width as usize * map.height as usize];
    let about = view.foes.iter().flat_map(|foe| foe.hex.neighbours()).flat_map(Hex::neighbours);
    about.filter_map(|hex| map.cell(hex)).for_each(|cell| near_a_foe[cell] = true);
    let is_placed = |force: &&Force| {
        if force.side == view.side {
            view.known(&force.id)
                .is_some_and(|known| !known.gone && known.hex.distance(force.position.hex) <= 2)
        } else {
            map.cell(force.position.hex).is_some_and(|cell| near_a_foe[cell])
        }
    };
    let others = || world.forces.on_map().filter(|force| force.id != view.own.id);
    (others().filter(is_placed).count() * 100 / others().count().max(1)) as u32
}

impl Replay {
    fn look(&mut self, look: Look) -> usize {
        *self.places.entry(look).or_insert_with_key(|look| {
            let [name, label] = [&look.name, &look.label].map(|words| redaction::text(words).into_owned());
            self.looks.push(Look { name, label, ..look.clone() });
            self.looks.len() - 1
        })
    }

    pub fn show(&mut self, world: &World, battle: &Battle, seated: &BTreeSet<ForceId>) {
        let turn = world.now.turn;
        self.times.push(world.now.time.stamp());
        let mut marks = Marks::new();
        for mark in Chart::of_world(world, &battle.sides).marks {
            let Some(force) = mark.force.as_ref().and_then(|id| world.forces.get(id)) else { continue };
            let label = force
                .title
                .as_ref()
                .map_or_else(|| force.name.clone(), |title| format!("{}, {title}", force.name));
            let look = self.look(Look {
                force: mark.force,
                side: mark.side,
                symbol: mark.symbol,
                name: mark.name,
                label,
                rank: force.level as u8,
            });
            self.latest.insert(force.id.clone(), look);
            let state = force.position.facing.map_or(0, |facing| facing as i64 + 1)
                + 8 * i64::from(force.troops.disrupted)
                + 16 * i64::from(force.troops.routed)
                + 32 * i64::from(force.troops.strength.unwrap_or(0));
            marks.insert((look, None), (force.position.hex, state));
        }
        self.truth.change_to(turn, marks);
        for force in world.forces.iter().filter(|force| force.seat || seated.contains(&force.id)) {
            self.believe(world, force, battle);
        }
    }

    fn believe(&mut self, world: &World, force: &Force, battle: &Battle) {
        let (view, turn) = (View::of(world, force, &battle.rules), world.now.turn);
        let side = battle.sides.iter().position(|side| side.id == force.side).unwrap_or(0);
        let age = |as_of: Turn| if as_of == turn { 0 } else { 2 * i64::from(as_of) };
        let mut marks = Marks::new();
        let own = (!force.position.off_map).then_some(&view.own);
        for friend in view.friends.iter().filter(|friend| is_worth_marking(friend, &view)).chain(own) {
            let state = age(friend.as_of.turn) + i64::from(friend.gone);
            marks.extend(self.latest.get(&friend.id).map(|&look| ((look, None), (friend.hex, state))));
        }
        let mut looks: BTreeMap<&str, usize> = BTreeMap::new();
        for foe in &view.foes {
            let look = *looks.entry(&foe.label).or_insert_with(|| {
                let (symbol, name) = ("?", String::new());
                self.look(Look {
                    force: None,
                    side: usize::from(side == 0),
                    symbol,
                    name,
                    label: foe.label.clone(),
                    rank: 0,
                })
            });
            marks.insert((look, Some(foe.hex)), (foe.hex, age(foe.as_of.turn)));
        }
        let place = self.generals.iter().position(|general| general.id == force.id).unwrap_or_else(|| {
            let (id, name) = (force.id.clone(), force.name.clone());
            self.generals.push(General { id, name, side, layer: Layer::default(), knows: BTreeMap::new() });
            self.generals.len() - 1
        });
        let general = &mut self.generals[place];
        general.layer.change_to(turn, marks);
        general.knows.extend((!force.position.off_map).then(|| (turn, knows(&view, world, &battle.map))));
    }

    pub fn send_couriers(&mut self, played: &Played<'_>, known: &BTreeMap<DispatchId, Known>) {
        let turn = played.start.now.turn;
        self.riding.retain(|_, place| self.rides[*place].1.is_some_and(|arrives| arrives >= turn));
        for event in &played.events {
            let Some((id, known)) = event.subject.dispatch().and_then(|id| known.get_key_value(id)) else {
                continue;
            };
            match event.what {
                // An answer that rides with a receipt has the event but no roll.
                Happening::Ride { step, fate, arrives, .. } if event.roll.is_some() => {
                    let ends = if step == RollName::Reply {
                        [&known.to, &known.from]
                    } else {
                        [&known.from, &known.to]
                    };
                    let ends = ends
                        .map(|id| Some((played.start.forces.get(id)?.position.hex, *self.latest.get(id)?)));
                    let [Some(from), Some(to)] = ends else { continue };
                    self.riding.insert((id.clone(), step), self.rides.len());
                    self.rides.push(Ride(turn, arrives.map(|at| at.turn), from.0, to.0, from.1, to.1, fate));
                }
                Happening::Retimed { step, arrives } => {
                    if let Some(&place) = self.riding.get(&(id.clone(), step)) {
                        self.rides[place].1 = Some(arrives.turn);
                    }
                }
                _ => {}
            }
        }
    }

    /// Each general's name and his average share, from the worst informed to the best.
    pub fn by_knowledge(&self) -> Vec<(&str, u32)> {
        let on_the_field = self.generals.iter().filter(|general| !general.knows.is_empty());
        let mut all: Vec<(&str, u32)> = on_the_field
            .map(|general| {
                (general.name.as_str(), general.knows.values().sum::<u32>() / general.knows.len() as u32)
            })
            .collect();
        all.sort_by_key(|&(_, share)| share);
        all
    }

    /// With no `<` in it, nothing that a user has typed can end the element that holds it.
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("its maps have numbers for keys").replace('<', "\\u003c")
    }
}
