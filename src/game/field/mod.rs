//! What the ground means for the forces that stand on it.

pub mod proposals;
pub mod sight;
