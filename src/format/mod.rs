//! What a release stored, and the seals that vouch for it.

pub mod audit;
pub mod record;
pub mod redaction;
