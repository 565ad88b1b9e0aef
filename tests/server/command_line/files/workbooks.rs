use super::*;

const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A cell that is a number with a fraction has the format of a date.
fn workbook(rows: &[&str], merged: &[&str], settings: &str) -> Vec<u8> {
    let cell = |place: String, text: &str| match text.parse::<f64>() {
        _ if text.is_empty() => String::new(),
        Ok(_) => format!(r#"<c r="{place}" s="1"><v>{text}</v></c>"#),
        Err(_) => format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |(number, row): (usize, &&str)| {
        let cells = ('A'..).zip(row.split(',')).map(|(column, text)| cell(format!("{column}{number}"), text));
        format!(r#"<row r="{number}">{}</row>"#, cells.collect::<String>())
    };
    let rows: String = (1..).zip(rows).map(row).collect();
    let merged: String = merged.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="{KINDS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        (
            "xl/workbook.xml",
            &format!(
                r#"<workbook xmlns:r="{KINDS}">{settings}<sheets><sheet name="A" r:id="a"/></sheets></workbook>"#
            ),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#,
        ),
        (
            "xl/worksheets/a.xml",
            &format!("<worksheet><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"),
        ),
    ])
}

#[test]
fn a_date_before_1900_is_read_from_either_epoch() {
    for (serial, settings, time) in [
        ("-13512.40277777778", "", "1862-12-31T14:20"),
        ("-13330.0", "", "1863-07-02T00:00"),
        ("-14974.40277777778", r#"<workbookPr date1904="1"/>"#, "1862-12-31T14:20"),
        ("46387.597222222", "", "2026-12-31T14:20"),
    ] {
        let rows = ["Name,Side,Level,Hex,Arrives", &format!("Abbott,Union,division,4 3,{serial}")];
        assert_eq!(check(&[("a.xlsx", &workbook(&rows, &[], settings))]).forces()[0]["arrives"], time);
    }
}

#[test]
fn a_merged_cell_holds_for_all_its_rows_and_a_merged_title_stays_a_title() {
    let rows = [
        "Stones River",
        "Name,Side,Level,Commander,Hex",
        "Baker,Union,brigade,,4 3",
        "1st Ohio,,regiment,Baker,4 4",
        "2nd Ohio,,,,4 5",
        "Cox,,battery,,4 6",
        "Compiled from the returns",
    ];
    let merged = ["A1:E1", "B3:B6", "C4:C5", "D4:D5", "A7:E900000"];
    let read = check(&[("a.xlsx", &workbook(&rows, &merged, ""))]);
    assert_eq!(read.chain(), ["brigade Baker", "unit 1st Ohio < Baker", "unit 2nd Ohio < Baker", "unit Cox"]);
}
