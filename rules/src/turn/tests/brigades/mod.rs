//! Brigades and divisions on a plain field, ordered in prose and fought with seeded dice.

mod attacks;
mod defences;
mod generals;
mod intents;
mod marches;
mod night;
mod odds;
mod reports;

use super::*;
use crate::{
    battlefield::ranks::brigades_in_one_piece,
    model::{
        forces::Roster,
        map::{Compass, Heading},
        stakes::OpeningPlan,
        writes::Writes,
    },
    simulation::Simulation,
    state::line::Line,
};

const FARM: Hex = Hex(24, 15);
const WIDTH: i32 = 44;
const HEIGHT: i32 = 31;

/// The Union's chief is "Abbott" and the rebels' is "Zeller". A force whose name starts with S to Z is a rebel.
#[derive(Clone)]
struct Exercise {
    forces: Vec<Value>,
    map: Value,
    rules: Rules,
    start: &'static str,
    orders: Vec<(u32, &'static str, &'static str)>,
    objectives: Vec<Objective>,
    plans: Vec<OpeningPlan>,
    /// The chiefs whom no automatic general plays.
    held: Vec<&'static str>,
    /// It is played a second time with an automatic general as the reader of each order, and must come out the same.
    is_for_generals_too: bool,
}

/// Like `Literal`, but a letter may not name a hex.
struct Terse;

impl<Facts: std::fmt::Debug> Writes<Facts> for Terse {
    fn write(&self, facts: &Facts) -> String {
        Literal.write(facts).to_lowercase().replace("hex", "place").replace(", ", " and ")
    }
}

impl Clerk for Terse {}

fn chief_of(name: &str) -> &'static str {
    if name >= "S" { "Zeller" } else { "Abbott" }
}

fn open_field() -> Exercise {
    let sure = |result: &str| json!([{"rolls": "2-12", "result": result}]);
    let mut rules = Rules::standard()
        .overridden(&json!({
            "courier": {"table": sure("on_time")},
            "implementation": {"table": sure("as_written")},
            "execution": {"table": sure("as_written")},
            "opening": {"effects": sure("goes_on")},
        }))
        .unwrap();
    (rules.courier.close_at_hand, rules.execution.initiative_from) = (200, 13);
    let map = json!({"width": WIDTH, "height": HEIGHT, "landmarks": [{"name": "Farm", "hex": FARM}]});
    Exercise {
        forces: Vec::new(),
        map,
        rules,
        start: "1862-12-31T08:00",
        orders: Vec::new(),
        objectives: Vec::new(),
        plans: Vec::new(),
        held: vec!["Abbott", "Zeller"],
        is_for_generals_too: false,
    }
    .force("Abbott", None, Hex(0, 0), json!({"level": "army", "seat": true}))
    .force("Zeller", None, Hex(WIDTH - 1, 0), json!({"level": "army", "seat": true}))
}

impl Exercise {
    fn force(mut self, name: &str, commander: Option<&str>, hex: Hex, more: Value) -> Self {
        let mut force =
            json!({"id": name, "name": name, "side": chief_of(name), "commander": commander, "hex": hex});
        force.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.forces.push(force);
        self
    }

    fn division(self, name: &str, hex: Hex) -> Self {
        self.force(name, Some(chief_of(name)), hex, json!({"level": "division", "personality": "aggressive"}))
    }

    /// Four regiments of 400 in line, numbered from the left, under the division that was last added for its side.
    fn brigade(mut self, name: &str, centre: Hex, front: Compass) -> Self {
        let is_his = |force: &&Value| force["side"] == chief_of(name) && force["level"] == "division";
        let commander =
            self.forces.iter().rfind(is_his).map(|force| force["id"].as_str().unwrap().to_owned());
        self = self.force(
            name,
            commander.as_deref().or(Some(chief_of(name))),
            centre,
            json!({"level": "brigade"}),
        );
        let line = Line { centre, front: front.into(), width: 4 };
        for (number, hex) in (1..).zip(line.hexes()) {
            let regiment = json!({"level": "unit", "arm": "infantry", "strength": 400, "formation": "line", "facing": line.front.side()});
            self = self.force(&format!("{name}{number}"), Some(name), hex, regiment);
        }
        self
    }

    fn battery(self, name: &str, commander: &str, hex: Hex) -> Self {
        let battery = json!({"level": "unit", "arm": "artillery", "strength": 6, "formation": "column"});
        self.force(name, Some(commander), hex, battery)
    }

    /// Gives each regiment of a brigade a field.
    fn with(mut self, brigade: &str, field: &str, value: Value) -> Self {
        self.forces
            .iter_mut()
            .filter(|force| force["commander"] == brigade)
            .for_each(|force| force[field] = value.clone());
        self
    }

    fn ground(mut self, letter: impl Fn(Hex) -> char) -> Self {
        let row = |row| (0..WIDTH).map(|column| letter(Hex(column, row))).collect::<String>();
        self.map["terrain"] = (0..HEIGHT).map(row).collect();
        self
    }

    fn order(mut self, turn: u32, to: &'static str, text: &'static str) -> Self {
        self.orders.push((turn, to, text));
        self
    }

    fn without_fighting(mut self) -> Self {
        self.rules.combat.bound.in_use = false;
        self
    }

    fn seat(mut self, name: &str) -> Self {
        self.forces
            .iter_mut()
            .filter(|force| force["id"] == name)
            .for_each(|force| force["seat"] = json!(true));
        self
    }

    /// The field as it starts, and after each turn.
    fn play(&self, seed: u64, turns: u32) -> Vec<Stage> {
        let stages = self.play_once(seed, turns);
        if self.is_for_generals_too {
            let generals = self
                .orders
                .iter()
                .fold(self.clone(), |field, (_, to, _)| field.seat(to))
                .play_once(seed, turns);
            let troops = |stage: &Stage| -> Vec<_> {
                stage.0.forces.troops().iter().map(|unit| (unit.position.hex, unit.troops.clone())).collect()
            };
            for (officers, generals) in stages.iter().zip(&generals) {
                assert!(troops(officers) == troops(generals), "{:?} {officers:?} {generals:?}", self.orders);
            }
        }
        stages
    }

    fn play_once(&self, seed: u64, turns: u32) -> Vec<Stage> {
        let forces: Roster = serde_json::from_value(json!(self.forces)).unwrap();
        let map: Map = serde_json::from_value(self.map.clone()).unwrap();
        let (world, held) = (
            World::at_start(forces, self.start.parse().unwrap()),
            self.held.iter().map(ForceId::from).collect(),
        );
        let stakes = Stakes { objectives: &self.objectives, plans: &self.plans, last_turn: None };
        let mut simulation = Simulation::new(world, held, &map, &self.rules, stakes, seed, &Terse);
        let mut stages = vec![Stage(simulation.world.clone(), Vec::new())];
        for turn in 1..=turns {
            let mut dispatches = Vec::new();
            for (_, to, text) in self.orders.iter().filter(|order| order.0 == turn) {
                let ordered =
                    simulation.order(&chief_of(to).into(), &(*to).into(), text, &dispatches).unwrap();
                assert!(
                    ordered.doubts.is_empty() && ordered.dispatch.intent.is_some(),
                    "{text}: {:?}",
                    ordered.doubts
                );
                dispatches.push(ordered.dispatch);
            }
            let faults = simulation.play_turn(&dispatches);
            stages.push(Stage(simulation.world.clone(), simulation.made.clone()));
            assert_eq!(faults, [], "seed {seed}: {stages:?}");
        }
        stages
    }

    fn after(&self, turns: u32) -> Stage {
        self.play(1, turns).pop().unwrap()
    }
}

/// With the dispatches that the turn wrote.
struct Stage(World, Vec<Dispatch>);

impl Stage {
    fn get(&self, name: &str) -> &Force {
        self.0.forces.get(&name.into()).unwrap()
    }

    /// Those of a command that are on the field and not running.
    fn regiments(&self, name: &str) -> Vec<&Force> {
        let (forces, name) = (&self.0.forces, name.into());
        let is_his = |force: &&Force| {
            force.level == crate::model::forces::Level::Unit && forces.is_under(force, &name)
        };
        forces
            .on_map()
            .filter(is_his)
            .filter(|force| force.troops.bears_arms() && !force.troops.routed)
            .collect()
    }

    fn hexes(&self, name: &str) -> Vec<Hex> {
        self.regiments(name).iter().map(|force| force.position.hex).collect()
    }

    fn at(&self, name: &str) -> Hex {
        Hex::middle_of(self.hexes(name)).unwrap_or(self.get(name).position.hex)
    }

    fn front(&self, brigade: &str) -> Heading {
        self.0.operations.lines[&brigade.into()].front
    }

    /// Between their nearest regiments.
    fn gap(&self, one: &str, other: &str) -> u32 {
        let others = self.hexes(other);
        let gaps =
            self.hexes(one).into_iter().flat_map(|hex| others.iter().map(move |its| its.distance(hex)));
        gaps.min().unwrap_or(u32::MAX)
    }

    /// By the side of that force.
    fn lost(&self, name: &str) -> u32 {
        self.0.operations.score.lost.get(&chief_of(name).into()).copied().unwrap_or(0)
    }

    fn is_whole(&self) -> bool {
        brigades_in_one_piece(&self.0.forces).iter().all(|&is_whole| is_whole)
    }

    /// The Union stands on the line of the farm, and the rebels have all gone back from it.
    fn is_carried(&self) -> bool {
        let on_the_line =
            |chief| self.hexes(chief).iter().filter(|hex| hex.distance(FARM) <= 2 && hex.0 >= FARM.0).count();
        on_the_line("Abbott") > 0 && self.hexes("Zeller").iter().all(|hex| hex.distance(FARM) > 1)
    }
}

/// Each regiment by its brigade's initial, which is small if it is out of order.
impl std::fmt::Debug for Stage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(out, "\nturn {}", self.0.now.turn)?;
        let troops: Vec<&Force> =
            self.0.forces.troops().into_iter().filter(|force| !force.position.off_map).collect();
        let rows = troops.iter().map(|force| force.position.hex.1);
        (rows.clone().min().unwrap_or(0)..=rows.max().unwrap_or(0)).try_for_each(|row| {
            let mark = |column| {
                troops.iter().find(|force| force.position.hex == Hex(column, row)).map_or('.', |force| {
                    let initial = force.name.chars().next().unwrap();
                    if force.troops.disrupted { initial.to_ascii_lowercase() } else { initial }
                })
            };
            writeln!(out, "{row:2} {}", (0..WIDTH).map(mark).collect::<String>())
        })
    }
}
