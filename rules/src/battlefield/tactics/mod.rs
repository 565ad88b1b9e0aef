//! What non-player troops choose to do. Each file is one tactic: it asks the board, and calls on `movement`
//! or `fighting` for the result. `manoeuvres` takes a command through them.
//!
//! | To change | See |
//! |---|---|
//! | Which step is in hand, and when it is over | `steps` |
//! | Where a step leads, and by what road | `course`, `roads` |
//! | Where each body and each regiment stands | `deployment` |
//! | Line or column, whom to go for, when to halt | `advance` |
//! | How near a unit goes to the enemy | `approach` |
//! | Deploying, facing, skirmishers, and having no orders | `stance` |
//! | What comes before any order | `impulses`, `distress` |
//! | Panic and blunders | `mistakes` |
//! | Who fires on whom, and who charges whom | `targets`, `assault` |
//! | Where officers ride, and what they do in a fight | `officers`, `leaders` |
//! | Moves that nobody ordered | `initiative` |

mod advance;
mod approach;
pub(super) mod assault;
mod course;
mod deployment;
mod distress;
pub mod drill;
mod impulses;
pub mod initiative;
pub(super) mod leaders;
pub(super) mod manoeuvres;
mod mistakes;
pub(super) mod officers;
mod roads;
mod stance;
mod steps;
pub(super) mod targets;
