//! Orders implemented this turn are rolled on the Order Execution table.

use std::collections::BTreeMap;

use super::Play;
use crate::{
    battlefield::tactics::mistakes::{Lapse, Manner},
    log::{
        event::Happening,
        roll::{Modifiers, RollName},
        ruling::Ruling,
        subject::Subject,
    },
    model::{
        figures::{Execution, Initiative, blunders::Errand},
        forces::{CommandState, Force, Rating},
        ids::ForceId,
        text,
    },
    state::{
        dispatch::{
            Kind, Letter, Origin,
            hex_numbers::{self, Finding},
        },
        world::Order,
    },
};

impl Modifiers {
    /// The state and rating of the force, which count on both Implementation and Execution.
    pub(super) fn with_condition(
        self,
        force: &Force,
        disrupted: i8,
        routed: i8,
        ratings: &BTreeMap<Rating, i8>,
    ) -> Self {
        self.with(force.troops.disrupted && !force.troops.routed, "disrupted", disrupted)
            .with(force.troops.routed, "routed", routed)
            .with(
                true,
                &format!("rated {}", force.officer.rating),
                ratings.get(&force.officer.rating).copied().unwrap_or(0),
            )
    }
}

impl Play<'_> {
    pub(super) fn roll_execution(&mut self) {
        let turn = self.now.turn;
        let mut due = Vec::new();
        for book in self.next.orders.values_mut() {
            if let Some(order) = book.delayed.take_if(|order| order.implemented.turn <= turn) {
                due.push(order.clone());
                book.standing = Some(order);
            }
        }
        for order in due {
            // A player who has since taken the seat decides for himself.
            let force = self.start.forces.get(&order.letter.paper.to);
            if let Some(force) = force.filter(|force| !force.position.off_map && !self.is_played(&force.id)) {
                self.execute(&order, force);
                self.pass_on(&order.letter, force);
            }
        }
    }

    fn execute(&mut self, order: &Order, force: &Force) {
        let (rules, letter) = (&self.rules.execution, &order.letter);
        let modifiers = self.execution_modifiers(force).with(order.eager, "eager", rules.modifiers.eager);
        let read = |total: u8| match *rules.table.read(total) {
            Execution::Panic if !force.position.enemy_in_sight => Execution::Blunder,
            result => result,
        };
        let (result, roll) = self.roller.roll(letter.cast(RollName::Execution), modifiers, read);
        let errand = self
            .rules
            .blunders
            .errand_of(&letter.paper.text, self.intent_of(letter).map(|intent| intent.errand()));
        let (percent, account, lapse) = match result {
            Execution::Panic => match errand {
                Errand::Withdraw => (100, Some("He runs a full move."), Some(Lapse::Runs)),
                Errand::March | Errand::Attack if !rules.panic_in_advance_falls_back => {
                    (0, Some("He stands where he is."), Some(Lapse::Stands))
                }
                _ => (0, Some("He falls back one hex."), Some(Lapse::GivesAHex)),
            },
            Execution::Waver => (rules.waver_percent, None, None),
            Execution::Inspired => (rules.inspired_percent, None, None),
            Execution::AsWritten | Execution::Blunder => (100, None, None),
        };
        self.record(
            letter.subject(),
            Happening::Execution { result, percent, account: account.map(str::to_owned) },
            Some(roll),
        );
        let lapse = if result == Execution::Blunder { self.roll_blunder(letter, errand) } else { lapse };
        self.adopt(letter, force, Manner { percent, lapse });
    }

    /// A mistake in the moderator's own words leaves the force standing, for him to move.
    fn roll_blunder(&mut self, order: &Letter, errand: Errand) -> Option<Lapse> {
        let (standard, mut lapse) = (self.rules.blunders.of(errand), None);
        for number in 1..=u8::MAX {
            let offered = (number == 1).then_some(&standard.list);
            let Some(list) = self.inputs.rulings.blunder_list(&order.dispatch, number).or(offered) else {
                break;
            };
            let (mistake, roll) =
                self.roller.roll(order.cast(RollName::Blunder(number)), Modifiers::default(), |total| {
                    list.read(total).clone()
                });
            lapse = lapse.or(standard.list.effect(&mistake, &standard.effects));
            self.record(order.subject(), Happening::Blunder { mistake }, Some(roll));
        }
        lapse.or(Some(Lapse::Stands))
    }

    /// Players are not moved by an order to the officer above them, so he sends each a copy.
    fn pass_on(&mut self, order: &Letter, officer: &Force) {
        let values = [("sender", order.paper.from_name.as_str()), ("text", order.paper.text.as_str())];
        let words = text::fill(&self.rules.wording.passed_on, &values);
        let names_hexes = order.in_person && hex_numbers::find(&words, self.inputs.map) != Finding::Plain;
        let players = self.start.forces.among(self.inputs.played);
        for player in players.filter(|player| player.superior() == Some(&officer.id)) {
            let copy = Letter {
                intent: self.intent_of(order),
                ..self.make(officer, player, Kind::Order, words.clone(), Origin::PassedOn)
            };
            if let Some(made) = self.made.last_mut().filter(|_| names_hexes) {
                made.flag = Some("The spoken order that this passes on may name a hex".to_owned());
            }
            self.send(copy, [RollName::Courier(1)]);
        }
    }

    pub(super) fn roll_initiative(&mut self) {
        // One roll a force: naming the chance again only rewords it.
        let chances: BTreeMap<&ForceId, &String> = (self.inputs.rulings.iter())
            .filter_map(|ruling| match ruling {
                Ruling::Initiative { force, chance } => Some((force, chance)),
                _ => None,
            })
            .collect();
        for (id, chance) in chances {
            self.takes_the_chance(id, chance);
        }
    }

    pub(super) fn takes_the_chance(&mut self, id: &ForceId, chance: &str) -> bool {
        let Some(force) = self.start.forces.get(id) else { return false };
        let needed = self.rules.execution.initiative_from;
        let read = |total: u8| if total >= needed { Initiative::Taken } else { Initiative::Missed };
        let (result, roll) = self.roller.roll(
            self.roller.cast_for(force, RollName::Initiative),
            self.execution_modifiers(force),
            read,
        );
        let what = Happening::Initiative { chance: chance.to_owned(), taken: result == Initiative::Taken };
        self.record(Subject::Force(id.clone()), what, Some(roll));
        result == Initiative::Taken
    }

    fn execution_modifiers(&self, force: &Force) -> Modifiers {
        let rules = &self.rules.execution;
        let figures = &rules.modifiers;
        Modifiers::default()
            .with(self.command_state(force) == CommandState::Detached, "detached", figures.detached)
            .with(force.troops.fatigue >= rules.high_fatigue, "fatigued", figures.fatigued)
            .with_condition(force, figures.disrupted, figures.routed, &figures.rating)
    }
}
