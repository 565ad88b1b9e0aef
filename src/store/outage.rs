//! The failures of the database that will pass, and are no fault of the work in hand.

use super::writer::result_code;

const SQLITE_BUSY: u8 = 5;
const SQLITE_READONLY: u8 = 8;
const SQLITE_IOERR: u8 = 10;
const SQLITE_FULL: u8 = 13;
const SQLITE_CANTOPEN: u8 = 14;

pub enum Outage {
    /// By another program.
    Locked,
    Disk,
    /// No reading connection came free.
    Busy,
}

impl Outage {
    pub fn of(why: &sqlx::Error) -> Option<Self> {
        match result_code(why) {
            Some(SQLITE_BUSY) => Some(Self::Locked),
            Some(SQLITE_FULL | SQLITE_IOERR | SQLITE_READONLY | SQLITE_CANTOPEN) => Some(Self::Disk),
            _ => matches!(why, sqlx::Error::PoolTimedOut).then_some(Self::Busy),
        }
    }
}
