//! A position list: a name, and the cells that changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use adjutant_rules::model::{
    forces::{Changes, Fields, Force, ForceChange, Roster},
    ids::{ForceId, SideId},
    map::Map,
    text, values,
};
use regex::Regex;
use serde_json::json;

use super::{
    Remarks, cell, cell_text, columns,
    grid::{Grid, Row},
    hexes,
    names::{Names, key},
    record::Record,
    table::{self, Table},
    troops,
};
use crate::scenario::{File, Reading};

/// These say which force is meant, or are not the field's to change.
const UNCHANGED: [&str; 5] = ["id", "name", "title", "side", "player"];

pub fn positions(file: &File, forces: &Roster, map: &Map) -> Reading<Changes> {
    let mut remarks = Remarks::default();
    let names = Names::new(forces.iter(), |_| true);
    let sides: BTreeSet<&SideId> = forces.iter().map(|force| &force.side).collect();
    let grid = table::grid(file, &mut remarks)?;
    let mut table = match columns::heading_row(&grid) {
        Some((top, _)) => Table::under(top, grid, &mut remarks),
        None => unheaded(grid, &names, &mut remarks),
    };
    name_by_formation(&mut table, &mut remarks);
    if table.columns.contains("player") {
        remarks.warn(0, "a position list seats no players, so their addresses are left out");
    }
    let mut listed: BTreeMap<&ForceId, (usize, Fields)> = BTreeMap::new();
    for record in &table.records {
        let mut fields = cell::fields(record, &mut remarks);
        if let Ok(Some(hex)) = hexes::of(record, map, table.has_decimal_commas, &mut remarks) {
            fields.insert("hex".to_owned(), json!(hex));
        }
        let force = match meant(record, &names, &sides) {
            Ok(force) => force,
            Err(why) if record.is_total() || record.cells.keys().all(|column| UNCHANGED.contains(column)) => {
                remarks.warn(record.line, format!("this row changes nothing, and is left out: {why}"));
                continue;
            }
            Err(why) => {
                remarks.fault(record.line, why);
                continue;
            }
        };
        fields.extend(
            troops::strength(record, force, &mut remarks).map(|it| ("strength".to_owned(), json!(it))),
        );
        for (column, written) in
            ["commander", "attached_to"].into_iter().filter_map(|column| Some((column, record.get(column)?)))
        {
            match names.superior(written, Some(&force.side)) {
                Ok(None) if !written.eq_ignore_ascii_case("none") => {}
                Ok(above) => drop(fields.insert(column.to_owned(), json!(above.map(|above| &above.id)))),
                Err(why) => remarks.fault(record.line, why),
            }
        }
        fields.retain(|field, _| !UNCHANGED.contains(&field.as_str()));
        let (first, all) = listed.entry(&force.id).or_insert((record.line, Fields::new()));
        if fields.iter().any(|(field, value)| all.get(field).is_some_and(|earlier| earlier != value)) {
            remarks.fault(record.line, format!("line {first} says otherwise of {}", force.name));
        }
        all.extend(fields);
    }
    let changes = differences(listed, forces, map, &mut remarks);
    remarks.about(file, changes)
}

/// In a list with columns such as Division and Brigade, a row with no name means the lowest that it fills.
fn name_by_formation(table: &mut Table, remarks: &mut Remarks) {
    if columns::of_the_chain().any(|column| table.columns.contains(column)) {
        remarks.warn(0, "in a position list, only a column Commander changes the chain of command");
    }
    for Record { cells, .. } in &mut table.records {
        let named: Vec<String> = columns::of_the_chain().filter_map(|column| cells.remove(column)).collect();
        if let Some(lowest) = named.into_iter().rfind(|name| !cell_text::means_nothing(name)) {
            cells.entry("name").or_insert(lowest);
        }
    }
}

/// What is new in each force's fields, checked as the field would then stand.
fn differences(
    listed: BTreeMap<&ForceId, (usize, Fields)>,
    forces: &Roster,
    map: &Map,
    remarks: &mut Remarks,
) -> Changes {
    let (mut after, mut changed) = (forces.clone(), Vec::new());
    for (id, (line, mut fields)) in listed {
        let Some(force) = after.get_mut(id) else { continue };
        let held = force.fields();
        fields.retain(|field, value| !held.get(field).is_some_and(|held| cell::is_same(held, value)));
        if fields.is_empty() {
            continue;
        }
        match values::read::<ForceChange>(json!(fields)) {
            Ok(change) => {
                change.clone().lay_on(force);
                changed.push((line, id.clone(), change));
            }
            Err(why) => remarks.fault(line, why),
        }
    }
    for (line, id, _) in &changed {
        let faults = after.get(id).into_iter().flat_map(|force| after.faults_of(force, map));
        faults.for_each(|why| remarks.fault(*line, why));
    }
    changed.into_iter().map(|(_, id, change)| (id, change)).collect()
}

fn meant<'a>(record: &Record, names: &Names<'a>, sides: &BTreeSet<&SideId>) -> Result<&'a Force, String> {
    let unknown = |written| format!("\"{}\" is not a force in this game", text::beginning(written));
    let name =
        match (record.get("id").and_then(|id| names.with_id(id)), record.get("name").or(record.get("id"))) {
            (Some(force), _) => return Ok(force),
            (None, Some(name)) => name,
            (None, None) => return Err("it needs the name of a force".to_owned()),
        };
    // A side's name is not known here, but its id is mostly the same word.
    let side = record.get("side").map(|written| key(written).replace(' ', "-").into());
    let titled = record.get("title").map(|title| names.find(&format!("{name}, {title}"), side.as_ref()));
    let force = match titled {
        Some(Ok(Some(force))) => force,
        _ => names.find(name, side.as_ref())?.ok_or_else(|| unknown(name))?,
    };
    match side {
        Some(side) if side != force.side && sides.contains(&side) => {
            Err(format!("{} is not of the side \"{side}\"", force.name))
        }
        _ => Ok(force),
    }
}

static MOVE: LazyLock<Regex> = LazyLock::new(|| {
    let hex = r"[(\[]?\s*-?[0-9]+(?:\.|\s*[,;/]\s*|\s+)-?[0-9]+\s*[)\]]?";
    Regex::new(&format!(r#"^(.+?)(?:\s+(?:to|at|-|–|->|→))?[\s,;:|="]+({hex})[\s,;|."]*$"#))
        .expect("it is a pattern")
});

fn as_line(row: &Row) -> String {
    let cells: Vec<&str> = row.cells.values().map(String::as_str).collect();
    text::one_line(&cells.join(" ").replace('"', " ")).replace('(', " (")
}

/// Whether it is mostly lines such as "Cruft 41,44", which are too short to be a roster's rows.
pub fn has_moves(grid: &Grid) -> bool {
    let is_move = |line: &String| line.matches([',', ';']).count() <= 2 && MOVE.is_match(line);
    grid.rows.iter().filter(|row| row.cells.len() <= 3).map(as_line).filter(is_move).count() * 2
        >= grid.rows.len()
}

/// Lines such as "Cruft 41,44", perhaps under a title.
fn unheaded(grid: Grid, names: &Names, remarks: &mut Remarks) -> Table {
    let mut records = Vec::new();
    for row in grid.rows {
        let line = as_line(&row);
        if let Some((_, [name, hex])) = MOVE.captures(&line).map(|found| found.extract()) {
            records.push(Record::new(row.line, [("name", name.to_owned()), ("hex", hex.to_owned())].into()));
            continue;
        }
        let shown = text::beginning(&line);
        // A force's name, alone or before a number, is a mistyped move and no title.
        let mut ends =
            shown.match_indices(|c: char| c.is_ascii_digit()).map(|(end, _)| end).chain([shown.len()]);
        let is_move = ends.any(|end| names.find(&shown[..end], None) != Ok(None));
        if records.is_empty() && !is_move {
            remarks.warn(row.line, format!("\"{shown}\" has no hex, and is left out"));
        } else if line.contains(char::is_alphanumeric) {
            let why = "is not a name and a hex, such as Cruft 41,44. Anything more needs a row of headings.";
            remarks.fault(row.line, format!("\"{shown}\" {why}"));
        }
    }
    if records.is_empty() {
        remarks
            .fault(0, "it has neither headings, such as Name, Hex, Strength, nor lines such as Cruft 41,44");
    }
    Table { columns: ["name", "hex"].into(), records, has_decimal_commas: false }
}
