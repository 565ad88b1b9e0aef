//! An XLSX workbook, read cell by cell so that the size that it declares costs nothing.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use chrono::{NaiveDate, NaiveTime, TimeDelta};

use super::grid::{Grid, Used};
use crate::scenario::archive::{MOST_UNPACKED_BYTES, take_room};

/// Shared texts and styles are held in memory, at several times their size.
const MOST_HELD_BYTES: u64 = 30 * 1024 * 1024;
const MOST_SHEETS: usize = 50;
/// A date is a number of days from one of these, and so is negative in 1862.
const EPOCH: NaiveDate = NaiveDate::from_ymd_opt(1899, 12, 30).expect("it is a date");
const EPOCH_OF_OLD_MACS: NaiveDate = NaiveDate::from_ymd_opt(1904, 1, 1).expect("it is a date");

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || is_old(bytes)
}

fn is_old(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Every sheet that is not hidden.
pub fn read(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    if is_old(bytes) {
        return Err("it is an old XLS workbook, or has a password. Save it as plain XLSX or CSV.".to_owned());
    }
    measure(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    if names.len() > MOST_SHEETS {
        return Err(format!("it has more than {MOST_SHEETS} sheets. Save the list of forces by itself."));
    }
    let (mut grids, mut used) = (Vec::new(), Used::default());
    let epoch = if book.has_1904_epoch() { EPOCH_OF_OLD_MACS } else { EPOCH };
    for sheet in names {
        let merged = book.merge_cells_by_sheet_name(&sheet).map_err(unreadable)?;
        let mut cells = book.worksheet_cells_reader(&sheet).map_err(unreadable)?;
        let mut grid = Grid { sheet: sheet.clone(), ..Grid::default() };
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            grid.put(row as usize + 1, column as usize, &text_of(cell.get_value(), epoch), &mut used)?;
        }
        // Only downward: a title that is merged across the columns is still one cell.
        for Dimensions { start: (top, column), end: (bottom, _) } in merged {
            grid.merge(top as usize + 1..=bottom as usize + 1, column as usize, &mut used)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

fn unreadable(why: impl std::fmt::Display) -> String {
    format!("it cannot be read as an XLSX workbook ({why}). Save it again as XLSX or CSV.")
}

/// First by the sizes that it declares, which is quick, and then by whether they are true.
fn measure(bytes: &[u8]) -> Result<(), String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    if archive.index_for_name("content.xml").is_some() {
        return Err("it is an OpenDocument file. Save it as XLSX or CSV.".to_owned());
    }
    let (mut room, mut held) = (MOST_UNPACKED_BYTES, 0_u64);
    take_room(&mut archive, &mut room)?;
    for place in 0..archive.len() {
        let part = archive.by_index_raw(place).map_err(unreadable)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();

        if !name.contains("worksheets") && !name.contains("media") {
            held = held.saturating_add(part.size());
        }
    }

    if held > MOST_HELD_BYTES {
        return Err("its texts and styles unpack to more than 30 MB. Save the list as CSV.".to_owned());
    }
    for place in 0..archive.len() {
        let part = archive.by_index(place).map_err(unreadable)?;
        let declared = part.size();
        if io::copy(&mut part.take(declared + 1), &mut io::sink()).map_err(unreadable)? > declared {
            return Err(unreadable("it unpacks to more than it declares"));
        }
    }
    Ok(())
}

fn text_of(value: &DataRef, epoch: NaiveDate) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // A spreadsheet shows 15 digits, and what lies beyond them is the noise of its sums.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::DateTime(time) => {
            let days = time.as_f64();
            let since = TimeDelta::try_minutes((days * 1440.0).round() as i64);
            let form = if (0.0..1.0).contains(&days) { "%H:%M" } else { "%Y-%m-%dT%H:%M" };
            let moment = since.and_then(|since| epoch.and_time(NaiveTime::MIN).checked_add_signed(since));
            moment.map_or_else(|| days.to_string(), |moment| moment.format(form).to_string())
        }
        DataRef::Error(error) => error.to_string(),
    }
}
