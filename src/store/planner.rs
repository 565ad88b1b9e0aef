//! SQLite's query planner stability guarantee, without which it compiles most queries anew whenever they are given values.
//!
//! It has no pragma, and a flag for the C compiler would be lost by `cargo install --git`.

use std::ffi::c_int;

use libsqlite3_sys::{SQLITE_DBCONFIG_ENABLE_QPSG, SQLITE_OK, sqlite3_db_config};

use super::{Db, Result};

#[expect(unsafe_code, reason = "sqlx has no call for this setting")]
pub async fn keep_plans(db: &mut Db) -> Result<()> {
    let (mut locked, mut is_on): (_, c_int) = (db.lock_handle().await?, 0);
    let handle = locked.as_raw_handle().as_ptr();
    // SAFETY: the handle is open and locked, and this option takes an int and a pointer to one.
    let code = unsafe { sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_QPSG, 1 as c_int, &raw mut is_on) };
    if (code, is_on) != (SQLITE_OK, 1) {
        return Err(sqlx::Error::Configuration("SQLite has refused to keep its query plans".into()));
    }
    Ok(())
}
