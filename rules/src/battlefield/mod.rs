//! The ground and the forces on it: who sees what, and on the built-in battlefield, how commands move.

pub mod board;
pub mod bound;
mod command;
pub mod conduct;
pub mod field_reports;
pub mod fighting;
mod lookout;
pub mod movement;
pub mod proposals;
pub mod scenes;
mod soundness;
pub mod stacks;
pub mod tactics;
