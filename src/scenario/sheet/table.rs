//! A file's rows, with each cell under the name of its column.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::{forces::MOST_FORCES, text};

use super::{
    Remarks, cell, cell_text, columns, delimited,
    grid::{self, Grid, Row},
    record::Record,
    workbook,
};
use crate::scenario::{File, decode};

const CELLS_TRIED: usize = 200;
pub const NOT_A_FORCE: &str = "this row is not a force, and is left out";

pub struct Table {
    pub columns: BTreeSet<&'static str>,
    pub records: Vec<Record>,
    /// Semicolons part the cells where the comma is the decimal mark.
    pub has_decimal_commas: bool,
}

/// The one sheet to be read. The kind of file is told by its content, since names mislead.
pub fn grid(file: &File, remarks: &mut Remarks) -> Result<Grid, Vec<String>> {
    let mut grids = if workbook::is_workbook(&file.bytes) {
        workbook::read(&file.bytes).map_err(|why| vec![file.says(why)])?
    } else {
        vec![delimited::read(&decode(&file.bytes)).map_err(|fault| super::worded(file, vec![fault]))?]
    };
    grids.retain(|grid| !grid.rows.is_empty());
    grids.sort_by_key(|grid| columns::heading_row(grid).is_none());
    let mut grids = grids.into_iter();
    let first = grids.next().ok_or_else(|| vec![file.says("it is empty")])?;
    for other in grids {
        let (read, left) = (text::beginning(&first.sheet), text::beginning(&other.sheet));
        remarks.warn(0, format!("only the sheet \"{read}\" is read, and not \"{left}\""));
    }
    Ok(first)
}

impl Table {
    /// `top` is the place of the row of headings.
    pub fn under(top: usize, mut grid: Grid, remarks: &mut Remarks) -> Self {
        let rows = grid.rows.split_off(top + 1);
        let headings = &grid.rows[top];
        let places = places(headings, &rows, remarks);
        let hex = places.iter().find(|(_, column)| **column == "hex").map(|(place, _)| *place);
        let (mut records, mut unheaded) = (Vec::new(), BTreeSet::new());
        for mut row in rows.into_iter().filter(|row| row.cells != headings.cells) {
            if let Some(place) = hex.filter(|_| grid.separator == Some(b',') && row.width > headings.width) {
                rejoin_hex(&mut row, place);
            }
            let mut cells = BTreeMap::new();
            for (place, text) in row.cells {
                if let Some(column) = places.get(&place) {
                    cells.insert(*column, text);
                } else if grid.separator.is_some() && place >= headings.width {
                    let why = "it has more cells than there are headings. A cell with a comma or semicolon \
                               in it needs quotation marks around it.";
                    remarks.fault(row.line, why);
                    break;
                } else if !headings.cells.contains_key(&place) && unheaded.insert(place) {
                    remarks.warn(row.line, format!("column {} has no heading, and is left out", place + 1));
                }
            }
            records.extend((!cells.is_empty()).then_some(Record::new(row.line, cells)));
        }
        if records.len() > MOST_FORCES {
            remarks.fault(0, grid::too_many_forces());
            records.clear();
        } else if records.is_empty() {
            remarks.fault(headings.line, "there are no forces under these headings");
        }
        Self {
            columns: places.into_values().collect(),
            records,
            has_decimal_commas: grid.separator == Some(b';'),
        }
    }
}

/// The column at each place. A column's own name goes before a synonym.
fn places(headings: &Row, rows: &[Row], remarks: &mut Remarks) -> BTreeMap<usize, &'static str> {
    let mut found: Vec<_> =
        headings.cells.iter().map(|(place, text)| (columns::named(text), *place, text)).collect();
    found.sort_by_key(|(column, ..)| !column.is_some_and(|(_, is_own)| is_own));
    let mut taken: BTreeMap<&str, (usize, bool, String)> = BTreeMap::new();
    for (column, place, heading) in found {
        let heading = text::beginning(heading);
        let Some((column, is_own)) = column else {
            remarks.warn(headings.line, format!("the column \"{heading}\" is not known, and is left out"));
            continue;
        };
        // "State" may hold Ohio, and "Formation" a brigade's name.
        if let Some(stranger) =
            (!is_own || column == "formation").then(|| stranger(column, place, rows)).flatten()
        {
            let meaning = columns::heading(column).to_lowercase();
            let why = format!(
                "the column \"{heading}\" is left out, since \"{stranger}\" does not give a force's {meaning}"
            );
            remarks.warn(headings.line, why);
            continue;
        }
        match taken.get(column) {
            None => drop(taken.insert(column, (place, is_own, heading))),
            Some((_, true, first)) if !is_own => remarks.warn(
                headings.line,
                format!("the column \"{heading}\" is left out, and \"{first}\" is read"),
            ),
            Some((.., first)) => remarks.fault(
                headings.line,
                format!("the columns \"{first}\" and \"{heading}\" mean the same. Rename or remove one."),
            ),
        }
    }
    if let Some(((.., men), (.., strength))) = taken.get("men").zip(taken.get("strength")) {
        remarks
            .warn(headings.line, format!("the column \"{men}\" is read only where \"{strength}\" is blank"));
    }
    if taken.contains_key("column") != taken.contains_key("row") {
        let half = taken.remove("column").or(taken.remove("row")).unwrap_or_default().2;
        if taken.contains_key("hex") {
            remarks.warn(headings.line, format!("the column \"{half}\" is left out, and the hex is read"));
        } else {
            remarks.fault(headings.line, format!("\"{half}\" is half a hex: it needs both Column and Row"));
        }
    }
    taken.into_iter().map(|(column, (place, ..))| (place, column)).collect()
}

/// One of a column's cells, if most of them are not of the sort that it would hold.
fn stranger(column: &str, place: usize, rows: &[Row]) -> Option<String> {
    let cells =
        rows.iter().filter_map(|row| row.cells.get(&place)).filter(|text| !cell_text::means_nothing(text));
    let (fitting, others): (Vec<_>, Vec<_>) =
        cells.take(CELLS_TRIED).partition(|text| cell::belongs(column, text));
    others.first().filter(|_| others.len() > fitting.len()).map(|text| text::beginning(text))
}

/// A hex typed without quotation marks falls into two cells, and pushes the rest along.
fn rejoin_hex(row: &mut Row, place: usize) {
    let half =
        |place| row.cells.get(&place).filter(|text| text.trim_matches(['(', ')']).parse::<u16>().is_ok());
    if let (Some(column), Some(second)) = (half(place), half(place + 1)) {
        let hex = format!("{column},{second}");
        let later = row.cells.split_off(&(place + 1));
        row.cells.extend(later.into_iter().map(|(place, text)| (place - 1, text)));
        row.cells.insert(place, hex);
    }
}
