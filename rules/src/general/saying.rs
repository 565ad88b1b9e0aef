//! What he has to say, for the clerk to put into words.

use crate::model::{clock::GameTime, intent::Step};

#[derive(Debug)]
pub enum Saying {
    /// It points by the map alone, and names no force, enemy or time.
    Order(Box<Step>),
    WillComply {
        sent: GameTime,
    },
    CannotMakeOut {
        sent: GameTime,
    },
    /// He has had no orders, and will act by himself.
    WaitsNoLonger,
}
