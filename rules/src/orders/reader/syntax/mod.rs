//! What can be told from the words alone, with no map and no view.

pub mod cursor;
mod measures;
pub mod scope;
pub mod times;
pub mod tokens;
