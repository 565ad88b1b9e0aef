//! Text with commas, semicolons, tabs or bars between its cells.

use super::{
    columns,
    grid::{Grid, Used},
};

/// Tabs come first, since they leave whole the lines of a list that has no headings.
const SEPARATORS: [u8; 4] = *b"\t;,|";
const MOST_LINE_BYTES: usize = 1024 * 1024;

/// A fault, with its line.
type Refusal = (usize, String);

pub fn read(text: &str) -> Result<Grid, Refusal> {
    if text.contains('\0') && text.trim_end_matches(['\0', '\n']).contains('\0') {
        return Err((0, "it is neither text nor an XLSX workbook. Save it as CSV or XLSX.".to_owned()));
    }
    if let Some(place) = text.lines().position(|line| line.len() > MOST_LINE_BYTES) {
        return Err((place + 1, "it is far too long to be a row of a spreadsheet".to_owned()));
    }
    let opening = &text[..text.floor_char_boundary(MOST_LINE_BYTES)];
    let headings = |separator: &u8| {
        let grid = split(&unpadded(opening, *separator).0, *separator, columns::ROWS_SEARCHED).ok()?;
        columns::heading_row(&grid).map(|(_, known)| known)
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(headings).unwrap_or(b'\t');
    match unpadded(text, separator) {
        (_, Some(line)) => Err((line, "a quotation mark opens a cell here, and none closes it".to_owned())),
        (bytes, None) => split(&bytes, separator, usize::MAX),
    }
}

/// Drops spaces before a cell, which would hide its opening quotation mark. Also gives the line of a
/// mark that is never closed, which would swallow the rest of the file.
fn unpadded(text: &str, separator: u8) -> (Vec<u8>, Option<usize>) {
    let mut kept = Vec::with_capacity(text.len());
    let (mut line, mut opened, mut may_open) = (1, None, true);
    for byte in text.bytes() {
        line += usize::from(byte == b'\n');
        match byte {
            b'"' if opened.is_some() => (opened, may_open) = (None, true),
            _ if opened.is_some() => {}
            b'"' if may_open => opened = Some(line),
            b' ' if kept.last().is_none_or(|&last| last == separator || last == b'\n') => continue,
            _ => may_open = byte == separator || byte == b'\n',
        }
        kept.push(byte);
    }
    (kept, opened)
}

fn split(bytes: &[u8], separator: u8, most_rows: usize) -> Result<Grid, Refusal> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(bytes);
    let mut grid = Grid { separator: Some(separator), ..Grid::default() };
    let (mut record, mut used) = (csv::StringRecord::new(), Used::default());
    while grid.rows.len() < most_rows
        && reader.read_record(&mut record).map_err(|why| (0, why.to_string()))?
    {
        // The reader places a record before the empty lines that it skipped.
        let line = record.position().map_or(0, |start| {
            let skipped = bytes.iter().skip(start.byte() as usize).take_while(|&&byte| byte == b'\n');
            start.line() as usize + skipped.count()
        });
        for (column, text) in record.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            grid.put(line, column, text, &mut used).map_err(|why| (0, why))?;
        }
        if let Some(row) = grid.rows.last_mut().filter(|row| row.line == line) {
            row.width = record.len();
        }
    }
    Ok(grid)
}
