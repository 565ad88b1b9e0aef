//! What a game is made of: the clock, the map, forces, figures and dice.

pub mod clock;
pub mod dice;
pub mod figures;
pub mod forces;
pub mod ids;
pub mod map;
pub mod placing;
pub mod stakes;
pub mod text;
pub mod values;
