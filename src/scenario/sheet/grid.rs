//! The cells that hold something, whatever kind of file they came from.

use std::{collections::BTreeMap, ops::RangeInclusive};

use adjutant_rules::model::forces::MOST_FORCES;

use super::cell_text;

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

impl Used {
    fn count(&mut self, written: &str, is_kept: bool) -> Result<(), String> {
        self.bytes += written.len();
        self.cells += usize::from(is_kept);
        if self.cells > MOST_CELLS || self.bytes > MOST_TEXT_BYTES {
            return Err("it holds far more than a list of forces can. Save that list by itself.".to_owned());
        }
        Ok(())
    }
}

impl Grid {
    /// Gives a cell that is merged over several lines to each of them that holds anything else.
    pub fn merge(
        &mut self,
        lines: RangeInclusive<usize>,
        column: usize,
        used: &mut Used,
    ) -> Result<(), String> {
        let first = self.rows.partition_point(|row| row.line < *lines.start());
        let mut rows = self.rows[first..].iter_mut().take_while(|row| lines.contains(&row.line));
        let Some(text) = rows.next().and_then(|row| row.cells.get(&column).cloned()) else { return Ok(()) };
        for row in rows {
            used.count(&text, true)?;
            row.cells.insert(column, text.clone());
        }
        Ok(())
    }

    pub fn put(&mut self, line: usize, column: usize, written: &str, used: &mut Used) -> Result<(), String> {
        let text = cell_text::clean(written);
        used.count(written, !text.is_empty())?;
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
