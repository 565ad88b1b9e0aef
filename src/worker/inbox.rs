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
            if poll % POLLS_TO_A_LOGIN == 0 { app.mailbox.empty().await } else { app.mailbox.poll().await };
        wait = match fetched {
            Ok(()) => app.settings.imap_poll,
            Err(why) => {
                tracing::warn!("{}", why.cause());
                if app.mailbox.is_logged_in().await {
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
