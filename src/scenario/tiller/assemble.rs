//! A whole battle, from its scenario, order of battle and map.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::{
    forces::{Force, MOST_FORCES},
    map::Map,
    side::Side,
    text,
};

use super::{
    command::Command,
    map, objectives,
    objectives::Owner,
    oob,
    oob::{Kind, Oob},
    scn,
    scn::Scn,
};
use crate::{
    report::wording::Worded,
    scenario::{
        Choices, File, MOST_SIDES, Reading, Scenario,
        file::find,
        naming::{as_name, some_of},
        notes::Notes,
    },
};

/// Room to move on a blank map, beyond the farthest unit.
const MARGIN: u32 = 10;
const MOST_NATIONS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub scenario: Scenario,
    /// Each nation in the battle, with the name of its side.
    pub nations: Vec<(String, String)>,
    pub owners: Vec<Owner>,
}

/// A nation for which no side is chosen is a side of its own.
pub fn battle(game: &File, beside: &[File], Choices { sides, owners, .. }: &Choices) -> Reading<Imported> {
    Notes::gather(|notes| {
        let mut scn = scn::read(game, notes)?;
        let oob = match scn.oob.as_ref().map(|name| find(beside, name).ok_or(name)) {
            Some(Ok(file)) => read_oob(file, notes),
            Some(Err(name)) => notes
                .stop(game.says(format!("its order of battle, {name}, is missing. Bring that file too."))),
            None => notes.stop(game.says("it names no order of battle (.oob) in its first lines")),
        };
        let (oob, map) = oob.zip(ground(game, &scn, beside, notes)).filter(|_| !notes.has_faults())?;
        sift(game, &mut scn, &oob, &map, notes);
        let mut command = Command::new(&oob, Some(&scn.records.pieces), sides);
        if command.forces.is_empty() {
            notes.warn(game.says("it places no units or leaders"));
            oob.entries.iter().for_each(|entry| drop(command.side_of(&entry.nation, sides)));
        }
        remark(game, &scn, &oob, notes);
        let (objectives, owners) =
            objectives::read(game, &scn.records.objectives, (&command, &map), owners, notes);
        let name = if scn.title.is_empty() { as_name(&game.name) } else { scn.title };
        let scenario = Scenario {
            sides: command.sides,
            forces: command.forces,
            map,
            objectives,
            last_turn: scn.turns_left,
            setup: false,
            ..Scenario::blank(name, scn.time, Default::default(), 1, 1)
        };
        if !notes.has_faults() {
            scenario.clone().check().err().into_iter().flatten().for_each(|why| notes.fault(game.says(why)));
        }
        Some(Imported { scenario, nations: command.nations, owners })
    })
}

/// Every leader and unit of an `.oob`, all at 0,0.
pub fn order_of_battle(file: &File, sides: &BTreeMap<String, String>) -> Reading<(Vec<Side>, Vec<Force>)> {
    Notes::gather(|notes| {
        let oob = read_oob(file, notes).filter(|_| !notes.has_faults())?;
        let Command { sides, forces, .. } = Command::new(&oob, None, sides);
        if forces.is_empty() {
            notes.fault(file.says("it has no leader or unit"));
        }
        if forces.len() > MOST_FORCES {
            notes.fault(
                file.says(format!("it has {} forces, and a game holds at most {MOST_FORCES}", forces.len())),
            );
        }
        if sides.len() > MOST_SIDES {
            notes.fault(
                file.says(format!(
                    "it has {} nations, and a game has at most {MOST_SIDES} sides",
                    sides.len()
                )),
            );
        }
        Some((sides, forces))
    })
}

fn read_oob(file: &File, notes: &mut Notes) -> Option<Oob> {
    let oob = oob::read(file, notes)?;
    if oob.entries.iter().map(|entry| &entry.nation).collect::<BTreeSet<_>>().len() > MOST_NATIONS {
        return notes.stop(file.says(format!("it has more than {MOST_NATIONS} nations")));
    }
    Some(oob)
}

fn ground(game: &File, scn: &Scn, beside: &[File], notes: &mut Notes) -> Option<Map> {
    if let Some(file) = scn.map.as_ref().and_then(|name| find(beside, name)) {
        let mut ground = map::read(file, beside, notes)?;
        ground.bridge(&scn.records.bridges, game, notes);
        return ground.into_map(file, notes);
    }
    let records = &scn.records;
    let hexes = records
        .pieces
        .values()
        .map(|piece| piece.hex)
        .chain(records.objectives.iter().map(|prize| prize.hex));
    let blank = Map::around(hexes, MARGIN);
    let (width, height) = (blank.width, blank.height);
    let lack =
        scn.map.as_ref().map_or("it names no map".to_owned(), |name| format!("its map, {name}, is missing"));
    notes.warn(game.says(format!("{lack}, so a blank map of {width} by {height} hexes is used")));
    Some(blank)
}

/// Keeps the pieces that are a leader or unit of the order of battle, and have a hex.
fn sift(game: &File, scn: &mut Scn, oob: &Oob, map: &Map, notes: &mut Notes) {
    let placeable = oob.entries.iter().filter(|entry| !matches!(entry.kind, Kind::Formation(_)));
    let names: BTreeMap<&String, &String> = placeable.map(|entry| (&entry.path, &entry.name)).collect();
    let (pieces, mut strangers) = (&mut scn.records.pieces, Vec::new());
    let all = pieces.len();
    pieces.retain(|path, piece| {
        let Some(name) = names.get(path) else {
            strangers.push(format!("{} on line {}", text::beginning(path), piece.line));
            return false;
        };
        let Err(why) = map.check(piece.hex).map_err(|off| off.words()) else { return true };
        if piece.arrives.is_some() {
            piece.hex = map.held_within(piece.hex);
            notes.warn(game.at(piece.line, format!("{name} will enter at {}, since {why}", piece.hex)));
            return true;
        }
        if piece.hex.0 < 0 || piece.hex.1 < 0 {
            notes.warn(game.at(piece.line, format!("{name} is left out, since {why}")));
        } else {
            notes.fault(game.at(piece.line, format!("{name}: {why}")));
        }
        false
    });
    let (file, which) = (scn.oob.as_deref().unwrap_or_default(), some_of(&strangers));
    if strangers.len() * 2 > all {
        notes.fault(game.says(format!(
            "most of what it places is not in {file} ({which}). Is that file of another battle or version?"
        )));
    } else if !strangers.is_empty() {
        notes.warn(game.says(format!("what {file} has no unit or leader for is left out: {which}")));
    }
}

/// Says where our battle will differ from the game's.
fn remark(game: &File, scn: &Scn, oob: &Oob, notes: &mut Notes) {
    let is_split = |path| scn.records.pieces.get(path).is_some_and(|piece: &scn::Piece| piece.is_split);
    let split: Vec<&String> =
        oob.entries.iter().filter(|entry| is_split(&entry.path)).map(|entry| &entry.name).collect();
    if !split.is_empty() {
        notes.warn(
            game.says(format!(
                "detachments are counted with the main body of their unit: {}",
                some_of(&split)
            )),
        );
    }
    if scn.records.uncertain > 0 {
        let groups = text::count(scn.records.uncertain, "group");
        notes.warn(
            game.says(format!("the game may delay {groups} of reinforcements; here they come on time")),
        );
    }
}
