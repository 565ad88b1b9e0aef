//! A second connection to a database, as an administrator's own tools would make.

use std::{path::Path, time::Duration};

use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use tokio::runtime::{Builder, Runtime};

pub struct Database {
    runtime: Runtime,
    connection: Option<SqliteConnection>,
}

impl Database {
    pub fn open(file: &Path) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let options = SqliteConnectOptions::new().filename(file).create_if_missing(true).foreign_keys(false);
        let connection = runtime.block_on(options.busy_timeout(Duration::from_secs(60)).connect()).unwrap();
        Self { runtime, connection: Some(connection) }
    }

    #[track_caller]
    pub fn run(&mut self, statements: &str) {
        let statements = sqlx::raw_sql(AssertSqlSafe(statements.to_owned()));
        self.runtime.block_on(statements.execute(self.connection.as_mut().unwrap())).unwrap();
    }

    /// The first column of each row, which must be text.
    #[track_caller]
    pub fn texts(&mut self, query: &str) -> Vec<String> {
        let query = sqlx::query_scalar(AssertSqlSafe(query.to_owned()));
        self.runtime.block_on(query.fetch_all(self.connection.as_mut().unwrap())).unwrap()
    }

    /// The number of rows in what follows a `FROM`.
    #[track_caller]
    pub fn count(&mut self, rows: &str) -> usize {
        self.texts(&format!("SELECT '' FROM {rows}")).len()
    }

    /// Applies the migrations up to a version, as the release that had no more would.
    pub fn migrate_to(&mut self, version: i64) {
        self.runtime.block_on(sqlx::migrate!().run_to(version, self.connection.as_mut().unwrap())).unwrap();
    }

    #[track_caller]
    pub fn assert_sound(&mut self) {
        assert_eq!(self.texts("PRAGMA integrity_check"), ["ok"]);
        assert_eq!(self.texts("PRAGMA foreign_key_check"), [""; 0]);
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.connection.take().unwrap().close());
    }
}
