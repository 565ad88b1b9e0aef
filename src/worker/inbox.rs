//! Fetches and reads the mail that players send.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

/// Providers lock an account that keeps failing to log in.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const POLLS_TO_A_LOGIN: u64 = 6;

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    let mut wait = app.settings.imap_poll;
    for poll in 0.. {
        let fetched =
            if poll % POLLS_TO_A_LOGIN == 0 { app.empty_mailbox().await } else { app.poll_mailbox().await };
        wait = match fetched {
            Ok(()) => app.settings.imap_poll,
            Err(why) => {
                tracing::warn!("{}", why.cause());
                if app.is_logged_in_to_mailbox().await {
                    app.settings.imap_poll
                } else {
                    (wait * 2).min(LONGEST_WAIT)
                }
            }
        };
        if tokio::time::timeout(wait, stop.changed()).await.is_ok() {
            return;
        }
    }
}
