pub mod charge;
pub mod fire;
pub mod leaders;
