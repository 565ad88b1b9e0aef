//! What he makes of the orders that he gets.

use super::{saying::Saying, situation::General};
use crate::{
    model::{
        intent::{Step, Task},
        map::{Heading, Hex, YARDS_IN_A_HEX},
    },
    orders::{places, places::Standpoint, writing::Writing},
    state::{
        dispatch::{Letter, Paper},
        memory::{Duty, Memory},
    },
};

impl General<'_> {
    /// He obeys those above him, as far as he can make out a place, and answers if he has a courier to spare.
    pub(super) fn read(&self, memory: &mut Memory, order: &Letter) -> Option<Writing> {
        let (view, paper) = (self.view, &order.paper);
        view.superiors(&view.own).find(|above| above.id == paper.from)?;
        let steps = order.intent.as_ref().map_or(&[][..], |intent| intent.steps());
        let Some(step) = steps.iter().rfind(|step| step.has_a_place()).or(steps.last()) else {
            return Some(self.message(&paper.from, &Saying::CannotMakeOut { sent: paper.sent.time }));
        };
        let duty = match step.task {
            Task::Attack(_) | Task::Support(_) => Duty::Attack,
            Task::Withdraw(_) => Duty::Withdraw,
            _ => Duty::Hold,
        };
        let goal = places::goal(step, &Addressee { general: self, paper }, self.map);
        memory.mission = Some(self.mission(duty, goal.unwrap_or(view.own.hex)));
        Some(self.message(&paper.from, &Saying::WillComply { sent: paper.sent.time }))
    }
}

/// He reads an order from where he stands in person, and not from where his troops do.
struct Addressee<'a> {
    general: &'a General<'a>,
    paper: &'a Paper,
}

impl Standpoint for Addressee<'_> {
    fn here(&self) -> Hex {
        self.general.view.own.hex
    }

    fn origin(&self, step: &Step) -> Hex {
        self.paper.from_hex.filter(|_| matches!(step.task, Task::Join(_))).unwrap_or(self.here())
    }

    fn ahead(&self) -> Option<Heading> {
        None
    }

    fn hexes(&self, yards: Option<u32>, _: bool) -> u32 {
        yards.map_or(u32::from(self.general.figures.threatened_within), |yards| yards / YARDS_IN_A_HEX)
    }

    fn implied(&self, step: &Step) -> Option<Hex> {
        match &step.task {
            Task::Join(_) => self.paper.from_hex,
            Task::Attack(_) => self.general.nearest_foe(self.here()),
            task => Some(self.general.view.known(task.friend()?)?.hex),
        }
    }
}
