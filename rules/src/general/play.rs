//! His turn.

use super::{saying::Saying, situation::General};
use crate::{
    model::forces::Level,
    orders::writing::Writing,
    state::{dispatch::Letter, memory::Memory, route::FlatStop},
};

impl General<'_> {
    /// His dispatches and his ride, once he has read the orders that have come.
    pub fn play(
        &self,
        memory: &mut Memory,
        orders: &[Letter],
        may_write: bool,
    ) -> (Vec<Writing>, Option<FlatStop>) {
        let mut writings: Vec<Writing> = orders.iter().map(|order| self.read(memory, order)).collect();
        if !may_write {
            return Default::default();
        }
        if memory.is_under_orders {
            return (writings, None);
        }
        self.take_stock(memory);

        let own = &self.view.own;
        if let Some(superior) = &own.commander {
            if self.view.now.turn <= self.figures.awaits_orders_for.into() {
                return (writings, None);
            }
            if !std::mem::replace(&mut memory.has_set_off, true) {
                writings.push(self.message(superior, &Saying::WaitsNoLonger));
            }
        }
        // A brigadier has too few couriers to march his regiments by post, so he rides at their head.
        if own.level == Level::Brigade && !self.is_threatened(own.hex, self.figures.threatened_within) {
            return (writings, self.lead(memory));
        }
        let officers = self.officers();
        let missions = self.missions(memory, &officers);
        writings.splice(..0, self.orders(memory, missions));
        (writings, self.ride(memory, &officers))
    }
}
