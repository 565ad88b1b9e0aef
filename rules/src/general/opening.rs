//! A scenario's opening plans, which are ordinary orders from each side's commander.

use super::{situation::General, subordinates::Subordinate};
use crate::{
    model::{
        dice::Dice,
        ids::SideId,
        intent::{Goal, Intent, Point, Step, Trigger, Verb, Who},
        map::Map,
        stakes::{OpeningOrder, OpeningPlan},
    },
    orders::{places, reader::Reader, writing::Writing},
    state::{
        memory::{Duty, Memory, Mission},
        view::View,
    },
};

/// By the `dice`. With none it is the first, which is the one that the briefings tell of.
pub(crate) fn plan_of<'a>(
    plans: &'a [OpeningPlan],
    side: &SideId,
    dice: Option<&Dice>,
) -> Option<&'a OpeningPlan> {
    let own: Vec<&OpeningPlan> = plans.iter().filter(|plan| plan.side == *side).collect();
    dice.map_or(own.first(), |dice| dice.choose(&format!("plan/{side}"), &own)).copied()
}

/// `view` is its writer's.
pub(crate) fn read(order: &OpeningOrder, view: &View, map: &Map) -> Option<Intent> {
    Reader::new(view, view.addressee(&order.to).ok()?, false, map).read(&order.text).intent
}

impl General<'_> {
    /// As many of its orders as he has couriers for. One who comes to the seat later in the battle sends none.
    pub(super) fn open(&self, memory: &mut Memory, forces: &[Subordinate<'_>]) -> Vec<Writing> {
        let orders = self.plan.map_or(&[][..], |plan| &plan.orders);
        let sent = memory
            .sent_of_the_plan
            .unwrap_or(if self.turn() == 1 { 0 } else { orders.len() })
            .min(orders.len());
        let due = &orders[sent..orders.len().min(sent + usize::from(self.view.allowance))];
        memory.sent_of_the_plan = Some(sent + due.len());
        let write = |order: &OpeningOrder| {
            let intent = read(order, self.view, self.map)?;
            for own in forces.iter().filter(|own| own.friend.id == order.to || own.through.id == order.to) {
                memory.missions.insert(own.friend.id.clone(), self.part_in(&intent, own));
            }
            Some(self.order(&order.to, order.text.clone(), intent.flat()))
        };
        due.iter().filter_map(write).collect()
    }

    fn part_in(&self, intent: &Intent, own: &Subordinate<'_>) -> Mission {
        let is_named =
            |step: &&Step| matches!(&step.who, Some(Who::Parts(parts)) if parts.contains(&own.friend.id));
        let is_apart = intent.steps().iter().any(|step| is_named(&step));
        let steps =
            intent.steps().iter().filter(|step| if is_apart { is_named(step) } else { step.who.is_none() });
        let steps: Vec<&Step> = steps.filter(|step| !matches!(step.trigger, Trigger::If(_))).collect();
        let place = |step: &&Step| match step.goal().and_then(Goal::point)? {
            Point::Named(name) => places::named(name, own.hex, self.map),
            &Point::Hex(hex) => Some(hex),
        };
        let moves = steps.iter().any(|step| {
            step.verb().is_aimed_at_the_enemy() || matches!(step.verb(), Verb::Move | Verb::Scout)
        });
        let hour = steps
            .iter()
            .find_map(|step| if let Trigger::At(time) = step.trigger { Some(time) } else { None });
        let waits = hour.map_or(0, |hour| {
            hour.minutes_since(self.view.now.time).max(0) / i64::from(self.rules.clock.day_minutes)
        });
        Mission {
            duty: if moves { Duty::Planned } else { Duty::Stand },
            hex: steps.iter().rev().find_map(place).unwrap_or(own.hex),
            by: None,
            from: own.hex,
            written: self.turn(),
            starts: self.turn() + waits.min(1000) as u32,
            is_over: false,
            is_repeated: false,
        }
    }
}
