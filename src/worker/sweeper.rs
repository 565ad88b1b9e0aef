//! Clears away the rows of deleted games, and what an unfinished rewind or import has left.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const AFTER_A_FAILURE: Duration = Duration::from_secs(60);

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    loop {
        let cleared = tokio::select! {
            cleared = async { app.turns.finish_rewinds().await.and(app.games.clear_deleted().await) } => cleared,
            _ = stop.changed() => return,
        };
        if let Err(why) = &cleared {
            tracing::error!(
                "a deleted or rewound game is not yet cleared away, and will be tried again: {}",
                why.cause()
            );
        }
        let wait = if cleared.is_ok() { BETWEEN_LOOKS } else { AFTER_A_FAILURE };
        if tokio::time::timeout(wait, stop.changed()).await.is_ok() {
            return;
        }
    }
}
