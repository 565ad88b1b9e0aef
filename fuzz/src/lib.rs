//! What must hold of each reader, whatever it is given.

mod files;
mod words;

pub use files::{scenarios, sheets, tiled, tiller};
pub use words::{intents, mail, names, times};
