//! The rules. Nothing here reads a file, a database or the wall clock.

pub mod clock;
pub mod combat;
pub mod dice;
pub mod dispatch;
pub mod field;
pub mod forces;
pub mod ids;
pub mod intent;
pub mod knowledge;
pub mod map;
pub mod placing;
pub mod redaction;
pub mod rules;
pub mod ruling;
pub mod simulation;
pub mod stakes;
pub mod text;
pub mod turn;
pub mod values;
pub mod world;
