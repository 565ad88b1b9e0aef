//! What a release stored, its upgrades, and the seals that vouch for it.

pub mod audit;
mod json;
pub mod record;
pub mod redaction;
pub mod seal;
pub mod upgrades;
mod verbatim;
mod version;

pub use verbatim::Verbatim;
pub use version::{Format, Marked, Versioned};
