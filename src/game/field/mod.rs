//! The ground and the forces on it: who sees what, and on the built-in battlefield, how commands move.

mod aim;
pub mod board;
pub mod bound;
mod charges;
mod command;
pub mod conduct;
mod deployment;
mod fighting;
pub mod general;
mod initiative;
mod leadership;
mod manoeuvre;
mod march;
pub mod mistakes;
mod officers;
pub mod operations;
pub mod plan;
pub mod proposals;
mod roads;
pub mod scenes;
pub mod sight;
mod soundness;
mod stacks;
pub mod tidings;
mod troop;
mod watch;
