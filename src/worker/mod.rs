//! Work that goes on by itself. Each worker has a step that a test can take with a given clock.

mod announcer;
mod backups;
mod clock;
mod deadlines;
mod inbox;
mod log_folder;
mod outbox;
mod sweeper;

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::{app::App, jobs};

const BETWEEN_STEPS: Duration = Duration::from_millis(500);
const AFTER_A_PANIC: Duration = Duration::from_secs(5);

/// Runs them all. Once the sender of `stop` is dropped, each finishes the work in hand.
pub async fn run(app: Arc<App>, stop: watch::Receiver<()>) {
    tokio::join!(
        keep_running(&stop, |stop| deadlines::run(app.clone(), stop)),
        keep_running(&stop, |stop| inbox::run(app.clone(), stop)),
        keep_running(&stop, |stop| outbox::run(app.clone(), stop)),
        keep_running(&stop, |stop| announcer::run(app.clone(), stop)),
        keep_running(&stop, |stop| clock::run(app.clone(), stop)),
        keep_running(&stop, |stop| log_folder::run(app.clone(), stop)),
        keep_running(&stop, |stop| backups::run(app.clone(), stop)),
        keep_running(&stop, |stop| sweeper::run(app.clone(), stop)),
    );
}

/// Without this, a server whose worker had panicked would look well, and never run another turn.
async fn keep_running<Work>(stop: &watch::Receiver<()>, worker: impl Fn(watch::Receiver<()>) -> Work)
where
    Work: Future<Output = ()> + Send + 'static,
{
    while jobs::see_through(worker(stop.clone())).await.is_none() {
        tracing::error!("a worker has panicked, as the log shows above, and is started again");
        if tokio::time::timeout(AFTER_A_PANIC, stop.clone().changed()).await.is_ok() {
            return;
        }
    }
}
