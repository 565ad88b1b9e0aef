//! A roster: one row for each force.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{
    Known, Muster, Remarks, cell, columns, hexes, known,
    names::{Names, folded},
    table::{self, Record, Table},
};
use crate::{
    address,
    game::{
        forces::{Force, Level, MOST_FORCES, Roster},
        ids::{ForceId, SideId},
        map::{Hex, MOST_HEXES_ACROSS, Map},
        text,
    },
    scenario::{File, Reading, naming::Ids},
};

/// A row's force, which may yet take its side and hex from its commander.
struct Entry<'a> {
    record: &'a Record,
    force: Force,
    has_side: bool,
    has_hex: bool,
}

pub fn roster(file: &File, known: &Known) -> Reading<Muster> {
    let mut remarks = Remarks::default();
    let grid = table::grid(file, &mut remarks)?;
    let (top, _) = columns::heading_row(&grid).ok_or_else(|| {
        vec![file.says("it has no row of headings, such as Name, Side, Level, Commander, Column, Row")]
    })?;
    let heading_line = grid.rows[top].line;
    let table = Table::under(top, grid, &mut remarks);
    let mut muster = Muster { sides: known.sides.to_vec(), forces: Vec::new() };
    if known.forces.is_empty() {
        for needed in [&["name"][..], &["level"], &["side"], &["hex", "column"]] {
            if !needed.iter().any(|column| table.columns.contains(column)) {
                remarks
                    .fault(heading_line, format!("there is no column \"{}\"", columns::heading(needed[0])));
            }
        }
    }
    if remarks.faults.iter().any(|(line, _)| *line <= heading_line) {
        return remarks.about(file, muster);
    }
    let widest = Map::blank(MOST_HEXES_ACROSS, MOST_HEXES_ACROSS);
    let map = known.map.unwrap_or(&widest);

    let mut rows = Vec::new();
    for record in &table.records {
        if is_aside(record, &table) {
            remarks.warn(record.line, "this row is not a force, and is left out");
            continue;
        }
        let side = record.get("side").map(|written| known::side(&mut muster.sides, written));
        rows.push((
            record,
            side.map(|side| side.map_err(|why| remarks.fault(record.line, why)).unwrap_or_default()),
        ));
    }
    if rows.is_empty() {
        remarks.fault(heading_line, "there are no forces under these headings");
    }
    let before = known::forces(&rows, known.forces, &mut remarks);
    let given: BTreeSet<&str> = known
        .forces
        .iter()
        .map(|force| force.id.as_str())
        .chain(rows.iter().filter_map(|row| row.0.get("id")))
        .collect();
    let ids = ids_of(&rows, &before, &given, &mut remarks);
    let mut entries: Vec<Entry> = (rows.into_iter().zip(before).zip(ids))
        .map(|(((record, side), before), id)| {
            Entry::read(record, (id, side), before, &table, map, &mut remarks)
        })
        .collect();

    let listed: BTreeSet<&ForceId> = entries.iter().map(|entry| &entry.force.id).collect();
    let others: Vec<&Force> = known.forces.iter().filter(|force| !listed.contains(&force.id)).collect();
    link(&mut entries, &others, &given, &mut remarks);
    let all = |entries: &[Entry]| {
        Roster::from(
            entries
                .iter()
                .map(|entry| &entry.force)
                .chain(others.iter().copied())
                .cloned()
                .collect::<Vec<_>>(),
        )
    };
    if entries.iter().any(|entry| !entry.has_side || !entry.has_hex) {
        let linked = all(&entries);
        inherit(&mut entries, &linked, &mut remarks);
    }
    let whole = all(&entries);
    for entry in &entries {
        whole.faults_of(&entry.force, map).into_iter().for_each(|why| remarks.fault(entry.record.line, why));
    }
    if entries.len() + others.len() > MOST_FORCES {
        remarks.fault(
            0,
            format!("with those already there, the game would have more than {MOST_FORCES} forces"),
        );
    }
    muster.forces = entries.into_iter().map(|entry| entry.force).collect();
    remarks.about(file, muster)
}

/// A subheading, a footnote or a total.
fn is_aside(record: &Record, table: &Table) -> bool {
    table.columns.contains("level")
        && (record.cells.len() == 1 || record.is_total() && record.get("level").is_none())
}

fn ids_of(
    rows: &[(&Record, Option<SideId>)],
    before: &[Option<&Force>],
    given: &BTreeSet<&str>,
    remarks: &mut Remarks,
) -> Vec<ForceId> {
    let mut lines: BTreeMap<String, usize> = BTreeMap::new();
    let mut made = Ids::besides(given.iter().copied());
    let mut ids = Vec::new();
    for ((record, _), before) in rows.iter().zip(before) {
        let own = before.map(|force| force.id.as_str()).or(record.get("id"));
        let id =
            own.map_or_else(|| made.make(&folded(record.get("name").unwrap_or_default())), str::to_owned);
        if let Some(line) = lines.insert(id.clone(), record.line) {
            remarks.fault(record.line, format!("line {line} has the same id, \"{}\"", text::beginning(&id)));
        }
        ids.push(id.into());
    }
    ids
}

impl<'a> Entry<'a> {
    /// What is at fault keeps a harmless value, so that the rest can still be checked.
    fn read(
        record: &'a Record,
        (id, side): (ForceId, Option<SideId>),
        before: Option<&Force>,
        table: &Table,
        map: &Map,
        remarks: &mut Remarks,
    ) -> Self {
        let (hex, given) =
            (hexes::of(record, map, table.has_decimal_commas, remarks), cell::fields(record, remarks));
        let mut fault = |why: String| remarks.fault(record.line, why);
        if before.is_none() && record.get("level").is_none_or(cell::means_nothing) {
            fault("it needs a level: army, corps, division, brigade or unit".to_owned());
        }
        if let Some(force) = before.filter(|force| side.as_ref().is_some_and(|side| *side != force.side)) {
            fault(format!(
                "{} is already in the game on another side, and a force keeps its side",
                force.name
            ));
        }
        let (has_side, has_hex) = (before.is_some() || side.is_some(), before.is_some() || hex != Ok(None));
        let bare = match before {
            Some(force) => Force::new(id, force.name.clone(), force.side.clone(), force.level, force.hex),
            None => Force::new(id, String::new(), side.unwrap_or_default(), Level::Unit, Hex(0, 0)),
        };
        let mut fields = bare.fields();
        for (field, value) in before.iter().flat_map(|force| force.fields()) {
            let is_condition =
                matches!(&*field, "disrupted" | "routed") && table.columns.contains("condition");
            if !is_condition && !table.columns.contains(field.as_str()) {
                fields.insert(field, value);
            }
        }
        let held = before.map(Force::fields).unwrap_or_default();
        for (field, value) in given {
            let unchanged = held.get(&field).filter(|held| cell::is_same(held, &value));
            fields.insert(field, unchanged.cloned().unwrap_or(value));
        }
        fields.extend(record.get("name").map(|name| ("name".to_owned(), json!(name))));
        let mut force = cell::force_of(fields).map_err(&mut fault).unwrap_or(bare);
        force.hex = hex.ok().flatten().unwrap_or(force.hex);
        if let Some(typed) = record.get("player").filter(|typed| !cell::means_nothing(typed)) {
            force.player = address::parse(typed).map_err(fault).ok();
        }
        Self { record, force, has_side, has_hex }
    }
}

fn link(entries: &mut [Entry], others: &[&Force], given: &BTreeSet<&str>, remarks: &mut Remarks) {
    let forces = entries.iter().map(|entry| &entry.force).chain(others.iter().copied());
    let names = Names::new(forces, |force| given.contains(force.id.as_str()));
    let links = entries.iter().map(|Entry { record, force, has_side, .. }| {
        [("commander", &force.commander), ("attached_to", &force.attached_to)].map(|(column, held)| {
            let Some(written) = record.get(column) else { return held.clone() };
            let above = names.superior(written, has_side.then_some(&force.side));
            Some(above.map_err(|why| remarks.fault(record.line, why)).ok()??.id.clone())
        })
    });
    for ([commander, attached_to], entry) in links.collect::<Vec<_>>().into_iter().zip(entries) {
        (entry.force.commander, entry.force.attached_to) = (commander, attached_to);
    }
}

/// A force with no side or hex of its own takes that of the nearest above it that has one.
fn inherit(entries: &mut [Entry], linked: &Roster, remarks: &mut Remarks) {
    let lacking = |has: fn(&Entry) -> bool| -> BTreeSet<ForceId> {
        entries.iter().filter(|entry| !has(entry)).map(|entry| entry.force.id.clone()).collect()
    };
    let (sideless, unplaced) = (lacking(|entry| entry.has_side), lacking(|entry| entry.has_hex));
    for Entry { record, force, has_side, has_hex } in entries {
        let nearest = |lacking: &BTreeSet<ForceId>| {
            linked.superiors(linked.get(&force.id)?).find(|above| !lacking.contains(&above.id))
        };
        let (with_side, with_hex) = (nearest(&sideless), nearest(&unplaced));
        match with_side {
            _ if *has_side => {}
            Some(above) => force.side = above.side.clone(),
            None => remarks.fault(record.line, "it needs a side"),
        }
        match with_hex {
            _ if *has_hex => {}
            Some(above) => {
                force.hex = above.hex;
                remarks.warn(
                    record.line,
                    format!("it has no hex, and is put with {} at {}", above.name, above.hex),
                );
            }
            None => remarks.fault(record.line, "it needs a hex"),
        }
    }
}
