//! The server's log, on standard error.

use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::{EnvFilter, filter::filter_fn, fmt, prelude::*};

use crate::settings::LogFormat;

pub fn start(format: LogFormat) {
    // The painter warns of every line too short to leave a mark.
    let usual = "warn,adjutant=info,tiny_skia=error";
    let asked = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(usual));
    // At their finer levels the mail and HTTP libraries print what they carry, passwords included.
    let is_safe = filter_fn(|line| *line.level() <= Level::INFO || line.target().starts_with("adjutant"));
    let log = tracing_subscriber::registry().with(asked).with(is_safe);
    // To complain of a log on a full disk would panic.
    let lines = fmt::layer().with_writer(stderr).log_internal_errors(false);
    match format {
        LogFormat::Text => log.with(lines.with_ansi(stderr().is_terminal())).init(),
        LogFormat::Json => log.with(lines.json().flatten_event(true).with_span_list(false)).init(),
    }
    // A panic's own message can quote the text that was being worked on.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(tracing::field::display), "the server panicked");
    }));
}
