//! Posts new turns to the club's chat.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

/// Both services ask for no more than about one post a second.
const BETWEEN_POSTS: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(1800);

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    let mut wait = BETWEEN_POSTS;
    while tokio::time::timeout(wait, stop.changed()).await.is_err() {
        wait = match app.games.post_next_announcement().await {
            Ok(_) => BETWEEN_POSTS,
            Err(why) => {
                tracing::warn!("the webhook did not take an announcement: {}", why.cause());
                (wait * 4).min(LONGEST_WAIT)
            }
        };
    }
}
