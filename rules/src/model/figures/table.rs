//! A table that is read with dice: two of six sides, unless it names other totals.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::model::unreadable::Unreadable;

/// The totals that one row covers, written `7` or `6-11`.
#[derive(Clone, Copy, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Band {
    low: u8,
    high: u8,
}

impl Band {
    pub fn totals(self) -> std::ops::RangeInclusive<u8> {
        self.low..=self.high
    }

    fn contains(self, total: u8) -> bool {
        (self.low..=self.high).contains(&total)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            write!(f, "{}", self.low)
        } else {
            write!(f, "{}-{}", self.low, self.high)
        }
    }
}

impl FromStr for Band {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
        match (low.trim().parse(), high.trim().parse()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self { low, high }),
            _ => Err(Unreadable::Band(text.to_owned())),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row<R> {
    pub rolls: Band,
    pub result: R,
}

/// Has exactly one row for each total from `LOW` to `HIGH`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Row<R>>")]
pub struct Table<R, const LOW: u8 = 2, const HIGH: u8 = 12>(Vec<Row<R>>);

/// Serde prints these from inside its own faults, so they have their words here.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TableFault {
    #[error("the line \"{line}\" does not start with a roll or range from {low} to {high}, such as 7 or 3-5")]
    NoRolls { line: String, low: u8, high: u8 },
    #[error("\"{rolls}\" is not a roll or a range of rolls from {low} to {high}")]
    OutOfRange { rolls: Band, low: u8, high: u8 },
    #[error("the table has {}", uneven(.gaps, .overlaps))]
    Uneven { gaps: Vec<Band>, overlaps: Vec<Band> },
}

fn uneven(gaps: &[Band], overlaps: &[Band]) -> String {
    let faults = [("no row", gaps), ("more than one row", overlaps)];
    let each = faults.iter().filter(|(_, bands)| !bands.is_empty()).map(|(what, bands)| {
        let bands: Vec<String> = bands.iter().map(Band::to_string).collect();
        format!("{what} for a roll of {}", bands.join(", "))
    });
    each.collect::<Vec<_>>().join(", and ")
}

impl<R, const LOW: u8, const HIGH: u8> TryFrom<Vec<Row<R>>> for Table<R, LOW, HIGH> {
    type Error = TableFault;

    fn try_from(rows: Vec<Row<R>>) -> Result<Self, TableFault> {
        if let Some(row) = rows.iter().find(|row| row.rolls.low < LOW || row.rolls.high > HIGH) {
            return Err(TableFault::OutOfRange { rolls: row.rolls, low: LOW, high: HIGH });
        }
        let covered = |total: u8| rows.iter().filter(|row| row.rolls.contains(total)).count();
        let bands = |is_wrong: fn(usize) -> bool| -> Vec<Band> {
            let totals: Vec<u8> = (LOW..=HIGH).filter(|&total| is_wrong(covered(total))).collect();
            // A d100 has too many rolls to name one by one.
            let runs = totals.chunk_by(|&one, &next| HIGH > 12 && one + 1 == next);
            runs.map(|run| Band { low: run[0], high: run[run.len() - 1] }).collect()
        };
        let (gaps, overlaps) = (bands(|rows| rows == 0), bands(|rows| rows > 1));
        if gaps.is_empty() && overlaps.is_empty() {
            Ok(Self(rows))
        } else {
            Err(TableFault::Uneven { gaps, overlaps })
        }
    }
}

impl<R, const LOW: u8, const HIGH: u8> Table<R, LOW, HIGH> {
    pub fn rows(&self) -> &[Row<R>] {
        &self.0
    }

    pub fn read(&self, total: u8) -> &R {
        let row = self.0.iter().find(|row| row.rolls.contains(total.clamp(LOW, HIGH)));
        &row.expect("a table is checked for gaps when it is made").result
    }
}

impl Table<String> {
    /// What a second table has against the rolls of the row with these words. The moderator's own words have none.
    pub fn effect<E: Copy>(&self, words: &str, effects: &Table<E>) -> Option<E> {
        self.0.iter().find(|row| row.result == words).map(|row| *effects.read(row.rolls.low))
    }
}

impl<R: fmt::Display, const LOW: u8, const HIGH: u8> Table<R, LOW, HIGH> {
    /// One row to a line, as a moderator types them: "3-5: He takes the wrong road."
    pub fn as_lines(&self) -> String {
        self.0.iter().map(|row| format!("{}: {}\n", row.rolls, row.result)).collect()
    }
}

impl<const LOW: u8, const HIGH: u8> FromStr for Table<String, LOW, HIGH> {
    type Err = TableFault;

    fn from_str(lines: &str) -> Result<Self, TableFault> {
        let row = |line: &str| {
            let (rolls, result) = line.split_at(
                line.find(|c: char| !c.is_ascii_digit() && !" -–".contains(c)).unwrap_or(line.len()),
            );
            let rolls = rolls.trim_end_matches([' ', '-', '–']).parse();
            Ok(Row {
                rolls: rolls.map_err(|_| TableFault::NoRolls {
                    line: line.to_owned(),
                    low: LOW,
                    high: HIGH,
                })?,
                result: result.trim_start_matches([':', '.', ')', '=']).trim().to_owned(),
            })
        };
        let rows = lines.lines().map(str::trim).filter(|line| !line.is_empty()).map(row);
        rows.collect::<Result<Vec<_>, TableFault>>()?.try_into()
    }
}

/// A natural 2 or 12 stands; any other roll takes its modifiers and is held within 3 to 11.
pub fn modified(natural: u8, modifier: i32) -> u8 {
    match natural {
        2 | 12 => natural,
        _ => i32::from(natural).saturating_add(modifier).clamp(3, 11) as u8,
    }
}

/// In how many of the 36 throws a roll with this modifier falls in a band.
pub fn chances(band: Band, modifier: i32) -> u32 {
    let naturals = (2..=12).filter(|&natural| band.contains(modified(natural, modifier)));
    naturals.map(|natural: u8| 6 - u32::from(natural.abs_diff(7))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_and_overlaps_are_named() {
        let rows = ["2-4", "4-9", "12"].map(|rolls| Row { rolls: rolls.parse().unwrap(), result: () });
        assert_eq!(
            Table::<_>::try_from(rows.to_vec()).unwrap_err().to_string(),
            "the table has no row for a roll of 10, 11, and more than one row for a roll of 4"
        );
    }

    #[test]
    fn the_faults_of_a_d100_table_are_named_as_ranges() {
        assert_eq!(
            "0-9: a\n5-40: b\n42-89: c".parse::<Table<String, 0, 99>>().unwrap_err().to_string(),
            "the table has no row for a roll of 41, 90-99, and more than one row for a roll of 5-9"
        );
    }

    #[test]
    fn a_list_is_read_as_people_type_it() {
        let list: Table<String> = "2 Runs\n\n 3–5: Halts\n6 - 11. Turns left\n12: 2nd road".parse().unwrap();
        assert_eq!(list.as_lines(), "2: Runs\n3-5: Halts\n6-11: Turns left\n12: 2nd road\n");
    }

    #[test]
    fn only_natural_rolls_reach_the_ends() {
        assert_eq!([modified(2, 5), modified(3, -5), modified(11, 5), modified(12, -5)], [2, 3, 11, 12]);
    }

    #[test]
    fn chances_are_those_of_two_dice() {
        let at = |modifier| ["2", "3", "6-11", "12"].map(|band| chances(band.parse().unwrap(), modifier));
        assert_eq!([at(0), at(-2), at(1)], [[1, 2, 25, 1], [1, 9, 14, 1], [1, 0, 29, 1]]);
    }
}
