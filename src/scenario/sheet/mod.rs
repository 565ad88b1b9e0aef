//! Rosters and position lists, from a spreadsheet or a paste.

mod cell;
mod cell_text;
mod chain;
mod columns;
mod delimited;
mod entry;
mod gaps;
mod grid;
mod hexes;
mod known;
mod muster;
mod names;
mod numbers;
mod positions;
mod record;
mod sides;
mod table;
#[cfg(test)]
mod tests;
mod troops;
mod workbook;

use adjutant_rules::model::{forces::Force, map::Map, side::Side};
pub use cell::written;
pub use cell_text::guarded;
pub use columns::{FIELDS, heading};
pub use muster::roster;
pub use names::Names;
pub use positions::positions;
pub use sides::side_named;

use super::{File, Found, Reading};
use crate::report::wording::Worded;

/// What the game or scenario already has.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    pub sides: &'a [Side],
    pub forces: &'a [Force],
    pub map: Option<&'a Map>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Muster {
    /// The known sides, and then any new ones that the rows name.
    pub sides: Vec<Side>,
    /// One for each row, in order, and one for each formation that the rows only name.
    pub forces: Vec<Force>,
}

/// More than anyone would mend one by one.
const MOST_REMARKS: usize = 500;

/// Faults and warnings by line, where line 0 is the whole file.
#[derive(Default)]
struct Remarks {
    faults: Vec<(usize, String)>,
    warnings: Vec<(usize, String)>,
}

impl Remarks {
    fn fault(&mut self, line: usize, why: impl Worded) {
        self.faults.push((line, why.words()));
    }

    fn warn(&mut self, line: usize, why: impl Worded) {
        self.warnings.push((line, why.words()));
    }

    fn about<T>(self, file: &File, value: T) -> Reading<T> {
        if self.faults.is_empty() {
            Ok(Found { value, warnings: worded(file, self.warnings) })
        } else {
            Err(worded(file, self.faults))
        }
    }
}

fn worded(file: &File, mut remarks: Vec<(usize, String)>) -> Vec<String> {
    remarks.sort_by_key(|(line, _)| *line);
    let more = remarks.len().saturating_sub(MOST_REMARKS);
    let word = |(line, why)| if line == 0 { file.says(why) } else { file.at(line, why) };
    let rest = (more > 0).then(|| file.says(format!("and {more} more")));
    remarks.into_iter().take(MOST_REMARKS).map(word).chain(rest).collect()
}
