//! `adjutant serve`

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use tokio::{net::TcpListener, sync::watch};

use super::{print, signals};
use crate::{
    app::{self, App},
    settings::Settings,
    web, worker,
};

/// How long a stop waits for the work in hand. A mail that is cut short is sent again at the next start.
const TO_FINISH: Duration = Duration::from_secs(8);

pub async fn run(settings: Settings, demo: bool) -> anyhow::Result<()> {
    super::logs::start(settings.log_format);

    let told_to_stop = signals::told_to_stop()?;
    let _only_server = app::claim_data_folder(&settings)?;
    let listener = TcpListener::bind(settings.listen).await.with_context(|| {
        format!("cannot listen on {}; set ADJUTANT_LISTEN to another port", settings.listen)
    })?;
    let app = Arc::new(App::open(settings.bound_to(listener.local_addr()?)).await?);
    app.outbox.resume().await?;
    print(&greeting(&app, demo).await?)?;

    let (running, stop) = watch::channel(());
    let serving = tokio::spawn(web::serve(app.clone(), listener, stop.clone()));
    let working = tokio::spawn(worker::run(app.clone(), stop));
    told_to_stop.await;
    drop(running);
    let finished = async {
        let _ = tokio::join!(serving, working);
        app.shut_down().await;
    };
    let _ = tokio::time::timeout(TO_FINISH, finished).await;
    Ok(())
}

async fn greeting(app: &App, demo: bool) -> anyhow::Result<String> {
    let mut lines = vec![format!("Adjutant is running at {}", app.settings.base_url)];
    if app.settings.relay.is_none() {
        lines.push(format!(
            "No SMTP server is set, so mail goes to files in {}",
            app.settings.mail_dir().display()
        ));
    }
    if let Some(link) = app.accounts.first_administrator_link().await? {
        lines.push(format!("\nOpen this link to become the first administrator:\n  {link}"));
    }
    if demo {
        lines.push("\nThe demo game. One browser can hold all of these at once:".to_owned());
        lines.extend(app.demo().await?.into_iter().map(|(who, link)| format!("  {who:<32} {link}")));
    }
    Ok(lines.join("\n"))
}
