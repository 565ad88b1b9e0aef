//! The built-in battlefield. `bound` plays a turn on it: `tactics` decides what troops do, and `movement`
//! and `fighting` apply that. `board`, `command` and `conduct` answer the questions that they all ask.

pub(crate) mod board;
pub(crate) mod bound;
mod command;
pub mod conduct;
mod fatigue;
mod fighting;
mod lookout;
pub(crate) mod movement;
pub mod proposals;
pub mod ranks;
pub mod soundness;
pub(crate) mod tactics;
