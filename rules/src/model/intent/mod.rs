//! What an order means, as steps that the server can carry out.

mod aim;
mod checked;
mod condition;
mod fault;
mod flat;
mod how;
mod parse;
mod step;
mod who;

pub use aim::{Aim, Beside, Flank, Front, Goal, Hand, Point, Shape, Way, Wing};
pub use checked::Intent;
pub use condition::{Condition, Deed, Trigger};
pub use fault::{IntentFault, MOST_MINUTES, MOST_STEPS, MOST_YARDS, StepFault};
pub use flat::{FlatIntent, FlatStep, LastOrder};
pub use how::{Care, How};
pub use step::{Step, Task, Verb};
pub use who::Who;
