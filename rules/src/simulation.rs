//! A whole battle with nobody to overrule anything. An automatic general plays each seat that no script holds.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    battlefield::{ranks::brigades_in_one_piece, soundness::Unsoundness},
    log::{
        event::{Event, Happening},
        ruling::Rulings,
    },
    model::{
        dice::Dice,
        figures::Rules,
        ids::ForceId,
        intent::Intent,
        map::{Hex, Map},
        stakes::{Stakes, Verdict},
    },
    orders::{
        reader::{Doubt, Proposal, Reader},
        refusal::Refusal,
        writing::{Papers, Writing},
    },
    state::{
        dispatch::{Delivery, Dispatch, Kind, Origin},
        view::View,
        world::World,
    },
    turn,
    turn::{Inputs, Outcome, clerk::Clerk},
};

pub struct Simulation<'a> {
    pub world: World,
    pub counts: Counts,
    /// For each turn played, the share of the infantry brigades that ended it in one piece.
    pub in_one_piece: Vec<f64>,
    /// Where troops came to close quarters in the last turn.
    pub melees: Vec<Hex>,
    /// What the last turn wrote, and what reached its readers.
    pub made: Vec<Dispatch>,
    pub deliveries: Vec<Delivery>,
    /// The seats for which the caller writes.
    held: BTreeSet<ForceId>,
    map: &'a Map,
    rules: Rules,
    stakes: Stakes<'a>,
    dice: Dice,
    clerk: &'a dyn Clerk,
}

pub struct Ordered {
    pub dispatch: Dispatch,
    /// What was not understood of it.
    pub doubts: Vec<Doubt>,
    /// Its writer's.
    pub view: View,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Counts {
    pub turns: u32,
    /// Orders, messages and reports; not their replies.
    pub dispatches: usize,
    /// The times that a force came in sight of the enemy, or started so.
    pub sightings: usize,
    /// Those of the dispatches that report a first sight of the enemy.
    pub sighting_reports: usize,
    pub melees: usize,
}

impl<'a> Simulation<'a> {
    pub fn new(
        mut world: World,
        held: BTreeSet<ForceId>,
        map: &'a Map,
        rules: &Rules,
        stakes: Stakes<'a>,
        seed: u64,
        clerk: &'a dyn Clerk,
    ) -> Self {
        let mut rules = rules.clone();
        rules.field.automatic_generals = true;
        world.forces.give_every_side_a_seat();
        world.take_the_field(&held, map, &rules);
        let counts = Counts {
            sightings: world.forces.iter().filter(|force| force.position.enemy_in_sight).count(),
            ..Counts::default()
        };
        Self {
            world,
            counts,
            in_one_piece: Vec::new(),
            melees: Vec::new(),
            made: Vec::new(),
            deliveries: Vec::new(),
            held,
            map,
            rules,
            stakes,
            dice: Dice::new(&format!("simulation/{seed}")),
            clerk,
        }
    }

    /// An order in prose from a seat that is held, read and checked as a player's is. `earlier` are this turn's others.
    pub fn order(
        &self,
        from: &ForceId,
        to: &ForceId,
        text: &str,
        earlier: &[Dispatch],
    ) -> Result<Ordered, Refusal> {
        let writer = self.world.forces.get(from).ok_or(Refusal::OffMap)?;
        let view = View::of(&self.world, writer, &self.rules);
        let Proposal { intent, doubts, .. } =
            Reader::new(&view, view.addressee(to)?, false, self.map).read(text);
        let writing = Writing {
            turn: self.world.now.turn,
            from: from.clone(),
            to: to.clone(),
            kind: Kind::Order,
            text: text.to_owned(),
            intent: intent.as_ref().map(Intent::flat),
            ..Writing::default()
        };
        let own: Vec<Dispatch> = earlier.iter().filter(|dispatch| dispatch.from == *from).cloned().collect();
        let id = self.dice.id(&format!("script/{}/{}", self.world.now.turn, earlier.len()));
        let accepted = writing.check(id, &view, &Papers { written: &own, inbox: &[] }, self.map)?;
        Ok(Ordered { dispatch: accepted.dispatch, doubts, view })
    }

    pub fn is_over(&self) -> bool {
        self.world.operations.score.verdict.is_some()
    }

    /// Returns all that is wrong with the field afterwards, which should be nothing.
    pub fn play_turn(&mut self, dispatches: &[Dispatch]) -> Vec<Unsoundness> {
        let inputs = Inputs {
            built_in: Some(self.stakes),
            rules: &self.rules,
            map: self.map,
            dice: &self.dice,
            played: &self.held,
            dispatches,
            routes: &BTreeMap::new(),
            resolves: &BTreeMap::new(),
            rulings: &Rulings::default(),
            clerk: self.clerk,
        };
        let Outcome { next, made, log, deliveries, .. } = turn::play_unreviewed(&self.world, &inputs);
        let pairs = self.world.forces.iter().zip(next.forces.iter());
        self.counts.sightings += pairs
            .filter(|(before, after)| after.position.enemy_in_sight && !before.position.enemy_in_sight)
            .count();
        self.counts.sighting_reports +=
            made.iter().filter(|dispatch| dispatch.origin == Origin::Sighting).count();
        self.counts.dispatches += dispatches.len() + made.len();
        let melee = |event: &Event| match event.what {
            Happening::Melee { hex, .. } => Some(hex),
            _ => None,
        };
        self.melees = log.iter().filter_map(melee).collect();
        self.counts.melees += self.melees.len();
        let brigades = brigades_in_one_piece(&next.forces);
        let scattered = brigades.iter().filter(|&&is_whole| !is_whole).count();
        self.in_one_piece.push(1.0 - scattered as f64 / brigades.len().max(1) as f64);
        self.counts.turns += 1;
        let grown = self
            .world
            .forces
            .iter()
            .zip(next.forces.iter())
            .filter(|(before, after)| after.troops.size() > before.troops.size());
        let mut faults: Vec<Unsoundness> =
            grown.map(|(force, _)| Unsoundness::GainedMen(force.id.clone())).collect();
        faults.extend(next.unsoundness(self.map, &self.rules));
        (self.world, self.made, self.deliveries) = (std::sync::Arc::unwrap_or_clone(next), made, deliveries);
        faults
    }

    /// As the battle stands, if it is not over.
    pub fn verdict(&self) -> Verdict {
        self.world.operations.score.reckon(self.stakes.objectives, &self.world.forces, &self.rules.field)
    }
}
