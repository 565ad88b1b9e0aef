//! An automatic general at the head of his side. He has a player's view and a player's couriers, and nothing more.
//!
//! | To change | See |
//! |---|---|
//! | What he makes of his own forces and the enemy's | `subordinates`, `situation` |
//! | What he gathers from his post | `stock` |
//! | Who is free for a new task, and the order in which tasks are given | `council`, `play` |
//! | Breaking off, help, flanks and guards | `defence` |
//! | Where he attacks, with whom and by which way | `offence`, `marches` |
//! | Scouts, guns, the reserve and the rest of the line | `line` |
//! | The scenario's plans | `opening` |
//! | His dispatches, and his own ride | `writing`, `riding` |

mod council;
mod defence;
mod line;
mod marches;
mod offence;
pub(crate) mod opening;
mod play;
mod riding;
mod saying;
mod situation;
mod stock;
mod subordinates;
mod writing;

pub(crate) use play::Decisions;
pub use saying::{Instruction, Reason, Saying};
pub(crate) use situation::General;
