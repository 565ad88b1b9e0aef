//! Fetches and reads the mail that players send.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

/// Providers lock an account that keeps failing to log in.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    let mut wait = app.settings.imap_poll;
    loop {
        wait = match app.empty_mailbox().await {
            Ok(()) => app.settings.imap_poll,
            Err(why) => {
                tracing::warn!("{}", why.cause());
                (wait * 2).min(LONGEST_WAIT)
            }
        };
        if tokio::time::timeout(wait, stop.changed()).await.is_ok() {
            return;
        }
    }
}
