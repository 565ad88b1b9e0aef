//! Officers and units, and the chain of command that joins them.

mod chain;
mod change;
mod flat;
mod force;
mod officer;
mod position;
mod roster;
pub mod succession;
mod troops;

pub use chain::{Chain, CommandState};
pub use change::Changes;
pub use flat::{Fields, ForceChange};
pub use force::{Force, Level};
pub use officer::{Officer, Personality, Rating};
pub use position::Position;
pub use roster::{MOST_FATIGUE, MOST_FORCES, Piece, Roster};
pub use troops::{Arm, Formation, Troops};
