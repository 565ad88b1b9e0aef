//! What must hold of each reader, whatever it is given. The program has no library, so its modules are taken in by path.

#![allow(dead_code, unused_imports, reason = "the program uses what the readers do not")]

#[path = "../../src/address.rs"]
mod address;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/mail"]
mod mail {
    pub mod reading;
}
#[path = "../../src/scenario/mod.rs"]
mod scenario;
#[path = "../../src/schedule/mod.rs"]
mod schedule;

/// The mail reader needs only this line of the reports.
mod report {
    pub mod mails {
        pub const TOP_LINE: &str = "Adjutant: write above this line";
    }
}

mod files;
mod words;

pub use files::{scenarios, sheets, tiled, tiller};
pub use words::{intents, mail, names, times};
