//! What he makes of the orders that he gets.

use super::{saying::Saying, situation::General};
use crate::{
    orders::writing::Writing,
    state::{dispatch::Letter, memory::Memory},
};

impl General<'_> {
    /// He obeys only those above him.
    pub fn answers_to(&self, order: &Letter) -> bool {
        self.view.superiors(&self.view.own).any(|above| above.id == order.paper.from)
    }

    /// The battlefield carries out its steps, as it does any officer's. This is his answer, if he has a courier to spare.
    pub(super) fn read(&self, memory: &mut Memory, order: &Letter) -> Writing {
        let (from, sent) = (&order.paper.from, order.paper.sent.time);
        let Some(intent) = &order.intent else { return self.message(from, &Saying::CannotMakeOut { sent }) };
        // "Carry on", or a task for one brigade, leaves the rest to his own judgement.
        memory.is_under_orders |= intent.last_order().is_none() || !intent.leaves_him_idle();
        self.message(from, &Saying::WillComply { sent })
    }
}
