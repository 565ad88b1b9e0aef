//! The ground and the forces on it: who sees what, and on the built-in battlefield, how commands move.

mod aim;
pub mod board;
mod body;
pub mod bound;
mod charges;
mod command;
pub mod conduct;
mod deployment;
mod distress;
pub mod fighting;
mod initiative;
mod leadership;
mod manoeuvre;
mod march;
pub mod mistakes;
mod officers;
pub mod proposals;
mod roads;
pub mod scenes;
mod soundness;
pub mod stacks;
pub mod tidings;
mod troop;
mod watch;
