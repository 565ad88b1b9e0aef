//! The way of a letter through a turn: it is entered in the register, rides with a courier, and is delivered.

pub mod couriers;
pub mod deliveries;
pub mod register;

use self::{couriers::Couriers, deliveries::Deliveries, register::Register};
use crate::{
    combat::umpire::Setting,
    state::{
        dispatch::{Delivery, Dispatch},
        world::World,
    },
};

pub struct PostOffice<'a> {
    pub register: Register<'a>,
    pub couriers: Couriers<'a>,
    pub deliveries: Deliveries<'a>,
}

impl<'a> PostOffice<'a> {
    /// `dispatches` are all that were written for the turn, and `made` those of them that no player wrote.
    pub fn new(
        setting: Setting<'a>,
        start: &'a World,
        dispatches: &'a [Dispatch],
        made: Vec<Dispatch>,
    ) -> Self {
        Self {
            register: Register::new(setting, made),
            couriers: Couriers::new(setting, start),
            deliveries: Deliveries::new(setting, start, dispatches),
        }
    }

    /// Leaves in `next` the couriers who are still riding. Returns the dispatches made, and the deliveries.
    pub fn close(self, next: &mut World) -> (Vec<Dispatch>, Vec<Delivery>) {
        let captured;
        (next.riding, captured) = self.couriers.end();
        (self.register.into_made(), self.deliveries.in_reading_order(captured, next.now))
    }
}
