//! Forces as the spreadsheets that can be brought in again.

use adjutant_rules::model::{
    forces::{Force, Roster},
    ids::ForceId,
    side::Side,
};

use crate::scenario::{
    sheet,
    sheet::{FIELDS, Names},
};

pub const TEMPLATE: &str = concat!("\u{feff}", include_str!("../../../../config/roster-template.csv"));

/// A roster starts with these, and goes on with every other field.
const FIRST: [&str; 11] =
    ["name", "side", "level", "commander", "title", "column", "row", "rating", "player", "arm", "strength"];

const POSITIONS: [&str; 14] = [
    "name",
    "title",
    "side",
    "column",
    "row",
    "strength",
    "fatigue",
    "disrupted",
    "routed",
    "enemy_in_sight",
    "off_map",
    "facing",
    "formation",
    "id",
];

pub fn roster(forces: &Roster, sides: &[Side]) -> anyhow::Result<String> {
    let others = FIELDS.iter().map(String::as_str).filter(|field| !FIRST.contains(field) && *field != "hex");
    sheet_of(forces, sides, &FIRST.into_iter().chain(others).collect::<Vec<_>>())
}

pub fn positions(forces: &Roster, sides: &[Side]) -> anyhow::Result<String> {
    sheet_of(forces, sides, &POSITIONS)
}

/// Sides and commanders go by name, or by id where the name would be read as another's.
fn sheet_of(forces: &Roster, sides: &[Side], columns: &[&str]) -> anyhow::Result<String> {
    let names = Names::new(forces.iter(), |_| true);
    let side = |force: &Force| {
        let own = sides.iter().find(|side| side.id == force.side);
        let plain = own.filter(|side| sheet::side_named(sides, side.name.trim()) == Some(side));
        plain.map_or_else(|| force.side.to_string(), |side| side.name.clone())
    };
    let superior = |id: &ForceId, force: &Force| {
        let name = forces.name(id);
        let is_plain = names
            .find(&name, Some(&force.side))
            .is_ok_and(|found| found.is_some_and(|found| found.id == *id));
        if is_plain { name } else { id.to_string() }
    };
    let row = |force: &Force| {
        let fields = force.fields();
        let cell = |column: &&str| match *column {
            // In one cell, a spreadsheet might make a number of the hex.
            "column" => Some(force.position.hex.0.to_string()),
            "row" => Some(force.position.hex.1.to_string()),
            "side" => Some(side(force)),
            "commander" => force.chain.commander.as_ref().map(|id| superior(id, force)),
            "attached_to" => force.chain.attached_to.as_ref().map(|id| superior(id, force)),
            field => fields.get(field).map(sheet::written),
        };
        columns.iter().map(cell).map(Option::unwrap_or_default).collect()
    };
    let headings = columns.iter().map(|column| sheet::heading(column)).collect();
    super::csv(std::iter::once(headings).chain(forces.iter().map(row)))
}
