//! One cell's text, as the value of a force's field.

use std::{collections::BTreeMap, sync::LazyLock};

use adjutant_rules::model::{
    forces::{Fields, Force, Level},
    text, values,
    values::BadValue,
};
use serde_json::{Value, json};

use super::{
    Remarks,
    cell_text::{means_nothing, trimmed},
    columns,
    columns::FIELDS,
    numbers,
    record::Record,
};

/// These say which force is meant or where it stands, and have readers of their own.
const READ_APART: [&str; 9] =
    ["id", "name", "side", "commander", "attached_to", "player", "hex", "column", "row"];

const SYNONYMS: [(&str, &str, &str); 20] = [
    (
        "level",
        "unit",
        "regiment regt rgt battery artillery horsebattery battalion bn company squadron section detachment",
    ),
    ("level", "brigade", "bde brig"),
    ("level", "division", "div"),
    ("level", "corps", "wing corp granddivision"),
    ("arm", "infantry", "inf foot"),
    ("arm", "cavalry", "cav"),
    ("arm", "artillery", "artillery guns battery lightartillery fieldartillery"),
    ("arm", "horse_artillery", "horseartillery horseart horsearty"),
    ("arm", "wagons", "wagon supply supplies train"),
    ("formation", "column", "col mounted limbered"),
    ("formation", "line", "dismounted unlimbered"),
    ("command_state", "in_command", "incommand"),
    ("facing", "n", "north"),
    ("facing", "ne", "northeast"),
    ("facing", "se", "southeast"),
    ("facing", "s", "south"),
    ("facing", "sw", "southwest"),
    ("facing", "nw", "northwest"),
    ("condition", "good_order", "goodorder good ok normal steady formed rallied"),
    ("condition", "destroyed", "eliminated offmap"),
];

/// A field's value as a cell that reads back as the same.
pub fn written(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let joined = items.iter().map(written).collect::<Vec<_>>().join("; ");
            if list(&trimmed(&joined)) == *value { joined } else { value.to_string() }
        }
        Value::Number(_) | Value::Object(_) => value.to_string(),
    }
}

fn yes_or_no(field: &str, text: &str) -> Result<bool, String> {
    match text.to_lowercase().trim_end_matches('.') {
        "yes" | "y" | "true" | "t" | "1" | "1.0" | "x" | "on" | "✓" | "✔" | "☑" | "wahr" | "vrai" | "ja" => {
            Ok(true)
        }
        "no" | "n" | "false" | "f" | "0" | "0.0" | "off" | "☐" | "falsch" | "faux" | "nein" => Ok(false),
        word if columns::squeezed(word) == columns::squeezed(field) => Ok(true),
        _ => Err(format!("\"{}\" is neither yes nor no", text::beginning(text))),
    }
}

/// Parted by semicolons, or else by commas. JSON holds the names that have those in them.
fn list(text: &str) -> Value {
    serde_json::from_str::<Vec<String>>(text).map(Value::from).unwrap_or_else(|_| {
        let marks: &[char] = if text.contains([';', '\n']) { &[';', '\n'] } else { &[','] };
        text.split(marks).map(text::one_line).filter(|name| !name.is_empty()).collect()
    })
}

/// In the spelling of a scenario file.
fn word(field: &str, text: &str) -> String {
    let squeezed = columns::squeezed(text);
    let squeezed = columns::spelt_out(&squeezed);
    let meant =
        SYNONYMS.iter().find(|(of, _, words)| *of == field && words.split(' ').any(|word| word == squeezed));
    let own = || text::one_line(text).to_lowercase().replace([' ', '-'], "_");
    meant.map_or_else(own, |(_, word, _)| (*word).to_owned())
}

/// Whether a force can have this value, and if not, what it can have.
fn fits(field: &str, value: &Value) -> Result<(), String> {
    let mut force = json!({"id": "a", "name": "a", "side": "a", "level": "unit", "hex": [0, 0]});
    force[field] = value.clone();
    serde_json::from_value::<Force>(force).map(drop).map_err(|why| why.to_string())
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    YesOrNo,
    Number,
    Text,
    List,
    Other,
}

/// Found by trial, so that a new field needs no line here.
static KINDS: LazyLock<BTreeMap<&str, Kind>> = LazyLock::new(|| {
    let samples = [
        (json!(true), Kind::YesOrNo),
        (json!(1), Kind::Number),
        (json!("?"), Kind::Text),
        (json!(["?"]), Kind::List),
    ];
    let kind = |field| samples.iter().find(|(sample, _)| fits(field, sample).is_ok()).map(|(_, kind)| *kind);
    FIELDS.iter().map(|field| (field.as_str(), kind(field).unwrap_or(Kind::Other))).collect()
});

fn value(field: &str, kind: Kind, text: &str) -> Result<Value, String> {
    let shown = text::beginning(text);
    match kind {
        Kind::YesOrNo => yes_or_no(field, text).map(Value::from),
        Kind::Text if field == "briefing" => Ok(text.into()),
        Kind::Text => Ok(text::one_line(text).into()),
        Kind::List => Ok(list(text)),
        Kind::Number => {
            let number = match text.strip_prefix(['-', '−']).filter(|_| fits(field, &json!(-1)).is_ok()) {
                Some(digits) => i64::try_from(numbers::whole(digits)?).map_or(i64::MIN, |size| -size).into(),
                None => numbers::whole(text)?.into(),
            };
            fits(field, &number).map(|()| number).map_err(|_| format!("\"{shown}\" is too large"))
        }
        Kind::Other => {
            let word = numbers::moment(text)?.unwrap_or_else(|| word(field, text));
            let spellings = [word.clone(), word.to_uppercase(), text.to_owned()].map(Value::from);
            let mut tried = spellings.into_iter().chain(serde_json::from_str(text).ok());
            tried.find(|value| fits(field, value).is_ok()).ok_or_else(|| {
                let why = fits(field, &shown.as_str().into()).err().unwrap_or_default();
                let choices = why.rsplit_once(", expected ").map(|(_, choices)| choices.replace('`', ""));
                choices.map_or(why.clone(), |choices| format!("\"{shown}\" is not {choices}"))
            })
        }
    }
}

fn condition(text: &str) -> Result<Vec<(&'static str, bool)>, String> {
    match word("condition", text).as_str() {
        "good_order" => Ok(vec![("disrupted", false), ("routed", false)]),
        "disrupted" | "disordered" => Ok(vec![("disrupted", true), ("routed", false)]),
        "routed" | "routing" => Ok(vec![("routed", true)]),
        "destroyed" => Ok(vec![("off_map", true)]),
        _ => Err(format!("\"{}\" is not good order, disrupted, routed or destroyed", text::beginning(text))),
    }
}

pub fn level(text: &str) -> Option<Level> {
    serde_json::from_value(word("level", text).into()).ok()
}

/// Whether a cell is of the sort that a column holds, if perhaps mistyped.
pub fn belongs(column: &str, text: &str) -> bool {
    match column {
        "condition" => condition(text).is_ok(),
        "player" => text.contains('@'),
        "hex" | "column" | "row" | "men" | "guns" | "arrives" => text.contains(|c: char| c.is_ascii_digit()),
        "level" => true,
        _ if READ_APART.contains(&column) => true,
        _ => KINDS.get(column).is_none_or(|&kind| value(column, kind, text).is_ok()),
    }
}

/// The fields that a row's cells give, but for those that are read apart.
pub fn fields(record: &Record, remarks: &mut Remarks) -> Fields {
    let mut fields = Fields::new();
    for (&column, text) in record.cells.iter().filter(|(column, _)| !READ_APART.contains(column)) {
        let Some(&kind) = KINDS.get(column) else { continue };
        match value(column, kind, text) {
            Ok(value) => drop(fields.insert(column.to_owned(), value)),
            Err(_) if means_nothing(text) => {}
            Err(why) => remarks.fault(record.line, format!("{}: {why}", columns::heading(column))),
        }
    }
    let states =
        record.get("condition").filter(|text| !means_nothing(text)).map_or(Ok(Vec::new()), condition);
    for (field, is) in
        states.map_err(|why| remarks.fault(record.line, format!("Condition: {why}"))).unwrap_or_default()
    {
        if fields.insert(field.to_owned(), is.into()).is_some_and(|given| given != is) {
            remarks.fault(record.line, format!("Condition and {} disagree", columns::heading(field)));
        }
    }
    fields
}

/// Whether two values differ only in the spacing that a cell does not keep.
pub fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::String(one), Value::String(other)) => {
            [text::tidy, text::one_line].iter().any(|tidied| tidied(one) == *other)
        }
        _ => one == other,
    }
}

pub fn force_of(fields: Fields) -> Result<Force, BadValue> {
    values::read(Value::Object(fields.into_iter().collect()))
}
