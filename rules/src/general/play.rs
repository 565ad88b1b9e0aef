//! His turn.

use super::{
    council::{Council, Task},
    saying::Saying,
    situation::General,
    writing::MOST_TASKS,
};
use crate::{
    model::{ids::ForceId, intent::Intent, map::path::Ground},
    orders::writing::Writing,
    state::{memory::Memory, route::FlatStop},
};

pub struct Decisions {
    pub writings: Vec<Writing>,
    pub stop: Option<FlatStop>,
    /// If he has only regiments, he goes with them. This is then what he has newly resolved on, if anything.
    pub leads: Option<Option<Intent>>,
}

impl General<'_> {
    pub fn play(&self, memory: &mut Memory) -> Decisions {
        let forces = self.subordinates();
        let stock = self.take_stock(memory, &forces);
        let mut writings = self.open(memory, &forces);
        let query = |to: &ForceId| {
            stock.queries.iter().find(|(officer, _)| officer == to).map(|(_, order)| order.clone())
        };

        let mut council = Council {
            general: self,
            ground: Ground::new(self.map),
            forces: &forces,
            memory,
            tasks: Vec::new(),
        };
        council.break_off();
        stock.troubles.iter().for_each(|&(pressed, wing)| council.help(pressed, wing));
        council.guard();
        council.garrison();
        council.take_the_offensive();
        council.repeat_orders(|who| query(&forces[who].through.id).is_some());
        council.post_the_guns();
        council.scout();
        council.gather_a_reserve();
        council.keep_the_front();
        let answer = |(to, pressed): &(ForceId, usize)| {
            self.message(
                to,
                &Saying::Help(council.helper_of(*pressed).map(|helper| forces[helper].friend.into())),
            )
        };
        let (answers, tasks): (Vec<Writing>, _) = (stock.pleas.iter().map(answer).collect(), council.tasks);

        if forces.first().is_some_and(|own| own.friend.id == self.view.own.id) {
            let resolve = tasks.first().map(|task| {
                memory.missions.insert(self.view.own.id.clone(), task.mission.clone());
                Intent::STAY.with_steps(self.steps(&task.mission, &forces[0]))
            });
            return Decisions { writings, stop: None, leads: Some(resolve) };
        }
        for to in tasks.iter().map(|task| &forces[task.who].through.id) {
            let couriers = writings.iter().filter(|writing| !writing.in_person).count();
            if couriers >= self.view.allowance.into() || writings.iter().any(|writing| writing.to == *to) {
                continue;
            }
            let his: Vec<&Task> =
                tasks.iter().filter(|task| forces[task.who].through.id == *to).take(MOST_TASKS).collect();
            memory
                .missions
                .extend(his.iter().map(|task| (forces[task.who].friend.id.clone(), task.mission.clone())));
            writings.push(Writing { confirms: query(to), ..self.order_for(to, &his, &forces) });
        }
        writings.extend(answers);
        // Couriers that he has to spare carry second copies.
        let riding = writings.iter().filter(|writing| !writing.in_person).count();
        let spare = usize::from(self.view.allowance).saturating_sub(riding);
        writings
            .iter_mut()
            .filter(|writing| !writing.in_person)
            .take(spare)
            .for_each(|writing| writing.couriers = Some(2));
        Decisions { writings, stop: self.ride(memory, &forces), leads: None }
    }
}
