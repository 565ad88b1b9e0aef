//! Keeps SQLite's log short, so that no writer has to while the others wait.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

const BETWEEN_FOLDS: Duration = Duration::from_secs(1);

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    while tokio::time::timeout(BETWEEN_FOLDS, stop.changed()).await.is_err() {
        if let Err(why) = app.fold_log().await {
            tracing::warn!("the database's log could not be folded in: {}", why.cause());
        }
    }
}
