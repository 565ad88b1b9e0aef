use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

/// It declares the largest size that a sheet can have.
pub fn sheet(csv: &str, first_row: usize) -> String {
    let mut xml = r#"<worksheet><dimension ref="A1:XFD1048576"/><sheetData>"#.to_owned();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    for (row, cells) in (first_row..).zip(reader.records()) {
        xml += &format!(r#"<row r="{row}">"#);
        for (column, text) in ('B'..).zip(&cells.unwrap()) {
            xml += &match text.parse::<f64>() {
                Ok(number) => format!(r#"<c r="{column}{row}"><v>{number}</v></c>"#),
                Err(_) => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            };
        }
        xml += "</row>";
    }
    xml + "</sheetData></worksheet>"
}

pub fn book(sheets: &[&[u8]]) -> Vec<u8> {
    let each = |part: fn(usize) -> String| (0..sheets.len()).map(part).collect::<String>();
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let named = each(|n| format!(r#"<sheet name="S{n}" r:id="s{n}"/>"#));
    let linked =
        each(|n| format!(r#"<Relationship Id="s{n}" Type="KINDS/worksheet" Target="worksheets/{n}.xml"/>"#));
    let root = r#"<Relationship Id="b" Type="KINDS/officeDocument" Target="xl/workbook.xml"/>"#;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    };
    for (n, sheet) in sheets.iter().enumerate() {
        add(&format!("xl/worksheets/{n}.xml"), sheet);
    }
    for (name, links) in [("_rels/.rels", root), ("xl/_rels/workbook.xml.rels", &linked)] {
        add(name, format!("<Relationships>{links}</Relationships>").replace("KINDS", kinds).as_bytes());
    }
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{kinds}"><sheets>{named}</sheets></workbook>"#).as_bytes(),
    );
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_sheet_with_headings_is_read_wherever_its_cells_lie() {
    let found = read(book(&[sheet("Notes", 1).as_bytes(), sheet(ROSTER, 1_000_000).as_bytes()])).unwrap();
    assert_eq!(found.value, clean());
    assert_eq!(found.warnings, ["f: only the sheet \"S1\" is read, and not \"S0\""]);
}

#[test]
fn a_fault_has_its_row_in_the_workbook() {
    let faults = list(book(&[sheet("Name,Hex\nCruft,41.40", 7).as_bytes()])).unwrap_err();
    assert!(faults[0].starts_with("f, line 8: the hex \"41.4\" is ambiguous"), "{faults:?}");
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused_whatever_it_declares() {
    let declaring = |size: u32| {
        let mut bytes = book(&[sheet(ROSTER, 1).as_bytes()]);
        let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        read(bytes).unwrap_err()
    };
    assert_eq!(declaring(300 << 20), ["f: it unpacks to more than 250 MB"]);
    assert!(declaring(10)[0].contains("cannot be read as an XLSX workbook"));
}
