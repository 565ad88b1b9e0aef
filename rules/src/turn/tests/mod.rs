//! Whole turns, played on a small field with dice that are 4 and 4 unless a test says otherwise.

mod brigades;
mod couriers;
mod field;
mod opening;
mod orders;
mod properties;
mod routes;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{clerk::Clerk, *};
use crate::{
    log::{
        event::{Fate, Happening},
        roll::RollName,
        ruling::{Overrule, Ruling},
        subject::Subject,
    },
    model::{
        dice::Dice,
        figures::Rules,
        forces::Force,
        ids::{DispatchId, ForceId},
        map::{Hex, Map},
        personal_action::PersonalAction,
        stakes::{Objective, Stakes},
        writes::Literal,
    },
    orders::{
        refusal::Refusal,
        writing::{Papers, Writing},
    },
    state::{route::Stop, view::View},
};

impl Clerk for Literal {}

#[derive(Clone)]
struct Game {
    world: World,
    rules: Rules,
    map: Map,
    played: BTreeSet<ForceId>,
    written: Vec<Dispatch>,
    routes: BTreeMap<ForceId, Vec<Stop>>,
    rulings: Vec<Ruling>,
    log: Vec<Event>,
    deliveries: Vec<Delivery>,
    sheet: Vec<Action>,
    fixed_dice: bool,
    resolves: BTreeMap<ForceId, PersonalAction>,
    /// With these, the battlefield is the built-in one.
    objectives: Option<Vec<Objective>>,
    last_turn: Option<u32>,
}

/// Forces are written "id level column,row commander"; `*` marks a player and `!` a rebel.
fn game(forces: &[&str]) -> Game {
    let mut played = BTreeSet::new();
    let force = |line: &&str| {
        let words: Vec<&str> = line.split(' ').collect();
        let id = words[0].trim_matches(['*', '!']);
        played.extend(words[0].contains('*').then(|| id.into()));
        let side = if words[0].contains('!') { "rebel" } else { "union" };
        let hex: Hex = words[2].parse().unwrap();
        serde_json::from_value(json!({"id": id, "name": id, "side": side, "level": words[1], "hex": hex, "commander": words.get(3)})).unwrap()
    };
    let forces: Vec<Force> = forces.iter().map(force).collect();
    Game {
        world: World::at_start(forces.into(), "1862-12-31T08:00".parse().unwrap()),
        rules: Rules::standard(),
        map: Map::blank(200, 100),
        played,
        written: vec![],
        routes: BTreeMap::new(),
        rulings: vec![],
        log: vec![],
        deliveries: vec![],
        sheet: vec![],
        fixed_dice: true,
        resolves: BTreeMap::new(),
        objectives: None,
        last_turn: None,
    }
}

impl Game {
    fn force(&mut self, id: &str) -> &mut Force {
        self.world.forces.get_mut(&id.into()).unwrap()
    }

    fn view(&self, id: &str) -> View {
        View::of(&self.world, self.world.forces.get(&id.into()).unwrap(), &self.rules)
    }

    fn try_write(&mut self, from: &str, to: &str, more: Value) -> Result<DispatchId, Refusal> {
        let mut fields =
            json!({"turn": self.world.now.turn, "from": from, "to": to, "kind": "order", "text": "Hold."});
        fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let id: DispatchId = format!("{}-{}", self.world.now.turn, self.written.len()).into();
        let written: Vec<Dispatch> =
            self.written.iter().filter(|dispatch| dispatch.from.as_str() == from).cloned().collect();
        let papers = Papers { written: &written, inbox: &self.inbox(from) };
        let accepted = serde_json::from_value::<Writing>(fields).unwrap().check(
            id.clone(),
            &self.view(from),
            &papers,
            &self.map,
        )?;
        self.written.push(accepted.dispatch);
        self.fix_dice(&id);
        Ok(id)
    }

    fn write(&mut self, from: &str, to: &str, more: Value) -> DispatchId {
        self.try_write(from, to, more).unwrap()
    }

    fn order(&mut self, from: &str, to: &str) -> DispatchId {
        self.write(from, to, json!({}))
    }

    fn fix_dice(&mut self, id: &DispatchId) {
        for step in [
            RollName::Courier(1),
            RollName::Courier(2),
            RollName::Implementation,
            RollName::Execution,
            RollName::Reply,
        ] {
            if self.fixed_dice {
                self.dice(id, step, [4, 4]);
            }
        }
    }

    fn dice(&mut self, id: &DispatchId, step: RollName, faces: [u8; 2]) {
        self.overrule(id, step, json!({"dice": faces}));
    }

    fn overrule(&mut self, id: &DispatchId, step: RollName, with: Value) {
        let with: Overrule = serde_json::from_value(with).unwrap();
        self.rulings.push(Ruling::Roll { subject: Subject::Dispatch(id.clone()), step, with });
    }

    fn rule(&mut self, ruling: Value) {
        self.rulings.push(serde_json::from_value(ruling).unwrap());
    }

    fn change(&mut self, force: &str, fields: Value) {
        self.rule(json!({"kind": "change", "forces": {force: fields}}));
    }

    fn route(&mut self, force: &str, stops: Value) {
        self.routes.insert(force.into(), serde_json::from_value(stops).unwrap());
    }

    fn draft(&self) -> Outcome {
        self.draft_by(play)
    }

    fn draft_by(&self, play: fn(&World, &Inputs<'_>) -> Outcome) -> Outcome {
        let (dice, rulings) = (Dice::new("secret"), self.rulings.clone().into());
        let Self { rules, map, played, written, routes, .. } = self;
        play(
            &self.world,
            &Inputs {
                built_in: self.objectives.as_deref().map(|objectives| Stakes {
                    objectives,
                    plans: &[],
                    last_turn: self.last_turn,
                }),
                rules,
                map,
                dice: &dice,
                played,
                dispatches: written,
                routes,
                resolves: &self.resolves,
                rulings: &rulings,
                clerk: &Literal,
            },
        )
    }

    /// Returns the dispatches that the turn itself made.
    fn publish(&mut self) -> Vec<Dispatch> {
        for made in self.draft().made {
            self.fix_dice(&made.id);
        }
        let outcome = self.draft();
        assert_eq!(outcome.unapplied, []);
        // The world is stored between turns, and must lose nothing by that.
        self.world = serde_json::from_value(json!(outcome.next)).unwrap();
        assert_eq!(self.world, *outcome.next);
        self.sheet = outcome.sheet;
        self.log.extend(outcome.log);
        self.deliveries.extend(outcome.deliveries);
        self.written.clear();
        self.routes.clear();
        self.resolves.clear();
        self.rulings.retain(|ruling| ruling.dispatch().is_some());
        outcome.made
    }

    fn events(&self, id: &DispatchId) -> impl Iterator<Item = &Event> {
        self.log.iter().filter(move |event| event.subject.dispatch() == Some(id))
    }

    /// "arrives implementation implemented execution", with "-" for what is not rolled.
    fn fate(&self, id: &DispatchId) -> String {
        let Fate { arrives, implementation, implemented, execution, .. } = Fate::of(self.events(id));
        let words = [json!(arrives), json!(implementation), json!(implemented), json!(execution)];
        words.map(|word| word.to_string().replace("null", "-").replace('"', "")).join(" ")
    }

    fn modifiers(&self, id: &DispatchId, step: RollName) -> Vec<String> {
        let roll = self.events(id).flat_map(|event| &event.roll).find(|roll| roll.step == step).unwrap();
        roll.modifiers.0.iter().map(|modifier| format!("{:+} {:?}", modifier.value, modifier.cause)).collect()
    }

    fn inbox(&self, reader: &str) -> Vec<Delivery> {
        self.deliveries.iter().filter(|delivery| delivery.reader.as_str() == reader).cloned().collect()
    }

    /// Each as "from kind turn-of-arrival".
    fn received(&self, reader: &str) -> Vec<String> {
        self.inbox(reader)
            .iter()
            .map(|got| format!("{} {} {}", got.paper.from, got.paper.kind, got.arrived.turn))
            .collect()
    }

    fn duty(&self, force: &str) -> Option<&sheet::Duty> {
        self.sheet.iter().find(|action| action.force.as_str() == force).unwrap().duty.as_ref()
    }
}
