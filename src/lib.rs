//! Adjutant: a moderator's server for play-by-email courier games. See docs/architecture.md.
//!
//! This library is internal, and offers no API. It is public only as far as the program and its fuzzers need.

mod address;
mod app;
mod cli;
mod format;
mod jobs;
mod mail;
mod report;
mod scenario;
mod schedule;
mod secret;
mod settings;
mod store;
mod web;
mod worker;

pub use cli::run;

/// The readers that `fuzz/` feeds.
#[doc(hidden)]
pub mod readers {
    pub use crate::{
        address::parse as parse_address,
        mail::reading::{Inbound, orders::Request, times::TimeOfDay},
        report::wording::{clerk::English, steps::in_words as steps_in_words},
        scenario::{
            Checked, Choices, File, Known, Reading, Scenario, bundled, changes, from_bytes, gather,
            sheet::Names,
        },
    };
}
