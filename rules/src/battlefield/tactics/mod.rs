//! What non-player troops choose to do. Each file is one tactic: it asks the board, and calls on `movement`
//! or `fighting` for the result. `manoeuvres` takes a command through them.
//!
//! | To change | See |
//! |---|---|
//! | Which step is in hand, and when it is over | `review`, `steps` |
//! | How a condition is judged | `conditions` |
//! | Which part of a command gets a task | `parts` |
//! | Where a step leads, and by what road | `course`, by way of `goal`, `extent`, `flanking` and `roads` |
//! | Where each body of a command is posted, and on what ground | `deployment`, `shape`, `ground` |
//! | The phases of an attack | `attack` |
//! | Gaps, flanks and reliefs in a line that stands | `defence` |
//! | What a body sees; line or column, whom to go for, which way to face | `outlook`, `errand` |
//! | How a body moves | `advance`, by way of `line`, `column` and `guns` |
//! | How it closes up or falls back after a fight, and forms on its division again | `closing`, `reforming` |
//! | How near a unit goes to the enemy | `approach` |
//! | Deploying, skirmishers, entrenching and standing to arms | `stance` |
//! | What the dark does | `night` |
//! | What comes before any order | `impulses`, `distress` |
//! | Panic and blunders | `mistakes` |
//! | Who fires on whom, and who charges whom | `targets`, `assault` |
//! | Where officers ride, and what they do in a fight | `officers`, `leaders` |
//! | Moves that nobody ordered | `initiative` |

mod advance;
mod approach;
pub(super) mod assault;
mod attack;
mod bodies;
pub(super) mod closing;
mod column;
mod conditions;
mod course;
pub(super) mod defence;
mod deployment;
mod distress;
pub mod drill;
mod errand;
mod extent;
mod flanking;
mod goal;
mod ground;
mod guns;
mod impulses;
pub mod initiative;
pub(super) mod leaders;
mod line;
pub(super) mod manoeuvres;
mod mistakes;
pub(super) mod night;
pub(super) mod officers;
mod outlook;
mod parts;
mod reforming;
pub(super) mod review;
mod roads;
mod shape;
pub(super) mod stance;
mod steps;
pub(super) mod targets;
