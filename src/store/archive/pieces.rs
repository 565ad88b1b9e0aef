//! Cutting an archive's table into pieces, each of which holds the server's database only briefly.

use std::{ops::RangeInclusive, time::Duration};

use sqlx::{AssertSqlSafe, query_as, query_scalar};

use super::tables::{Table, quoted};
use crate::store::{Db, Result, connections};

/// What is left to copy of a table in `source`.
pub struct Pieces {
    table: String,
    /// The condition on a piece that goes before the rest.
    first: Option<String>,
    rowids: Option<RangeInclusive<i64>>,
}

impl Pieces {
    pub async fn of(db: &mut Db, table: &Table) -> Result<Self> {
        let mut pieces = Self { table: quoted(&table.name), first: None, rowids: None };
        if !table.has_rowid {
            return Ok(Self { first: Some("TRUE".to_owned()), ..pieces });
        }
        let ends = format!(
            "SELECT (SELECT min(rowid) FROM source.{0}), (SELECT max(rowid) FROM source.{0})",
            pieces.table
        );
        let (first, mut last): (Option<i64>, Option<i64>) =
            query_as(AssertSqlSafe(ends)).fetch_one(db).await?;
        if table.number.is_some() {
            // With the last row in, the server numbers its own rows after all of these.
            pieces.first = last.map(|last| format!("rowid = {last}"));
            last = last.and_then(|last| last.checked_sub(1));
        }
        pieces.rowids = first.zip(last).map(|(first, last)| first..=last).filter(|rowids| !rowids.is_empty());
        Ok(pieces)
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none() && self.rowids.is_none()
    }

    /// The condition on the next piece, of at most so many rows.
    pub async fn next(&mut self, db: &mut Db, rows: u32) -> Result<String> {
        if let Some(first) = self.first.take() {
            return Ok(first);
        }
        let (start, last) = self.rowids.take().map_or((1, 0), RangeInclusive::into_inner);
        let after = format!(
            "SELECT rowid FROM source.{} WHERE rowid BETWEEN ? AND ? ORDER BY rowid LIMIT 1 OFFSET ?",
            self.table
        );
        let after: Option<i64> =
            query_scalar(AssertSqlSafe(after)).bind(start).bind(last).bind(rows).fetch_optional(db).await?;
        self.rowids = after.map(|after| after..=last);
        Ok(format!("rowid BETWEEN {start} AND {}", after.map_or(last, |after| after - 1)))
    }
}

const FOR_A_PIECE: Duration = Duration::from_millis(60);
/// SQLite has a waiting writer look again only ten times a second, and he must not miss the gap.
const REST: Duration = Duration::from_millis(110);

/// Fits the pieces to the size of the rows, and leaves the server time to write between them.
#[derive(Default)]
pub struct Pace {
    rows: u32,
    unrested: Duration,
}

impl Pace {
    pub fn begin_table(&mut self) {
        self.rows = 1;
    }

    pub fn rows(&self) -> u32 {
        self.rows
    }

    pub async fn rest_after(&mut self, db: &mut Db, piece: Duration) -> Result<()> {
        self.rows = if piece < FOR_A_PIECE { self.rows.saturating_mul(2) } else { self.rows.div_ceil(2) };
        self.unrested += piece;
        if self.unrested >= FOR_A_PIECE {
            self.unrested = Duration::ZERO;
            // A log that grew long would be folded in by the server's writer, while others wait for him.
            connections::fold_log(db).await?;
            tokio::time::sleep(REST).await;
        }
        Ok(())
    }
}
