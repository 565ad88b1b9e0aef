//! What can be told from the words alone, with no map and no view.

pub mod clauses;
pub mod context;
mod cursor;
mod measures;
pub mod mentions;
mod segments;
pub mod terms;
pub mod times;
pub mod tokens;
