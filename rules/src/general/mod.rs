//! A simple automatic general. He has a player's view and a player's couriers, and nothing more.

mod obeying;
mod planning;
mod play;
mod riding;
mod saying;
mod situation;
mod writing;

pub use saying::Saying;
pub(crate) use situation::General;
