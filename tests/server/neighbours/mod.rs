//! No game holds up another. The times are in the benchmark; these show that the causes are gone.

mod connections;
mod long_games;
mod pictures;
mod write_lock;
