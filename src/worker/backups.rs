//! Makes the daily backup.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::app::App;

const BETWEEN_LOOKS: Duration = Duration::from_secs(60);
/// Each try on a disk that is nearly full fills it for a moment.
const AFTER_A_FAILURE: Duration = Duration::from_secs(3600);

pub async fn run(app: Arc<App>, mut stop: watch::Receiver<()>) {
    loop {
        let made = tokio::select! {
            made = app.backups.make_daily() => made,
            // The next start makes it.
            _ = stop.changed() => return,
        };
        if let Err(why) = &made {
            tracing::error!("the daily backup has failed, and is tried again in an hour: {why:#}");
        }
        let wait = if made.is_ok() { BETWEEN_LOOKS } else { AFTER_A_FAILURE };
        if tokio::time::timeout(wait, stop.changed()).await.is_ok() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use chrono::TimeDelta;
    use serde_json::json;

    use crate::app::{Caller, testing::Bench};

    async fn after_days(bench: &Bench, days: u32) -> Vec<String> {
        for _ in 0..days {
            for _ in 0..2 {
                bench.app.backups.make_daily().await.unwrap();
            }
            bench.set_clock(bench.app.now() + TimeDelta::days(1));
        }
        let files = fs::read_dir(&bench.app.settings.backup_dir).into_iter().flatten();
        let mut names: Vec<String> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[tokio::test]
    async fn one_backup_is_made_a_day_and_only_the_oldest_daily_ones_are_removed() {
        let bench = Bench::new("backups_kept = 2", json!({})).await;
        assert_eq!(after_days(&bench, 1).await, ["daily-2027-01-04.db"]);
        for name in ["before-upgrade-2020-01-01-000000.db", "daily-mine.db"] {
            fs::write(bench.app.settings.backup_dir.join(name), "").unwrap();
        }
        assert_eq!(
            after_days(&bench, 3).await,
            [
                "before-upgrade-2020-01-01-000000.db",
                "daily-2027-01-06.db",
                "daily-2027-01-07.db",
                "daily-mine.db"
            ]
        );
    }

    #[tokio::test]
    async fn none_is_made_if_none_is_to_be_kept() {
        assert_eq!(after_days(&Bench::new("backups_kept = 0", json!({})).await, 1).await, [""; 0]);
    }

    #[tokio::test]
    async fn a_failure_is_shown_to_the_administrator_until_a_backup_succeeds() {
        let bench = Bench::new("", json!({})).await;
        let (app, in_the_way) = (&bench.app, &bench.app.settings.backup_dir);
        fs::write(in_the_way, "").unwrap();
        app.backups.make_daily().await.unwrap_err();
        assert!(app.backups.trouble(&bench.moderator).unwrap().contains("cannot make the folder"));
        assert_eq!(app.backups.trouble(&Caller::default()), None);
        fs::remove_file(in_the_way).unwrap();
        assert_eq!(after_days(&bench, 1).await, ["daily-2027-01-04.db"]);
        assert_eq!(app.backups.trouble(&bench.moderator), None);
    }
}
