//! An app on a temporary folder, with a clock that a test sets.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    app::{
        App,
        base::{Caller, clock::Clock},
    },
    report::Heading,
    settings::Settings,
    store::{Time, outbox::Posted},
};

pub struct Bench {
    pub app: Arc<App>,
    pub moderator: Caller,
    pub game: String,
    time: Arc<Mutex<Time>>,
    _folder: TempDir,
}

pub fn at(time: &str) -> Time {
    format!("{time}:00Z").parse().unwrap()
}

impl Bench {
    /// A game of two players, made on Monday 4 January 2027 at noon.
    pub async fn new(settings: &str, schedule: Value) -> Self {
        let folder = TempDir::new().unwrap();
        let (data_dir, backup_dir) = (folder.path().to_owned(), folder.path().join("backups"));
        let settings = Settings { data_dir, backup_dir, ..Settings::with(settings).unwrap() };
        let time = Arc::new(Mutex::new(at("2027-01-04T12:00")));
        let clock = time.clone();
        let app = App::with_clock(settings, Clock::new(move || *clock.lock().unwrap())).await.unwrap();
        let moderator = app
            .accounts
            .caller_by_token(&app.accounts.console_token("moderator@example.test", true, 1).await.unwrap())
            .await
            .unwrap();
        let game = Self::add_game(&app, &moderator, schedule).await;
        Self { app: app.into(), moderator, game, time, _folder: folder }
    }

    pub async fn add_game(app: &App, moderator: &Caller, schedule: Value) -> String {
        let force = |id: &str| json!({"id": id, "name": id, "side": "union", "level": "corps", "hex": [1, 1], "player": format!("{id}@example.test")});
        let scenario = json!({
            "name": "Test", "start": "1862-12-31T06:00", "sides": [{"id": "union", "name": "Union"}],
            "map": {"width": 9, "height": 9}, "forces": [force("left"), force("right")], "schedule": schedule,
        });
        app.games.create(moderator, serde_json::from_value(scenario).unwrap(), None).await.unwrap()
    }

    /// The game's turn cannot be published until this is dropped.
    pub async fn keep_busy(&self) -> impl Sized {
        self.app.shared.change(&self.game).await
    }

    pub fn set_clock(&self, time: Time) {
        *self.time.lock().unwrap() = time;
    }

    pub async fn heading(&self) -> Heading {
        self.app.games.get(&self.moderator, &self.game).await.unwrap().heading
    }

    /// Oldest first.
    pub async fn mail_to(&self, name: &str) -> Vec<Posted> {
        let all = self.app.outbox.recent(&self.moderator, None).await.unwrap();
        all.into_iter().rev().filter(|posted| posted.mail.to == format!("{name}@example.test")).collect()
    }
}
