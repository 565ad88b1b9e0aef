//! The columns that a sheet may have: every field of a force, under any of its usual headings.

use std::{collections::BTreeMap, sync::LazyLock};

use adjutant_rules::model::forces::{Force, Level};
use utoipa::{
    PartialSchema,
    openapi::{RefOr, Schema},
};

use super::grid::Grid;

/// The columns that each name a formation, from the top down.
pub const LEVELS: [(&str, Level); 4] = [
    ("army", Level::Army),
    ("corps", Level::Corps),
    ("division", Level::Division),
    ("brigade", Level::Brigade),
];

/// The columns that name a unit, and so give its level.
pub const UNITS: [&str; 2] = ["regiment", "battery"];

/// How far down the headings may be.
pub const ROWS_SEARCHED: usize = 50;

/// Taken from the force itself, so that a new field is a new column.
pub static FIELDS: LazyLock<Vec<String>> = LazyLock::new(|| match Force::schema() {
    RefOr::T(Schema::Object(force)) => force.properties.into_keys().collect(),
    _ => Vec::new(),
});

/// Columns that stand for a part of a field, or for several.
const FURTHER: [&str; 5] = ["column", "row", "condition", "men", "guns"];

const SYNONYMS: [(&str, &str); 26] = [
    ("id", "forceid unitid key"),
    ("name", "force unit officer leader forcename unitname officername leadername"),
    ("side", "nation faction team allegiance"),
    ("level", "echelon commandlevel"),
    ("commander", "parent reportsto superior under commanderid parentid commandername"),
    ("title", "command formationname designation"),
    ("hex", "position location pos coordinates coords xy newhex starthex columnrow"),
    ("column", "x col hexx hexcolumn"),
    ("row", "y hexy hexrow"),
    ("rating", "commandrating leaderrating grade"),
    ("player", "email mail emailaddress address playeremail playersemail playeraddress"),
    ("aliases", "alias aka alsoknownas othernames nickname nicknames"),
    ("men", "troops effectives strengthmen"),
    ("guns", "gun cannon cannons pieces strengthguns"),
    ("corps", "wing"),
    ("division", "div"),
    ("brigade", "bde"),
    ("arm", "branch"),
    ("condition", "status state"),
    ("disrupted", "disordered"),
    ("routed", "routing"),
    ("enemy_in_sight", "insight enemysighted seesenemy"),
    ("attached_to", "attached"),
    ("arrives", "arrival arrivaltime arrivesat"),
    ("oob", "oobpath"),
    ("seat", "playerseat"),
];

/// By squeezed heading: the column, and whether that is its own name.
static HEADINGS: LazyLock<BTreeMap<String, (&str, bool)>> = LazyLock::new(|| {
    let others = SYNONYMS
        .into_iter()
        .flat_map(|(column, words)| words.split(' ').map(move |word| (word.to_owned(), (column, false))));
    let own = FIELDS.iter().map(String::as_str).chain(FURTHER).chain(of_the_chain());
    others.chain(own.map(|column| (squeezed(column), (column, true)))).collect()
});

/// The columns that lay out a chain of command, from the top down.
pub fn of_the_chain<'a>() -> impl Iterator<Item = &'a str> {
    LEVELS.map(|(column, _)| column).into_iter().chain(UNITS)
}

/// Letters and digits alone, in lower case.
pub fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A squeezed word in full, if it is short for "battery" or "artillery". "Batt" may be a battalion.
pub fn spelt_out(word: &str) -> &str {
    match word {
        "bty" | "btry" | "btty" | "bttry" | "batty" | "baty" | "batry" | "battry" | "btys" | "btrys"
        | "batteries" => "battery",
        "art" | "arty" | "artl" | "artly" | "artil" | "artill" => "artillery",
        word => word,
    }
}

/// The column under a heading such as "Reports to" or "Strength (men)", and whether that is its own name.
pub fn named(heading: &str) -> Option<(&'static str, bool)> {
    let before_note = || Some((HEADINGS.get(&squeezed(heading.split_once(['(', '['])?.0))?.0, false));
    HEADINGS.get(spelt_out(&squeezed(heading))).copied().or_else(before_note)
}

/// "Enemy in sight"
pub fn heading(column: &str) -> String {
    let mut words = column.replace('_', " ");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

/// The place of the row of headings, and how many of them are known.
pub fn heading_row(grid: &Grid) -> Option<(usize, usize)> {
    let rows = grid.rows.iter().take(ROWS_SEARCHED).enumerate().filter_map(|(place, row)| {
        let known: Vec<&str> = row.cells.values().filter_map(|text| Some(named(text)?.0)).collect();
        let names_forces = of_the_chain().chain(["name", "id"]).any(|column| known.contains(&column));
        (names_forces && known.len() > 1).then_some((place, known.len()))
    });
    rows.rev().max_by_key(|(_, known)| *known)
}
