//! Reading orders, checking them, and working out where their steps lead.

pub mod check;
pub mod enemy;
pub(crate) mod places;
pub mod reader;
