//! Heavy work is done outside the write lock, which every game shares.

use std::panic::{AssertUnwindSafe, Location};

use futures_util::FutureExt;

use super::{Error, Result};
use crate::jobs;

/// Does rules work, searching, reading or drawing, in the game's own lane. Under the write lock it
/// is a fault: the log says where, and every test of the server fails on that line.
#[track_caller]
pub fn compute<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = Result<T>> {
    if jobs::is_writing() {
        tracing::warn!("heavy work holds the write lock, at {}", Location::caller());
    }
    guarded(jobs::start_beside(async { Ok(work()) }))
}

/// Makes a panic into an error, so that work on one game cannot end a loop that serves them all.
pub async fn guarded<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let panicked = |_| Err(Error::Internal(anyhow::anyhow!("it panicked, as the log shows above")));
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(panicked)
}
