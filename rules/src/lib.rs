//! The rules of Adjutant. Nothing here reads a file, a database or the wall clock.
//!
//! **This crate is internal.** It offers no API, and any release may change any of it.

#![forbid(unsafe_code)]

pub mod battlefield;
pub mod combat;
pub mod general;
pub mod log;
pub mod model;
pub mod orders;
mod post;
pub mod reports;
pub mod simulation;
pub mod state;
pub mod turn;
