//! Sends the mail that waits in the outbox.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

/// So that a run of commits costs one look at the outbox, and not one each.
const AFTER_A_COMMIT: Duration = Duration::from_millis(20);
const AFTER_A_FAILURE: Duration = Duration::from_secs(5);

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    while stop.has_changed().is_ok() {
        match app.outbox.send_next().await {
            Ok(true) => continue,
            Ok(false) => tokio::select! {
                () = app.outbox.next_commit() => tokio::time::sleep(AFTER_A_COMMIT).await,
                () = tokio::time::sleep(super::BETWEEN_STEPS) => {}
                _ = stop.changed() => {}
            },
            Err(why) => {
                tracing::error!("the outbox cannot be worked: {}", why.cause());
                let _ = tokio::time::timeout(AFTER_A_FAILURE, stop.changed()).await;
            }
        }
    }
}

#[cfg(test)]
mod tests;
