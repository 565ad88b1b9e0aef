//! His dispatches.

use super::{saying::Saying, situation::General};
use crate::{
    model::{
        ids::ForceId,
        intent::{Aim, FlatIntent, Goal, Point, Step, Task},
        map::{Hex, YARDS_IN_A_HEX},
    },
    orders::writing::Writing,
    state::{
        dispatch::Kind,
        knowledge::Friend,
        memory::{Duty, Memory, Mission},
    },
};

impl General<'_> {
    /// The orders that are due, for as many as he has couriers.
    pub(super) fn orders(&self, memory: &mut Memory, missions: Vec<(&Friend, Mission)>) -> Vec<Writing> {
        let mut orders = Vec::new();
        for (officer, mission) in missions {
            let is_due = memory.given.get(&officer.id).is_none_or(|given| {
                let is_same = given.duty == mission.duty && self.is_same_place(given.hex, mission.hex);
                let waits = if is_same {
                    self.figures.repeats_an_order_after
                } else {
                    self.figures.changes_an_order_after
                };
                self.view.now.turn >= given.since + u32::from(waits)
            });
            let must_wait = self.is_night && mission.duty == Duty::Attack;
            if is_due && !must_wait && orders.len() < self.view.allowance.into() {
                memory.given.insert(officer.id.clone(), mission);
                orders.push(self.order(officer, mission));
            }
        }
        orders
    }

    pub(super) fn message(&self, to: &ForceId, saying: &Saying) -> Writing {
        let (turn, from) = (self.view.now.turn, self.view.own.id.clone());
        Writing {
            turn,
            from,
            to: to.clone(),
            kind: Kind::Message,
            text: self.clerk.write(saying),
            ..Writing::default()
        }
    }

    fn order(&self, officer: &Friend, mission: Mission) -> Writing {
        let aim = Aim { goal: self.point_out(mission.hex, officer), ..Aim::default() };
        let task = match mission.duty {
            Duty::Hold => Task::Hold(aim),
            Duty::Attack => Task::Attack(aim),
            Duty::Withdraw => Task::Withdraw(aim),
        };
        let step = Step::plain(task);
        Writing {
            kind: Kind::Order,
            intent: Some(FlatIntent { steps: vec![(&step).into()], ..FlatIntent::default() }),
            ..self.message(&officer.id, &Saying::Order(Box::new(step)))
        }
    }

    /// By the nearest landmark, as a written order must; with none, from where he believes the reader to be.
    fn point_out(&self, hex: Hex, reader: &Friend) -> Option<Goal> {
        let landmark = self.map.landmarks.iter().min_by_key(|landmark| landmark.hex.distance(hex));
        let point = landmark.map(|landmark| Point::Named(landmark.name.clone()));
        let from = landmark.map_or(reader.hex, |landmark| landmark.hex);
        match from.distance(hex) {
            0 | 1 => point.map(Goal::At),
            hexes => Some(Goal::Off {
                from: point,
                direction: from.bearing_to(hex),
                yards: Some((hexes * YARDS_IN_A_HEX + 50) / 100 * 100),
            }),
        }
    }
}
