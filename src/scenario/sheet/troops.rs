//! A row's arm and strength. A battery is counted in guns, and all else in men.

use adjutant_rules::model::{
    forces::{Arm, Force, Level},
    text,
};

use super::{
    Remarks, cell_text,
    columns::{spelt_out, squeezed},
    names::key,
    numbers,
    record::Record,
};

/// No gun had more men than this, and no battery more guns.
const MOST_MEN_TO_A_GUN: u32 = 50;
const MOST_GUNS_IN_A_BATTERY: u32 = 12;
/// Nor had any battalion.
const MOST_GUNS_IN_A_UNIT: u32 = 30;

/// The arm that a unit's level or its guns show.
pub fn arm_shown(record: &Record) -> Option<Arm> {
    let men = record.get("men").or(record.get("strength")).and_then(|text| numbers::whole(text).ok());
    let serves = |guns: u32| guns > 0 && men.unwrap_or(0) <= u64::from(guns) * u64::from(MOST_MEN_TO_A_GUN);
    match spelt_out(&squeezed(record.get("level").unwrap_or_default())) {
        "battery" | "artillery" | "section" => Some(Arm::Artillery),
        "horsebattery" => Some(Arm::HorseArtillery),
        "squadron" => Some(Arm::Cavalry),
        _ => record.get("guns").and_then(guns).is_some_and(serves).then_some(Arm::Artillery),
    }
}

/// The arm that a unit's name suggests. Heavy artillery and dismounted cavalry fought on foot.
pub fn arm_named(name: &str) -> Option<Arm> {
    // An apostrophe is part of "Batt'y".
    let name = key(&name.replace(['\'', '’'], ""));
    let has = |words: &[&str]| name.split(' ').any(|word| words.contains(&spelt_out(word)));
    let is_guns = has(&["battery"]) || has(&["artillery"]) && !has(&["heavy", "hvy"]);
    match (is_guns, has(&["cavalry", "cav"]) && !has(&["dismounted"])) {
        (true, _) if has(&["horse"]) => Some(Arm::HorseArtillery),
        (true, _) => Some(Arm::Artillery),
        (false, is_cavalry) => is_cavalry.then_some(Arm::Cavalry),
    }
}

fn guns(text: &str) -> Option<u32> {
    let lower = text.to_lowercase();
    numbers::whole(lower.trim_end_matches("guns").trim_end()).ok()?.try_into().ok()
}

/// What the columns Men and Guns say, where that is to stand in the place of Strength.
pub fn strength(record: &Record, force: &Force, remarks: &mut Remarks) -> Option<u32> {
    let given = |column| record.get(column).filter(|text| !cell_text::means_nothing(text));
    match given("guns").map(|text| (guns(text), text::beginning(text))) {
        Some((Some(guns), _)) if force.troops.is_guns() => return Some(guns),
        None | Some((Some(0), _)) => {}
        Some((Some(_), _)) => remarks.warn(
            record.line,
            format!(
                "{} is counted in men, so its guns are left out. Give them a row of their own.",
                force.name
            ),
        ),
        Some((None, shown)) => {
            remarks.warn(record.line, format!("Guns: \"{shown}\" is not one number, and is left out"));
        }
    }
    if let Some(text) = given("strength") {
        let is_large = numbers::whole(text).is_ok_and(|number| number > MOST_GUNS_IN_A_UNIT.into());
        // Only a roster that was taken out of a game has this column, and there the number is of guns.
        let is_ours = record.get("still_turns").is_some();
        if force.troops.is_guns() && force.level == Level::Unit && is_large && !is_ours {
            let why =
                format!("{} is read as {text} guns. If those are its men, add a column Guns.", force.name);
            remarks.warn(record.line, why);
        }
        return None;
    }
    let men = numbers::whole(given("men")?)
        .and_then(|men| u32::try_from(men).map_err(|_| format!("\"{men}\" is too large")));
    let men = men.map_err(|why| remarks.fault(record.line, format!("Men: {why}"))).ok()?;
    if !force.troops.is_guns() {
        return Some(men);
    }
    let are_guns = men <= MOST_GUNS_IN_A_BATTERY;
    let fate = if are_guns { "are taken to be guns" } else { "are left out" };
    remarks.warn(
        record.line,
        format!(
            "{} is counted in guns, so its {men} men {fate}. Give their number in a column Guns.",
            force.name
        ),
    );
    are_guns.then_some(men)
}
