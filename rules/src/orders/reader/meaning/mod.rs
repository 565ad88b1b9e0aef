//! What the words mean to their writer, who has only his own view and the map.

mod clause;
mod context;
mod draft;
mod ground;
mod names;
mod reading;
mod sentence;
mod step;

pub use context::Reader;
pub use reading::Proposal;
