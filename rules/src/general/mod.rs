//! A simple automatic general. He has a player's view and a player's couriers, and nothing more.

mod obeying;
mod planning;
mod play;
mod riding;
mod situation;
mod writing;

pub(crate) use situation::General;
