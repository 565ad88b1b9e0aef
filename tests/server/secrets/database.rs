//! A running server's own database, for what no user can see or do.

use std::cell::RefCell;

use sqlx::{
    AssertSqlSafe, Connection, SqliteConnection, query_scalar, raw_sql, sqlite::SqliteConnectOptions,
};
use tokio::runtime::{Builder, Runtime};

use crate::harness::*;

pub struct Database {
    connection: RefCell<SqliteConnection>,
    runtime: Runtime,
}

impl Database {
    pub fn of(server: &Server) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let options = SqliteConnectOptions::new().filename(server.data().join("adjutant.db"));
        Self {
            connection: runtime.block_on(SqliteConnection::connect_with(&options)).unwrap().into(),
            runtime,
        }
    }

    #[track_caller]
    pub fn run(&self, sql: &str) {
        self.runtime
            .block_on(raw_sql(AssertSqlSafe(sql)).execute(&mut *self.connection.borrow_mut()))
            .unwrap();
    }

    /// The first column, which must be text.
    #[track_caller]
    pub fn column(&self, sql: &str) -> Vec<String> {
        let query = query_scalar(AssertSqlSafe(sql));
        self.runtime.block_on(query.fetch_all(&mut *self.connection.borrow_mut())).unwrap()
    }

    #[track_caller]
    pub fn newest(&self, table: &str) -> String {
        self.column(&format!("SELECT id FROM {table} ORDER BY rowid DESC LIMIT 1")).remove(0)
    }

    pub fn count(&self, rows: &str) -> usize {
        self.column(&format!("SELECT '' FROM {rows}")).len()
    }

    /// Changes whenever another connection commits a change.
    pub fn version(&self) -> Vec<String> {
        self.column("SELECT format('%d', data_version) FROM pragma_data_version")
    }

    pub fn await_the_mail(&self) {
        wait_for("the outbox to empty", || (self.count("outbox WHERE state = 'queued'") == 0).then_some(()));
    }
}
