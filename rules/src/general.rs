//! A simple automatic general. He has a player's view and a player's couriers, and nothing more.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    model::{
        clock::Turn,
        forces::{Arm, Level},
        ids::ForceId,
        map::{Heading, Hex, Map, YARDS_IN_A_HEX},
        stakes::Objective,
    },
    orders::{Intent, Task, Verb},
    state::{
        dispatch::{Kind, Letter, route::Stop, writing::Writing},
        knowledge::{Friend, View},
    },
};

/// News of the enemy is trusted for so many turns.
const FRESH_FOR: Turn = 3;
/// Turns that he gives an order to work, that he waits for his own first one, and after which he repeats one.
const PATIENCE: Turn = 3;
const AWAITS_ORDERS: Turn = 4;
const REPEATS_AFTER: Turn = 8;
/// Hexes: an enemy this near to a place threatens it, and two goals this near are the same.
const THREATENS: u32 = 8;
const SAME_PLACE: u32 = 4;
const A_TURNS_MARCH: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mission {
    verb: Verb,
    hex: Hex,
    since: Turn,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// What he was last told to do.
    mission: Option<Mission>,
    /// He has told his superior that he will wait no longer.
    has_set_off: bool,
    given: BTreeMap<ForceId, Mission>,
    /// Whether he believes each objective to be his side's, by its place in the list.
    holds: BTreeMap<usize, bool>,
}

pub struct General<'a> {
    pub view: &'a View,
    pub map: &'a Map,
    pub objectives: &'a [Objective],
    /// Two dice for any question, which are his own and the same each time that he asks it.
    pub whim: &'a dyn Fn(&str) -> u8,
}

impl General<'_> {
    /// His dispatches and his ride, once he has read the orders that have come.
    pub fn play(
        &self,
        memory: &mut Memory,
        orders: &[&Letter],
        may_write: bool,
    ) -> (Vec<Writing>, Vec<Stop>) {
        let mut writings: Vec<Writing> = orders.iter().filter_map(|order| self.read(memory, order)).collect();
        if !may_write {
            return Default::default();
        }
        self.take_stock(memory);

        if let Some(superior) = self.view.own.commander.as_ref().filter(|_| memory.mission.is_none()) {
            if self.view.now.turn <= AWAITS_ORDERS {
                return (writings, Vec::new());
            }
            if !std::mem::replace(&mut memory.has_set_off, true) {
                let words = "Having had no orders, I shall act on my own judgement until I hear from you.";
                writings.push(self.write(superior, Kind::Message, words.to_owned(), None));
            }
        }
        let officers = self.officers();
        // A brigadier has too few couriers to march his regiments by post, so he rides at their head.
        let leads = self.view.own.level == Level::Brigade;
        if leads && !self.is_threatened(self.view.own.hex, THREATENS) {
            let mission = memory.mission.or_else(|| self.own_plan(memory, &[&self.view.own]).pop().flatten());
            let toward = mission.map(|mission| mission.hex).filter(|hex| hex.distance(self.view.own.hex) > 1);
            return (
                writings,
                toward
                    .map(|hex| Stop { hex: Some(hex), leading: true, ..Stop::default() })
                    .into_iter()
                    .collect(),
            );
        }
        let wanted = memory
            .mission
            .map_or_else(|| self.own_plan(memory, &officers), |mission| self.share_out(mission, &officers));
        let mut wanted: Vec<(&Friend, Mission)> =
            officers.iter().zip(wanted).filter_map(|(&officer, mission)| Some((officer, mission?))).collect();
        // His guns keep by him until the enemy is near, and then go to a good range.
        let foe = self
            .nearest_foe(self.view.own.hex)
            .filter(|foe| foe.distance(self.view.own.hex) <= 2 * THREATENS);
        let for_the_guns = foe
            .map(|foe| self.mission(Verb::Hold, foe.stepped(Heading::between(foe, self.view.own.hex), 5, 0)));
        wanted.extend(
            self.under_him()
                .filter(|part| matches!(part.arm, Some(Arm::Artillery | Arm::HorseArtillery)))
                .zip(for_the_guns.into_iter().cycle()),
        );
        let mut orders = Vec::new();
        for (officer, mission) in wanted {
            let is_due = memory.given.get(&officer.id).is_none_or(|given| {
                let is_same = given.verb == mission.verb && given.hex.distance(mission.hex) <= SAME_PLACE;
                self.view.now.turn >= given.since + if is_same { REPEATS_AFTER } else { PATIENCE }
            });
            if is_due && orders.len() < self.view.allowance.into() {
                memory.given.insert(officer.id.clone(), mission);
                orders.push(self.order(officer, mission));
            }
        }
        writings.splice(..0, orders);
        (writings, self.ride(memory, &officers))
    }

    fn mission(&self, verb: Verb, hex: Hex) -> Mission {
        Mission { verb, hex: self.map.held_within(hex), since: self.view.now.turn }
    }

    fn write(&self, to: &ForceId, kind: Kind, text: String, intent: Option<Intent>) -> Writing {
        Writing {
            turn: self.view.now.turn,
            from: self.view.own.id.clone(),
            to: to.clone(),
            kind,
            text,
            intent,
            ..Writing::default()
        }
    }

    /// He obeys those above him, as far as he can make out a place, and answers if he has a courier to spare.
    fn read(&self, memory: &mut Memory, order: &Letter) -> Option<Writing> {
        let (view, paper) = (self.view, &order.paper);
        view.superiors(&view.own).find(|above| above.id == paper.from)?;
        let task = order
            .intent
            .as_ref()
            .and_then(|intent| intent.steps.iter().rfind(|step| step.has_a_place()).or(intent.steps.last()));
        let words = task.map_or(
            "I cannot make out what you wish by your order of",
            |_| "I shall comply with your order of",
        );
        if let Some(task) = task {
            let named = task
                .place
                .as_ref()
                .and_then(|name| self.map.place(name))
                .map(|place| place.nearest_to(view.own.hex));
            let friend = task.force.as_ref().and_then(|id| view.known(id)).map(|friend| friend.hex);
            let unsaid = match task.verb {
                Verb::Join => paper.from_hex,
                Verb::Attack if task.direction.is_none() => self.nearest_foe(view.own.hex),
                _ => None,
            };
            let point = task.hex.or(task.enemy).or(named).or(friend).or(unsaid).unwrap_or(view.own.hex);
            let hexes = task.yards.map_or(THREATENS, |yards| yards / YARDS_IN_A_HEX);
            let verb = match task.verb {
                Verb::Attack | Verb::Support => Verb::Attack,
                Verb::Withdraw => Verb::Withdraw,
                _ => Verb::Hold,
            };
            memory.mission = Some(self.mission(
                verb,
                task.direction.map_or(point, |direction| point.stepped(direction.into(), hexes.into(), 0)),
            ));
        }
        Some(self.write(&paper.from, Kind::Message, format!("{words} {}.", paper.sent.time.clock()), None))
    }

    fn nearest_foe(&self, to: Hex) -> Option<Hex> {
        let fresh = self.view.foes.iter().filter(|foe| foe.as_of.turn + FRESH_FOR >= self.view.now.turn);
        fresh.map(|foe| foe.hex).min_by_key(|hex| hex.distance(to))
    }

    fn is_threatened(&self, hex: Hex, within: u32) -> bool {
        self.nearest_foe(hex).is_some_and(|foe| foe.distance(hex) <= within)
    }

    fn take_stock(&self, memory: &mut Memory) {
        for (place, objective) in self.objectives.iter().enumerate() {
            let is_there = |friend: &Friend| {
                !friend.gone
                    && friend.as_of.turn + FRESH_FOR >= self.view.now.turn
                    && friend.hex.distance(objective.hex) <= 2
            };
            let holds = memory.holds.entry(place).or_insert(objective.side.as_ref() == Some(&self.view.side));
            *holds =
                !self.is_threatened(objective.hex, 1) && (*holds || self.view.friends.iter().any(is_there));
        }
    }

    fn under_him(&self) -> impl Iterator<Item = &Friend> {
        self.view.friends.iter().filter(|friend| friend.commander.as_ref() == Some(&self.view.own.id))
    }

    /// His formations, or his regiments if he has none.
    fn officers(&self) -> Vec<&Friend> {
        let his =
            self.under_him().filter(|part| matches!(part.arm, None | Some(Arm::Infantry | Arm::Cavalry)));
        let (formations, units): (Vec<&Friend>, Vec<&Friend>) =
            his.partition(|friend| friend.level != Level::Unit);
        if formations.is_empty() { units } else { formations }
    }

    /// Each threatened objective is held by the nearest command. The others go for what the enemy has, or for the enemy.
    fn own_plan(&self, memory: &Memory, officers: &[&Friend]) -> Vec<Option<Mission>> {
        let mut missions: Vec<Option<Mission>> = vec![None; officers.len()];
        let (mut ours, theirs): (Vec<_>, Vec<_>) =
            self.objectives.iter().enumerate().partition(|(place, _)| memory.holds.get(place) == Some(&true));
        ours.retain(|(_, objective)| self.is_threatened(objective.hex, THREATENS));
        ours.sort_by_key(|(_, objective)| std::cmp::Reverse(objective.points));
        let spell = self.view.now.turn / REPEATS_AFTER;
        for (_, objective) in
            ours.iter().take(if theirs.is_empty() { officers.len() } else { officers.len() / 2 })
        {
            let free = (0..officers.len()).filter(|&place| missions[place].is_none());
            if let Some(place) = free.min_by_key(|&place| officers[place].hex.distance(objective.hex)) {
                missions[place] = Some(self.mission(Verb::Hold, objective.hex));
            }
        }
        for (officer, mission) in officers.iter().zip(&mut missions).filter(|(_, mission)| mission.is_none())
        {
            // His fancy for one objective over another lasts, or he would march his men to and fro.
            let whim = |about: &str| u32::from((self.whim)(&format!("{}/{about}", officer.id)));
            let prize = theirs.iter().min_by_key(|(place, objective)| {
                objective.hex.distance(officer.hex) + 2 * whim(&place.to_string())
            });
            let middle = Hex(self.map.width as i32 / 2, self.map.height as i32 / 2);
            let sought = self.nearest_foe(officer.hex).or(self.objectives.is_empty().then_some(middle));
            *mission = match prize.map(|(_, objective)| objective.hex).or(sought) {
                Some(_)
                    if whim(&format!("caution/{spell}")) <= 5
                        && self.is_threatened(officer.hex, THREATENS) =>
                {
                    Some(self.mission(Verb::Hold, officer.hex))
                }
                goal => goal.map(|goal| self.mission(Verb::Attack, goal)),
            };
        }
        missions
    }

    /// His officers go abreast, each keeping his present place in the line.
    fn share_out(&self, mission: Mission, officers: &[&Friend]) -> Vec<Option<Mission>> {
        let middle = Hex::middle_of(officers.iter().map(|officer| officer.hex)).unwrap_or(self.view.own.hex);
        let is_there = middle.distance(mission.hex) <= SAME_PLACE;
        let toward = self
            .nearest_foe(mission.hex)
            .filter(|_| is_there)
            .map_or(Heading::between(middle, mission.hex), |foe| Heading::between(middle, foe));
        let flank = |officer: &Friend| (toward.to_the_right().reach(officer.hex), officer.id.clone());
        let share = |officer: &&Friend| {
            let place = officers.iter().filter(|other| flank(other) < flank(officer)).count() as i64;
            let width = [1, 4, 7, 12, 12][officer.level as usize];
            let post = mission.hex.stepped(toward, 0, (2 * place + 1 - officers.len() as i64) * width / 2);
            Some(self.mission(mission.verb, post))
        };
        officers.iter().map(share).collect()
    }

    /// Points by the nearest landmark, as a written order must; with none, from where he believes the reader to be.
    fn order(&self, officer: &Friend, mission: Mission) -> Writing {
        let landmark = self.map.landmarks.iter().min_by_key(|landmark| landmark.hex.distance(mission.hex));
        let from = landmark.map_or(officer.hex, |landmark| landmark.hex);
        let hexes = Some(from.distance(mission.hex)).filter(|&hexes| hexes > 1);
        let intent = Intent::from(Task {
            place: landmark.map(|landmark| landmark.name.clone()),
            direction: hexes.map(|_| from.bearing_to(mission.hex)),
            yards: hexes.map(|hexes| (hexes * YARDS_IN_A_HEX + 50) / 100 * 100),
            ..Task::to(mission.verb)
        });
        self.write(&officer.id, Kind::Order, intent.in_words(self.view, self.map), Some(intent))
    }

    /// He keeps in the midst of his command, and out of musket range.
    fn ride(&self, memory: &Memory, officers: &[&Friend]) -> Vec<Stop> {
        // One whom he has not seen lately is supposed to be on his way, at half the pace of a march.
        let supposed = |officer: &&Friend| {
            let given = memory.given.get(&officer.id)?;
            let turns = self.view.now.turn.saturating_sub(officer.as_of.turn.max(given.since));
            let way = officer.hex.line_to(given.hex).take(turns as usize * A_TURNS_MARCH / 2);
            way.take_while(|&hex| !self.is_threatened(hex, SAME_PLACE)).last()
        };
        let hexes: Vec<Hex> =
            officers.iter().map(|officer| supposed(officer).unwrap_or(officer.hex)).collect();
        let middle = Hex::heart_of(&hexes).unwrap_or(self.view.own.hex);
        let foe = self.nearest_foe(middle).filter(|foe| foe.distance(middle) <= SAME_PLACE);
        let post = self
            .map
            .held_within(foe.map_or(middle, |foe| middle.stepped(Heading::between(middle, foe), -3, 0)));
        (post.distance(self.view.own.hex) > 2)
            .then(|| Stop { hex: Some(post), ..Stop::default() })
            .into_iter()
            .collect()
    }
}
