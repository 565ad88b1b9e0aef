//! Leaders, morale, fire, melee, rallying and the Grand Gesture. Nothing here knows the ground, so the
//! same rules fight on the built-in battlefield and serve a moderator at his table.

pub mod aid;
pub mod fire;
pub mod gesture;
pub mod leaders;
pub mod melee;
pub mod morale;
mod rally;
pub mod scene;
#[cfg(test)]
pub mod tests;
pub mod umpire;
