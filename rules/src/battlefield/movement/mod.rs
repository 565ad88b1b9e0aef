//! Moves that have been decided on, as they come out on the true board. Nothing here chooses where to go.

pub(super) mod attached;
pub(super) mod budget;
pub(super) mod crossings;
pub(super) mod march;
pub(super) mod moves;
mod retreat;
pub mod rider;
pub mod room;
