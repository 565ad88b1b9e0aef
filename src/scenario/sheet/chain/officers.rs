//! What the formations in a chain of columns are called, and who leads them.

use std::collections::BTreeMap;

use adjutant_rules::model::forces::{Force, Level};

use super::Row;
use crate::scenario::sheet::{
    Remarks, cell_text, columns,
    names::{key, surname},
    table::Table,
};

/// A formation goes by its officer's name where the row gives one, and has its own as the title.
pub fn name(rows: &mut [Row], table: &mut Table, known: &[Force], remarks: &mut Remarks) {
    let in_rows = rows.iter().flat_map(|row| {
        ["name", "title", "id"].into_iter().filter_map(|column| Some((row.record.get(column)?, row.level)))
    });
    let in_game =
        known.iter().flat_map(|force| [&*force.name, force.id.as_str()].map(|name| (name, force.level)));
    // The highest level at which each name is found.
    let mut listed = BTreeMap::new();
    for (name, level) in in_rows.chain(in_game) {
        let highest = listed.entry(surname(name)).or_insert(level);
        *highest = level.max(*highest);
    }
    let names_superiors = names_superiors(rows, &listed);
    if !names_superiors {
        table.columns.remove("commander");
    }
    let mut colonel = None;
    for row in rows {
        let given = row.record.cells.remove("commander").filter(|text| !cell_text::means_nothing(text));
        let (mut name, mut title) = (row.record.cells.remove("name"), None);
        let own = row.own.as_deref().map(|own| in_full(own, row.level));
        match given {
            Some(superior) if names_superiors => {
                let is_implied = !listed.contains_key(&surname(&superior)) && row.is_under(&superior);
                row.record.cells.extend((!is_implied).then_some(("commander", superior)));
            }
            Some(officer) if row.level > Level::Unit => title = name.replace(officer),
            Some(_) => colonel = colonel.or(Some(row.record.line)),
            None => {}
        }
        let Some(name) = name.or(own.clone()) else { continue };
        if let Some(title) = title.or(own).filter(|title| ![key(&name), surname(&name)].contains(&key(title)))
        {
            row.record.cells.entry("title").or_insert(title);
        }
        row.record.cells.insert("name", name);
    }
    if let Some(line) = colonel {
        remarks.warn(line, "Commander is taken to be each row's own officer, and is left out for a unit");
    }
}

/// Under Commander a historian puts the row's own officer, and a wargamer the one above him.
fn names_superiors(rows: &[Row], listed: &BTreeMap<String, Level>) -> bool {
    let (mut superiors, mut all) = (0, 0);
    for row in rows {
        if let Some(name) = row.record.get("commander").filter(|text| !cell_text::means_nothing(text)) {
            let is_senior = listed.get(&surname(name)).is_some_and(|level| *level > row.level);
            superiors += usize::from(is_senior || row.is_under(name));
            all += 1;
        }
    }
    superiors * 2 >= all
}

impl Row {
    fn is_under(&self, officer: &str) -> bool {
        self.path.iter().any(|(_, formation)| surname(formation) == surname(officer))
    }
}

/// A bare number is no name: "2" is the "2nd Brigade", and "XIV" the "XIV Corps".
pub fn in_full(written: &str, level: Level) -> String {
    let level = columns::heading(&level.to_string());
    let digits = written.trim_end_matches(|c: char| "stndrh.".contains(c));
    match digits.parse::<u8>() {
        Ok(number) => {
            let ending = match (number / 10 % 10, number % 10) {
                (1, _) | (_, 0 | 4..) => "th",
                (_, 1) => "st",
                (_, 2) => "nd",
                (_, 3) => "rd",
            };
            format!("{number}{ending} {level}")
        }
        Err(_) if written.chars().all(|c| "IVX".contains(c)) => format!("{written} {level}"),
        Err(_) => written.to_owned(),
    }
}
