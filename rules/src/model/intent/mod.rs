//! What an order means, as steps that the server can carry out.

mod aim;
mod checked;
mod fault;
mod flat;
mod step;

pub use aim::{Aim, Front, Goal, Point, Way};
pub use checked::Intent;
pub use fault::{IntentFault, MOST_STEPS, MOST_YARDS, StepFault};
pub use flat::{FlatIntent, FlatStep};
pub use step::{Step, Task, Trigger, Verb};
