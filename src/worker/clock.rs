//! Notices that the server's clock has been put back.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

const BETWEEN_LOOKS: Duration = Duration::from_secs(5);

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    loop {
        if let Err(why) = app.pacing.tell_of_clock_put_back().await {
            tracing::error!("the clock cannot be checked: {}", why.cause());
        }
        if tokio::time::timeout(BETWEEN_LOOKS, stop.changed()).await.is_ok() {
            return;
        }
    }
}
