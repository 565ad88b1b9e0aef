//! Where each row stands in a chain of command, with the cells that were left blank for "as above".

use std::collections::BTreeMap;

use adjutant_rules::model::forces::{Force, Level};

use crate::scenario::sheet::{
    Remarks, cell, cell_text,
    columns::LEVELS,
    names::{has_rank, key, surname},
    record::Record,
    sides,
    table::{NOT_A_FORCE, Table},
};

pub struct Row {
    pub record: Record,
    /// Alike for all spellings of one side.
    pub side: String,
    pub level: Level,
    /// The formations above it, from the top down.
    pub path: Vec<(Level, String)>,
    /// What it has in the column of its own level.
    pub own: Option<String>,
}

/// What the row before had in each of [`LEVELS`].
type Carried = [Option<String>; 4];

pub fn read(table: &mut Table, known: &[Force], remarks: &mut Remarks) -> Vec<Row> {
    if known.is_empty() && table.columns.contains("army") && table.columns.insert("side") {
        for Record { cells, .. } in &mut table.records {
            cells.extend(cells.get("army").cloned().map(|army| ("side", army)));
        }
    }
    let levels: BTreeMap<String, Level> = known.iter().map(|force| (key(&force.name), force.level)).collect();
    // In a column that repeats itself, a blank means none.
    let repeats = LEVELS.map(|(column, _)| {
        let is_same = |pair: &[Record]| pair[0].get(column) == pair[1].get(column);
        table.records.windows(2).any(|pair| is_same(pair) && written(&pair[0], column).is_some())
    });
    let (mut rows, mut side, mut carried, mut guessed) = (Vec::new(), None, Carried::default(), None);
    for mut record in std::mem::take(&mut table.records) {
        let is_total = record.is_total() && record.get("level").is_none();
        if let Some(new) = record.cells.remove("side").filter(|text| !is_ditto(text) && !is_total) {
            if side.as_deref().map(sides::meant) != Some(sides::meant(&new)) {
                carried = Carried::default();
            }
            side = Some(new);
        }
        record.cells.retain(|column, text| *column != "army" || !sides::is_usual(text));
        let Some(level) = level(&record, &levels).filter(|_| !is_total && !is_aside(&record, table, repeats))
        else {
            remarks.warn(record.line, NOT_A_FORCE);
            continue;
        };
        if carry(&mut carried, &record, level, repeats) {
            guessed.get_or_insert(record.line);
        }
        let mut row = Row::new(record, level, &carried);
        if let Some(side) = &side {
            row.side = sides::meant(side);
            row.record.cells.entry("side").or_insert(side.clone());
        }
        rows.push(row);
    }
    if let Some(line) = guessed {
        let why = "from here on, a blank corps, division or brigade is taken to be that of the row above. \
                   Write a dash where there is none.";
        remarks.warn(line, why);
    }
    rows
}

impl Row {
    fn new(mut record: Record, level: Level, carried: &Carried) -> Self {
        let named = LEVELS.iter().zip(carried).filter_map(|((_, of), name)| Some((*of, name.clone()?)));
        let own = named.clone().find(|(of, _)| *of == level).map(|(_, name)| name);
        if record.get("level").is_none_or(cell_text::means_nothing) {
            record.cells.insert("level", level.to_string());
        }
        Self { record, side: String::new(), level, path: named.filter(|(of, _)| *of > level).collect(), own }
    }
}

fn is_ditto(text: &str) -> bool {
    matches!(&*text.to_lowercase(), "\"" | "''" | "”" | "〃" | "do" | "do." | "ditto")
}

fn written<'a>(record: &'a Record, column: &str) -> Option<&'a str> {
    record.get(column).filter(|text| !is_ditto(text) && !cell_text::means_nothing(text))
}

/// A lone cell that is a subheading or a footnote.
fn is_aside(record: &Record, table: &Table, repeats: [bool; 4]) -> bool {
    let is_lone = |column| record.cells.len() == 1 && record.get(column).is_some();
    is_lone("name") && table.columns.contains("level")
        || LEVELS.iter().zip(repeats).any(|((column, _), repeats)| repeats && is_lone(column))
}

/// With no level given, a row is the lowest formation in it, unless it names a unit of that.
fn level(record: &Record, known: &BTreeMap<String, Level>) -> Option<Level> {
    if let Some(given) = written(record, "level") {
        return Some(cell::level(given).unwrap_or(Level::Unit));
    }
    let lowest = LEVELS.iter().rev().find_map(|(column, level)| Some((*level, written(record, column)?)));
    let Some(name) = record.get("name") else { return lowest.map(|(level, _)| level) };
    // The 5th Texas does not lead the Texas brigade.
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    let commanded =
        lowest.filter(|(_, formation)| has_rank(name) || !is_numbered && surname(name) == key(formation));
    known.get(&key(name)).copied().or(commanded.map(|(level, _)| level)).or(Some(Level::Unit))
}

/// Moves on to a row's formations, and says whether a blank was taken for the one above it.
fn carry(carried: &mut Carried, record: &Record, own: Level, repeats: [bool; 4]) -> bool {
    let (mut is_as_above, mut has_guessed) = (true, false);
    for (((column, level), held), repeats) in LEVELS.into_iter().zip(carried).zip(repeats) {
        match record.get(column) {
            Some(text) if is_ditto(text) => {}
            None if level > own && held.is_none() => {}
            None if level > own && is_as_above && !repeats => has_guessed = true,
            _ => {
                let itself = record.get("name").filter(|_| level == own);
                (*held, is_as_above) = (written(record, column).or(itself).map(str::to_owned), false);
            }
        }
    }
    has_guessed
}
