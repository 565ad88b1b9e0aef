//! One row, with each cell under the name of its column.

use std::collections::BTreeMap;

use super::columns;

pub struct Record {
    pub line: usize,
    /// None is blank.
    pub cells: BTreeMap<&'static str, String>,
    /// The place of its commander's record, in a chain of command that is laid out in columns.
    pub above: Option<usize>,
    /// It is a formation that such a chain names, with no row of its own.
    pub is_implied: bool,
}

impl Record {
    pub fn new(line: usize, cells: BTreeMap<&'static str, String>) -> Self {
        Self { line, cells, above: None, is_implied: false }
    }

    pub fn is_total(&self) -> bool {
        self.cells.values().any(|text| matches!(&*columns::squeezed(text), "total" | "totals" | "grandtotal"))
    }

    pub fn get(&self, column: &str) -> Option<&str> {
        self.cells.get(column).map(String::as_str)
    }
}
