//! What each force is to do this turn, for a moderator who moves the troops elsewhere.

use std::{collections::BTreeMap, sync::Arc};

use super::inputs::Context;
use crate::{
    battlefield::{
        bound::Movements,
        conduct,
        conduct::{Cue, Told},
    },
    log::event::{Event, Happening},
    model::{
        clock::Moment,
        figures::{Execution, blunders},
        forces::{Force, Piece},
        ids::{DispatchId, ForceId},
        intent::{Intent, Step},
        map::Hex,
    },
    state::{
        dispatch::Paper,
        plan::Plan,
        world::{Order, OrderBook, World},
    },
};

/// One line of the action sheet, which runs in chain-of-command order.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub force: ForceId,
    pub depth: usize,
    pub duty: Option<Duty>,
    /// An order that it has accepted, and the turn in which it will act on it.
    pub waiting: Option<(Paper, Moment)>,
    /// The steps that he will start only when their conditions are met.
    pub awaited: Vec<Step>,
    /// Movement points lost to a long talk.
    pub docked: u32,
    /// The rules of conduct that bear on it.
    pub cues: Vec<Cue>,
}

/// The order in force, whether the force's own or that of an officer above it.
#[derive(Clone, Debug, PartialEq)]
pub struct Duty {
    /// Shared by all who move under it.
    pub order: Arc<Paper>,
    pub since: Moment,
    /// It keeps orders to the officer above from moving this force.
    pub binds: bool,
    /// This turn's roll, if the order is new.
    pub execution: Option<Execution>,
    /// What he does instead, if he panics or blunders.
    pub instead: Vec<String>,
    /// The share of its movement that the force has.
    pub percent: u16,
    /// Where "join me" leads.
    pub joins: Option<Hex>,
}

/// What the sheet is drawn up from.
pub(super) struct Sheet<'a> {
    cx: &'a Context<'a>,
    orders: &'a BTreeMap<ForceId, OrderBook>,
    plans: &'a BTreeMap<ForceId, Plan>,
    log: &'a [Event],
    /// If the built-in battlefield has been played.
    movements: Option<Movements>,
}

impl<'a> Sheet<'a> {
    pub fn new(cx: &'a Context<'a>, next: &'a World, log: &'a [Event], movements: Option<Movements>) -> Self {
        Self { cx, orders: &next.orders, plans: &next.operations.plans, log, movements }
    }

    pub fn actions(&self) -> Vec<Action> {
        let mut duties: BTreeMap<&ForceId, Duty> = BTreeMap::new();
        let mut sheet = Vec::new();
        let mut happenings: BTreeMap<&DispatchId, Vec<&Happening>> = BTreeMap::new();
        for (dispatch, what) in
            self.log.iter().filter_map(|event| Some((event.subject.dispatch()?, &event.what)))
        {
            happenings.entry(dispatch).or_default().push(what);
        }
        for (depth, force) in
            self.cx.start.forces.in_chain_order().into_iter().filter(|(_, force)| !force.position.off_map)
        {
            let book = self.orders.get(&force.id).filter(|_| !self.cx.is_played(&force.id));
            let from_above = force.superior().and_then(|above| duties.get(above));
            let own = book.and_then(|book| book.standing.as_ref()).map(|order| {
                (
                    order,
                    self.own_duty(order, happenings.get(&order.letter.paper.id).map_or(&[], Vec::as_slice)),
                )
            });
            let duty = if self.movements.is_some() {
                self.duty_on_the_field(force, own, from_above)
            } else {
                self.duty(force, own, from_above)
            };
            duties.extend(duty.clone().map(|duty| (&force.id, duty)));
            let waiting = book
                .and_then(|book| book.delayed.as_ref())
                .map(|order| (order.letter.paper.clone(), order.implemented));
            sheet.push(Action {
                force: force.id.clone(),
                depth,
                duty,
                waiting,
                awaited: self
                    .plans
                    .get(&force.id)
                    .into_iter()
                    .flat_map(|plan| plan.awaited(self.cx.now))
                    .cloned()
                    .collect(),
                docked: self.cx.docked(&force.id),
                cues: Vec::new(),
            });
        }
        let mut cues =
            self.movements.as_ref().map_or_else(|| self.reminders(&duties), |moved| moved.cues.clone());
        for action in &mut sheet {
            action.cues = self
                .cx
                .start
                .forces
                .piece(&action.force)
                .and_then(|piece| cues.remove(&piece))
                .unwrap_or_default();
        }
        sheet
    }

    fn reminders(&self, duties: &BTreeMap<&ForceId, Duty>) -> BTreeMap<Piece, Vec<Cue>> {
        // Each order is read once, for all who are under it.
        let own_orders = duties.iter().filter(|(id, duty)| duty.order.to == ***id);
        let told: BTreeMap<&ForceId, Told> =
            own_orders.map(|(&id, duty)| (id, self.told(&duty.order))).collect();
        let told = |id: &ForceId| {
            let Some(Duty { order, .. }) = duties.get(id) else { return Told::default() };
            Told { has_its_own_order: order.to == *id, ..told.get(&order.to).copied().unwrap_or_default() }
        };
        conduct::reminders(self.cx.setting(), &self.cx.start.forces, told).into_iter().enumerate().collect()
    }

    fn told(&self, order: &Paper) -> Told {
        let standing = self.orders.get(&order.to).and_then(|book| book.standing.as_ref());
        let intent =
            standing.and_then(|standing| self.cx.intent_of(&standing.letter)).unwrap_or(Intent::STAY);
        let says = |words: &str| blunders::names(&order.text, words);
        Told {
            has_its_own_order: true,
            is_under_orders: true,
            at_all_costs: intent.steps().iter().any(|step| step.how.at_all_costs)
                || says("at all costs")
                || says("at all hazards"),
            no_skirmishers: intent.forbids_skirmishers() || says("no skirmishers"),
        }
    }

    /// On the built-in battlefield it is the order by which the force has in fact moved.
    fn duty_on_the_field(
        &self,
        force: &Force,
        own: Option<(&Order, Duty)>,
        from_above: Option<&Duty>,
    ) -> Option<Duty> {
        let piece = self.cx.start.forces.piece(&force.id)?;
        if self.movements.as_ref()?.heads.get(&piece) != Some(&piece) {
            return from_above.cloned();
        }
        let was_in_hand = |(order, _): &(&Order, Duty)| {
            let before = self.cx.start.operations.plans.get(&force.id).filter(|plan| !plan.is_done());
            order.implemented == self.cx.now
                || before.is_some_and(|plan| plan.order() == Some(&order.letter.dispatch))
        };
        own.filter(was_in_hand).map(|(_, duty)| duty)
    }

    fn duty(&self, force: &Force, own: Option<(&Order, Duty)>, from_above: Option<&Duty>) -> Option<Duty> {
        let own = own.filter(|(order, _)| !order.finished).map(|(_, duty)| duty);
        let from_above = from_above.filter(|_| !force.chain.detached && !self.cx.is_played(&force.id));
        match (own, from_above) {
            // Once both have lapsed, the newer order is the last word.
            (Some(own), Some(above)) if !own.binds && (above.binds || above.since >= own.since) => {
                Some(above.clone())
            }
            (own, above) => own.or_else(|| above.cloned()),
        }
    }

    /// `happenings` are what has befallen the order this turn.
    fn own_duty(&self, order: &Order, happenings: &[&Happening]) -> Duty {
        let paper = &order.letter.paper;
        let mut duty = Duty {
            order: Arc::new(paper.clone()),
            since: order.implemented,
            binds: order.binds(self.cx.now.turn, self.cx.rules),
            execution: None,
            instead: Vec::new(),
            percent: 100,
            joins: self.where_join_me_leads(paper),
        };
        for happening in happenings {
            match happening {
                Happening::Execution { result, percent, account } => {
                    (duty.execution, duty.percent) = (Some(*result), *percent);
                    duty.instead.extend(account.clone());
                }
                Happening::Blunder { mistake } => duty.instead.push(mistake.clone()),
                _ => {}
            }
        }
        duty
    }

    /// To a landmark that the order goes on to name, or else to where the sender stood when he wrote.
    fn where_join_me_leads(&self, order: &Paper) -> Option<Hex> {
        let after = blunders::after_join_me(&order.text)?;
        let mut landmarks = self.cx.inputs.map.landmarks.iter();
        let named = landmarks.find(|landmark| {
            std::iter::once(&landmark.name).chain(&landmark.aliases).any(|name| blunders::names(&after, name))
        });
        named.map(|landmark| landmark.hex).or(order.from_hex)
    }
}
