//! Prose into steps. What is clear is taken, unknown words pass, and the writer is shown what made no step.
//! A word that limits or reverses a step never passes.
//!
//! `lexicon` is the words, as data. `syntax` finds terms and clauses, and knows no map. `meaning` makes steps of
//! them, by the writer's view alone.

mod doubt;
mod lexicon;
mod meaning;
mod questions;
mod syntax;

pub use doubt::{Choice, Doubt, Reason};
pub use meaning::{Proposal, Reader, adds_to_the_last};
pub use questions::{Asked, Topic};
pub use syntax::times::needs_no_date;
