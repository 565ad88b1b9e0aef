pub mod march;
pub mod moves;
