//! A row's hex, in one cell or two, and what spreadsheets do to it.

use std::sync::LazyLock;

use adjutant_rules::model::{
    map::{Hex, Map},
    text,
};
use regex::Regex;

use super::{Remarks, cell_text, numbers, record::Record};
use crate::report::wording::Worded;

static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^'?[(\[]?\s*(-?[0-9]{1,9})(\.|\s*[,;/]\s*|\s+)(-?[0-9]{1,9})\s*[)\]]?$")
        .expect("it is a pattern")
});

const ADVICE: &str = "Write it in brackets, such as (41, 40), or use two columns, Column and Row.";

/// None if the row gives no hex. An error has been remarked on.
pub fn of(
    record: &Record,
    map: &Map,
    has_decimal_commas: bool,
    remarks: &mut Remarks,
) -> Result<Option<Hex>, ()> {
    let given = |column| record.get(column).filter(|text| !cell_text::means_nothing(text));
    let mut warn = |why| remarks.warn(record.line, why);
    let whole = given("hex").map(|text| in_one_cell(text, map, has_decimal_commas, &mut warn)).transpose();
    let halves = match (given("column"), given("row")) {
        (None, None) => Ok(None),
        (Some(column), Some(row)) => {
            half("Column", column).and_then(|column| Ok(Some(Hex(column, half("Row", row)?))))
        }
        _ => Err("a hex needs both its column and its row".to_owned()),
    };
    let hex = whole.and_then(|whole| match (whole, halves?) {
        (Some(one), Some(other)) if one != other => Err(format!("it gives two hexes, {one} and {other}")),
        (one, other) => {
            one.or(other).map(|hex| map.check(hex).map(|()| hex).map_err(|off| off.words())).transpose()
        }
    });
    hex.map_err(|why| remarks.fault(record.line, why))
}

fn half(heading: &str, text: &str) -> Result<i32, String> {
    let number = numbers::whole(text).map_err(|why| format!("{heading}: {why}"))?;
    number.try_into().map_err(|_| format!("{heading}: {number} is off the map"))
}

fn in_one_cell(
    text: &str,
    map: &Map,
    has_decimal_commas: bool,
    warn: &mut impl FnMut(String),
) -> Result<Hex, String> {
    let shown = text::beginning(text);
    let Some((_, [column, mark, row])) = PAIR.captures(text).map(|found| found.extract()) else {
        return Err(if text.starts_with(|c: char| c.is_ascii_digit()) {
            format!("\"{shown}\" is not a hex; a spreadsheet may have made a number or date of it. {ADVICE}")
        } else {
            format!("\"{shown}\" is not a hex. Write its column and row, such as 41,44.")
        });
    };
    let hex = Hex(column.parse().unwrap_or(-1), row.parse().unwrap_or(-1));
    let is_bare = text.starts_with(|c: char| c.is_ascii_digit());
    if mark == "." {
        let hex = match before_rounding(hex, row, map)[..] {
            [] => return Ok(hex),
            [only] => only,
            [one, other, ..] => {
                return Err(format!(
                    "the hex \"{shown}\" is ambiguous: a spreadsheet may have made that number of {one} or of \
                     {other}. {ADVICE}"
                ));
            }
        };
        warn(format!("the number {shown} is read as the hex {hex}"));
        return Ok(hex);
    }
    let longer = Hex(hex.0, hex.1.saturating_mul(10));
    if has_decimal_commas && is_bare && mark == "," && row.len() == 1 && hex != longer && map.contains(longer)
    {
        warn(format!(
            "the hex is read as {hex}, but a spreadsheet may have cut that from {longer}. {ADVICE}"
        ));
    }
    Ok(hex)
}

/// The hexes on the map that would become this number, which gains and loses zeros at its end.
fn before_rounding(read: Hex, decimals: &str, map: &Map) -> Vec<Hex> {
    let row: i32 = decimals.trim_end_matches('0').parse().unwrap_or(0);
    let scales: &[i32] = if decimals.starts_with('0') { &[1] } else { &[1, 10, 100] };
    scales
        .iter()
        .map(|scale| Hex(read.0, row.saturating_mul(*scale)))
        .filter(|hex| map.contains(*hex))
        .collect()
}
