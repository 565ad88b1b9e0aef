//! A second connection to a database, for what no user can see or do.

use std::{cell::RefCell, path::Path, time::Duration};

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, SqliteConnection, query_scalar, raw_sql,
    sqlite::SqliteConnectOptions,
};
use tokio::runtime::{Builder, Runtime};

use super::{Server, wait_for};

pub struct Database {
    runtime: Runtime,
    connection: RefCell<Option<SqliteConnection>>,
}

impl Database {
    pub fn open(file: &Path) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let options = SqliteConnectOptions::new().filename(file).create_if_missing(true).foreign_keys(false);
        let connection = runtime.block_on(options.busy_timeout(Duration::from_secs(60)).connect()).unwrap();
        Self { runtime, connection: Some(connection).into() }
    }

    pub fn of(server: &Server) -> Self {
        Self::open(&server.data().join("adjutant.db"))
    }

    fn with<T>(&self, work: impl AsyncFnOnce(&mut SqliteConnection) -> T) -> T {
        self.runtime.block_on(work(self.connection.borrow_mut().as_mut().unwrap()))
    }

    #[track_caller]
    pub fn run(&self, sql: &str) {
        self.with(async |db| raw_sql(AssertSqlSafe(sql)).execute(db).await).unwrap();
    }

    /// The first column, which must be text.
    #[track_caller]
    pub fn column(&self, sql: &str) -> Vec<String> {
        self.with(async |db| query_scalar(AssertSqlSafe(sql)).fetch_all(db).await).unwrap()
    }

    #[track_caller]
    pub fn newest(&self, table: &str) -> String {
        self.column(&format!("SELECT id FROM {table} ORDER BY rowid DESC LIMIT 1")).remove(0)
    }

    /// The number of rows in what follows a `FROM`.
    #[track_caller]
    pub fn count(&self, rows: &str) -> usize {
        self.column(&format!("SELECT '' FROM {rows}")).len()
    }

    /// Changes whenever another connection commits a change. It waits for deleted games to be swept away.
    pub fn version(&self) -> Vec<String> {
        wait_for("the sweeper", || (self.count("games WHERE deleted") == 0).then_some(()));
        self.column("SELECT format('%d', data_version) FROM pragma_data_version")
    }

    pub fn await_the_mail(&self) {
        wait_for("the outbox to empty", || (self.count("outbox WHERE state = 'queued'") == 0).then_some(()));
    }

    /// Applies the migrations up to a version, as the release that had no more would.
    pub fn migrate_to(&self, version: i64) {
        self.with(async |db| sqlx::migrate!().run_to(version, db).await).unwrap();
    }

    #[track_caller]
    pub fn assert_sound(&self) {
        assert_eq!(self.column("PRAGMA integrity_check"), ["ok"]);
        assert_eq!(self.column("PRAGMA foreign_key_check"), [""; 0]);
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.connection.take().unwrap().close());
    }
}
