//! One row of a roster, as a force.

use adjutant_rules::model::{
    forces::{Force, Level},
    ids::{ForceId, SideId},
    map::{Hex, Map},
};
use serde_json::json;

use super::{Remarks, cell, cell_text, hexes, record::Record, table::Table, troops};
use crate::{address, report::wording::Worded};

/// A row's force, which may yet take its side and hex from its commander.
pub struct Entry<'a> {
    pub record: &'a Record,
    pub force: Force,
    pub has_side: bool,
    pub has_hex: bool,
    pub is_arm_by_name: bool,
}

impl<'a> Entry<'a> {
    /// What is at fault keeps a harmless value, so that the rest can still be checked.
    pub fn read(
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
        if before.is_none() && record.get("level").is_none_or(cell_text::means_nothing) {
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
            Some(force) => {
                Force::new(id, force.name.clone(), force.side.clone(), force.level, force.position.hex)
            }
            None => Force::new(id, String::new(), side.unwrap_or_default(), Level::Unit, Hex(0, 0)),
        };
        let mut fields = bare.fields();
        for (field, value) in before.iter().flat_map(|force| force.fields()) {
            let also_under = match &*field {
                "disrupted" | "routed" => "condition",
                "strength" if before.is_some_and(|force| force.troops.is_guns()) => "guns",
                "strength" => "men",
                field => field,
            };
            if record.is_implied || ![&*field, also_under].iter().any(|column| table.columns.contains(column))
            {
                fields.insert(field, value);
            }
        }
        let held = before.map(Force::fields).unwrap_or_default();
        for (field, value) in given {
            let unchanged = held.get(&field).filter(|held| cell::is_same(held, &value));
            fields.insert(field, unchanged.cloned().unwrap_or(value));
        }
        fields.extend(record.get("name").map(|name| ("name".to_owned(), json!(name))));
        let mut force = cell::force_of(fields).map_err(|why| fault(why.words())).unwrap_or(bare);
        force.position.hex = hex.ok().flatten().unwrap_or(force.position.hex);
        force.position.settle();
        if let Some(typed) = record.get("player").filter(|typed| !cell_text::means_nothing(typed)) {
            force.player = address::parse(typed).map_err(fault).ok();
        }
        let mut is_arm_by_name = false;
        if force.level == Level::Unit && force.troops.arm.is_none() {
            let (shown, named) = (troops::arm_shown(record), troops::arm_named(&force.name));
            // Of a force that the game has, the name is no news.
            force.troops.arm = shown.or(named.filter(|_| before.is_none()));
            is_arm_by_name = force.troops.arm != shown;
        }
        force.troops.strength = troops::strength(record, &force, remarks).or(force.troops.strength);
        Self { record, force, has_side, has_hex, is_arm_by_name }
    }
}
