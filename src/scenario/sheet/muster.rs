//! A roster: one row for each force.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::{
    forces::{Force, MOST_FORCES, Roster},
    ids::{ForceId, SideId},
    map::{MOST_HEXES_ACROSS, Map},
    text,
};

use super::{
    Known, Muster, Remarks, chain, columns,
    entry::Entry,
    gaps, known,
    names::{Names, folded},
    positions,
    record::Record,
    sides::Sides,
    table,
    table::{NOT_A_FORCE, Table},
};
use crate::scenario::{
    File, Reading,
    naming::{Ids, some_of},
};

const POSITION_LIST: &str =
    "it seems to be a position list, which only its own game can check: send it on that game's Files page";

pub fn roster(file: &File, known: &Known) -> Reading<Muster> {
    let mut remarks = Remarks::default();
    let grid = table::grid(file, &mut remarks)?;
    let Some((top, _)) = columns::heading_row(&grid) else {
        let why = "it has no row of headings, such as Name, Side, Level, Commander, Column, Row";
        return Err(vec![file.says(if positions::has_moves(&grid) { POSITION_LIST } else { why })]);
    };
    let heading_line = grid.rows[top].line;
    let mut table = Table::under(top, grid, &mut remarks);
    chain::unfold(&mut table, known.forces, &mut remarks);
    if known.forces.is_empty() {
        lacks(&table).into_iter().for_each(|why| remarks.fault(heading_line, why));
    }
    let mut sides = Sides::besides(known.sides);
    if remarks.faults.iter().any(|(line, _)| *line <= heading_line) {
        return remarks.about(file, Muster { sides: sides.all, forces: Vec::new() });
    }
    let widest = Map::blank(MOST_HEXES_ACROSS, MOST_HEXES_ACROSS);
    let map = known.map.unwrap_or(&widest);

    let mut rows = Vec::new();
    for record in &table.records {
        if is_aside(record, &table) {
            remarks.warn(record.line, NOT_A_FORCE);
            continue;
        }
        let side = record.get("side").map(|written| sides.read(written, record.line, &mut remarks));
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
    let all = |entries: &[Entry]| -> Vec<Force> {
        entries.iter().map(|entry| &entry.force).chain(others.iter().copied()).cloned().collect()
    };
    if entries.iter().any(|entry| !entry.has_side) {
        let linked = Roster::from(all(&entries));
        gaps::fill_sides(&mut entries, &linked, &mut remarks);
    }
    let whole = gaps::fill_hexes(&entries, all(&entries), &mut remarks);
    for (entry, force) in entries.iter().zip(whole.iter()) {
        whole.faults_of(force, map).into_iter().for_each(|why| remarks.fault(entry.record.line, why));
    }
    let named: Vec<&Entry> = entries.iter().filter(|entry| entry.is_arm_by_name).collect();
    if let Some(first) = named.first() {
        let names = some_of(&named.iter().map(|entry| &entry.force.name).collect::<Vec<_>>());
        remarks.warn(first.record.line, format!("with no Arm given, the name is taken to show it: {names}"));
    }
    if entries.len() + others.len() > MOST_FORCES {
        remarks.fault(
            0,
            format!("with those already there, the game would have more than {MOST_FORCES} forces"),
        );
    }
    remarks
        .about(file, Muster { sides: sides.all, forces: whole.iter().take(entries.len()).cloned().collect() })
}

/// What is wrong with the headings of a game's first roster.
fn lacks(table: &Table) -> Vec<String> {
    let has = |column: &&str| table.columns.contains(column);
    let lacking = ["name", "level", "side"].into_iter().filter(|column| !has(column));
    let headings = lacking.map(|column| format!("\"{}\"", columns::heading(column)));
    if ["level", "commander", "player"].iter().any(has) {
        headings.map(|heading| format!("there is no column {heading}")).collect()
    } else {
        let lacking = headings.collect::<Vec<_>>().join(" or ");
        vec![format!("{POSITION_LIST}. It is no roster, since there is no column {lacking}.")]
    }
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

fn link(entries: &mut [Entry], others: &[&Force], given: &BTreeSet<&str>, remarks: &mut Remarks) {
    let forces = entries.iter().map(|entry| &entry.force).chain(others.iter().copied());
    let names = Names::new(forces, |force| given.contains(force.id.as_str()));
    let links = entries.iter().map(|Entry { record, force, has_side, .. }| {
        [("commander", &force.chain.commander), ("attached_to", &force.chain.attached_to)].map(
            |(column, held)| {
                let laid_out = record.above.filter(|_| column == "commander");
                let Some(written) = record.get(column) else {
                    return laid_out.map(|above| entries[above].force.id.clone()).or(held.clone());
                };
                let above = names.superior(written, has_side.then_some(&force.side));
                Some(above.map_err(|why| remarks.fault(record.line, why)).ok()??.id.clone())
            },
        )
    });
    for ([commander, attached_to], entry) in links.collect::<Vec<_>>().into_iter().zip(entries) {
        (entry.force.chain.commander, entry.force.chain.attached_to) = (commander, attached_to);
    }
}
