//! Officers and units, and the chain of command that joins them.

mod chain;
mod change;
mod checks;
mod fault;
mod flat;
mod force;
mod officer;
mod position;
mod roster;
pub mod succession;
mod troops;

pub use chain::{Chain, CommandState};
pub use change::Changes;
pub use checks::{MOST_FATIGUE, MOST_FORCES};
pub use fault::{ForceFault, ListedFault, RosterFault};
pub use flat::{Fields, ForceChange};
pub use force::{Force, Level};
pub use officer::{Officer, Personality, Rating};
pub use position::Position;
pub use roster::{MOST_SUPERIORS, Piece, Roster};
pub use troops::{Arm, Formation, Troops};
