//! A chain of command laid out as historians do, in columns: Corps, Division, Brigade, Regiment.

mod officers;
mod rows;

use std::{cmp::Reverse, collections::BTreeMap};

use adjutant_rules::model::forces::{Force, Level};

use self::rows::Row;
use super::{
    Remarks, cell_text,
    columns::{LEVELS, UNITS},
    names::{key, leader, surname},
    record::Record,
    table::Table,
};

/// Gives every row a name and a level, and adds a row for each formation that has none of its own.
pub fn unfold(table: &mut Table, known: &[Force], remarks: &mut Remarks) {
    name_units(table);
    if !LEVELS.iter().any(|(column, _)| table.columns.contains(column)) {
        return;
    }
    let mut rows = rows::read(table, known, remarks);
    officers::name(&mut rows, table, known, remarks);
    table.columns.extend(["name", "level"]);
    table.records = Chain::of(rows, known).into_records();
}

fn name_units(table: &mut Table) {
    for column in UNITS {
        if table.columns.contains(column) {
            table.columns.extend(["name", "level"]);
        }
        for Record { cells, .. } in &mut table.records {
            let Some(unit) = cells.remove(column).filter(|unit| !cell_text::means_nothing(unit)) else {
                continue;
            };
            // Beside a name, which is its colonel's, it is the title.
            cells.entry(if cells.contains_key("name") { "title" } else { "name" }).or_insert(unit);
            cells.entry("level").or_insert(column.to_owned());
        }
    }
}

struct Chain<'a> {
    rows: Vec<Row>,
    /// The rows that are formations, by side, level and each thing that they may be called.
    formations: BTreeMap<(String, Level, String), Vec<usize>>,
    /// The game's own officers, by level and surname.
    known: BTreeMap<(Level, String), Vec<&'a Force>>,
}

impl<'a> Chain<'a> {
    fn of(rows: Vec<Row>, known: &'a [Force]) -> Self {
        let mut chain = Self { rows, formations: BTreeMap::new(), known: BTreeMap::new() };
        for force in known {
            chain.known.entry((force.level, surname(&force.name))).or_default().push(force);
        }
        let mut places: Vec<usize> = (0..chain.rows.len()).collect();
        places.iter().for_each(|&place| chain.enter(place));
        // From the top down, since a brigade is told from its namesakes by its division.
        places.sort_by_key(|&place| Reverse(chain.rows[place].level));
        for place in places {
            if chain.rows[place].record.get("commander").is_none() {
                let path = chain.rows[place].path.clone();
                chain.rows[place].record.above = chain.formation(&path, place);
            }
        }
        chain
    }

    fn enter(&mut self, place: usize) {
        let Row { record, side, level, own, .. } = &self.rows[place];
        let names = [record.get("name"), record.get("title"), own.as_deref()].into_iter().flatten();
        for name in names.map(key).chain(record.get("name").map(surname)).filter(|_| *level > Level::Unit) {
            let places = self.formations.entry((side.clone(), *level, name)).or_default();
            if places.last() != Some(&place) {
                places.push(place);
            }
        }
    }

    /// The row of the formation at the end of a path that the row `asker` gives.
    fn formation(&mut self, path: &[(Level, String)], asker: usize) -> Option<usize> {
        let ((level, name), higher) = path.split_last()?;
        let called = |name| self.formations.get(&(self.rows[asker].side.clone(), *level, name));
        let namesakes = called(key(name)).or_else(|| called(leader(name)?)).cloned().unwrap_or_default();
        if let [only] = namesakes[..]
            && (higher.is_empty() || self.rows[only].record.get("commander").is_some())
        {
            return Some(only);
        }
        let above = self.formation(higher, asker);
        let under = |above| namesakes.iter().copied().find(|&place| self.rows[place].record.above == above);
        let place = under(above).or_else(|| under(None)).unwrap_or_else(|| self.imply(*level, name, asker));
        self.rows[place].record.above = above;
        Some(place)
    }

    fn imply(&mut self, level: Level, name: &str, asker: usize) -> usize {
        let Row { record, side, .. } = &self.rows[asker];
        let in_full = match self.known.get(&(level, leader(name).unwrap_or(key(name)))).map(Vec::as_slice) {
            Some([force]) => force.name.clone(),
            _ => officers::in_full(name, level),
        };
        let cells = [("name", in_full), ("level", level.to_string())].into_iter();
        let cells = cells.chain(record.get("side").map(|side| ("side", side.to_owned()))).collect();
        let record = Record { line: record.line, cells, above: None, is_implied: true };
        let row = Row { record, side: side.clone(), level, path: Vec::new(), own: Some(name.to_owned()) };
        self.rows.push(row);
        self.enter(self.rows.len() - 1);
        self.rows.len() - 1
    }

    /// In the file's order, each implied formation before the row that implied it.
    fn into_records(self) -> Vec<Record> {
        let mut rows: Vec<(usize, Row)> = self.rows.into_iter().enumerate().collect();
        rows.sort_by_key(|(_, row)| (row.record.line, Reverse(row.level)));
        let moved: BTreeMap<usize, usize> =
            rows.iter().enumerate().map(|(to, (from, _))| (*from, to)).collect();
        let record =
            |(_, Row { record, .. })| Record { above: record.above.map(|above| moved[&above]), ..record };
        rows.into_iter().map(record).collect()
    }
}
