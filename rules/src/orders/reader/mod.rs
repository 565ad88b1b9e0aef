//! Prose into steps. A clause is taken only if every word of it is understood, and all else is admitted.

mod doubt;
mod lexicon;
mod meaning;
mod syntax;

pub use doubt::{Doubt, Passage, Reason};
pub use meaning::{Proposal, Reader};
pub use syntax::times::needs_no_date;
