//! The cells that hold something, whatever kind of file they came from.

use std::collections::BTreeMap;

use super::cell;
use crate::game::forces::MOST_FORCES;

/// Leaves room for titles, headings and notes.
const MOST_ROWS: usize = MOST_FORCES + 1000;
const MOST_CELLS: usize = 2_000_000;
/// A workbook can name one long text in every cell.
const MOST_TEXT_BYTES: usize = 50 * 1024 * 1024;

#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub cells: BTreeMap<usize, String>,
    /// With blank cells, in a text file.
    pub width: usize,
}

#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// None in a workbook.
    pub separator: Option<u8>,
    pub sheet: String,
}

/// What one file has taken up so far.
#[derive(Default)]
pub struct Used {
    cells: usize,
    bytes: usize,
}

pub fn too_many_forces() -> String {
    format!("it has more than {MOST_FORCES} rows, and a game holds at most {MOST_FORCES} forces")
}

impl Grid {
    pub fn put(&mut self, line: usize, column: usize, written: &str, used: &mut Used) -> Result<(), String> {
        used.bytes += written.len();
        let text = cell::clean(written);
        used.cells += usize::from(!text.is_empty());
        if used.cells > MOST_CELLS || used.bytes > MOST_TEXT_BYTES {
            return Err("it holds far more than a list of forces can. Save that list by itself.".to_owned());
        }
        if text.is_empty() {
            return Ok(());
        }
        match self.rows.last_mut().filter(|row| row.line == line) {
            Some(row) => drop(row.cells.insert(column, text)),
            None => self.rows.push(Row { line, cells: [(column, text)].into(), width: 0 }),
        }
        if self.rows.len() > MOST_ROWS { Err(too_many_forces()) } else { Ok(()) }
    }
}
