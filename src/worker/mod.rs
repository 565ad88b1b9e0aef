//! Work that goes on by itself. Each worker has a step that a test can take with a given clock.

pub mod announcer;
pub mod deadlines;
pub mod inbox;
pub mod outbox;

use std::time::Duration;

const BETWEEN_STEPS: Duration = Duration::from_millis(500);
