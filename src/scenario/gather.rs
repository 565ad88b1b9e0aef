//! Whatever files a moderator brings together, read as the parts of one battle.

use std::collections::BTreeMap;

use adjutant_rules::{
    model::{
        forces::{Changes, Force, Roster},
        map::{Hex, Map},
        placing,
    },
    state::world::World,
};

use super::{
    File, Found, Reading, Scenario,
    choices::Choices,
    file::{file_name, find},
    kind::Kind,
    notes::Notes,
    read::Written,
    sheet,
    sheet::{Known, Muster},
    tiled,
    tiled::Tile,
    tiller,
    tiller::Owner,
};
use crate::report::wording::Worded;

/// Hexes left free beyond the farthest force, on a map that is made for a roster.
const MARGIN: u32 = 20;
/// Such a map reaches at least beyond this hex while there are forces to be placed.
const ROOM_TO_PLACE: Hex = Hex(79, 59);

/// As much of a battle as some files hold.
#[derive(Default)]
pub struct Parts {
    /// With one of these, there is no other part.
    pub scenario: Option<Scenario>,
    pub map: Option<Map>,
    pub muster: Option<Muster>,
    /// Each nation with the side that it has been given.
    pub nations: Vec<(String, String)>,
    pub owners: Vec<Owner>,
    /// The tiles that have no terrain of their own.
    pub tiles: Vec<Tile>,
}

impl Parts {
    pub fn map(&self) -> Option<&Map> {
        self.scenario.as_ref().map(|scenario| &scenario.map).or(self.map.as_ref())
    }

    pub fn forces(&self) -> Option<&Vec<Force>> {
        self.scenario
            .as_ref()
            .map(|scenario| &scenario.forces)
            .or(self.muster.as_ref().map(|muster| &muster.forces))
    }

    /// With blanks for what is lacking, and no name unless a file gave one.
    pub fn whole(&self) -> Scenario {
        self.scenario.clone().unwrap_or_else(|| {
            let start = "1862-09-17T06:00".parse().expect("the time is fixed and tested");
            let blank =
                Scenario::blank(String::new(), start, ["Union", "Confederate"].map(String::from), 0, 0);
            let (sides, forces) = self.muster.as_ref().map_or((blank.sides.clone(), Vec::new()), |muster| {
                (muster.sides.clone(), muster.forces.clone())
            });
            let hexes = forces
                .iter()
                .map(|force| if force.position.unplaced { ROOM_TO_PLACE } else { force.position.hex });
            Scenario {
                map: self.map.clone().unwrap_or_else(|| Map::around(hexes, MARGIN)),
                sides,
                forces,
                ..blank
            }
        })
    }
}

/// The files that are each a whole battle.
pub fn battles(files: &[File]) -> Vec<&File> {
    of_kinds(files, &[Kind::Scenario, Kind::TillerGame])
}

fn of_kinds<'a>(files: &'a [File], kinds: &[Kind]) -> Vec<&'a File> {
    files.iter().filter(|file| kinds.contains(&Kind::of(file))).collect()
}

/// The names of the other files that one refers to.
pub fn wanted(file: &File) -> Vec<String> {
    match Kind::of(file) {
        Kind::Scenario => Written::of(file).map(|written| written.wanted()).unwrap_or_default(),
        Kind::TillerGame | Kind::TillerMap => tiller::wanted(file),
        Kind::Tiled => tiled::wanted(file),
        _ => Vec::new(),
    }
}

/// `known` is what a game already has, if the files are for one.
pub fn gather(files: &[File], choices: &Choices, known: &Known<'_>) -> Reading<Parts> {
    let mut gatherer =
        Gatherer { files, choices, found: Found { value: Parts::default(), warnings: Vec::new() } };
    let battles = battles(files);
    match battles.iter().find(|file| Some(&file.name) == choices.battle.as_ref()).or(battles.first()) {
        Some(battle) => gatherer.read_battle(battle)?,
        None => gatherer.read_parts(known)?,
    }
    Ok(gatherer.found)
}

/// What a saved game or a position list would change on the field.
pub fn changes(files: &[File], world: &World, map: &Map) -> Reading<Changes> {
    match only(of_kinds(files, &[Kind::TillerGame, Kind::Sheet]), "saved game or position list")? {
        Some(save) if Kind::of(save) == Kind::TillerGame => {
            tiller::changes(save, &world.forces, map, world.now.time)
        }
        Some(list) => sheet::positions(list, &world.forces, map),
        None => Err(files
            .iter()
            .map(|file| file.says("it is neither a saved game nor a position list"))
            .collect()),
    }
}

fn only<'a>(files: Vec<&'a File>, what: &str) -> Result<Option<&'a File>, Vec<String>> {
    match files[..] {
        [first, second, ..] => {
            Err(vec![second.says(format!("there is another {what}, {}. Send one of them", first.name))])
        }
        _ => Ok(files.first().copied()),
    }
}

struct Gatherer<'a> {
    files: &'a [File],
    choices: &'a Choices,
    found: Found<Parts>,
}

impl<'a> Gatherer<'a> {
    fn keep<T>(&mut self, found: Found<T>) -> T {
        self.found.warnings.extend(found.warnings);
        found.value
    }

    fn named(&self, by: &File, name: &str) -> Result<&'a File, Vec<String>> {
        let bare = file_name(name);
        find(self.files, bare).ok_or_else(|| vec![by.says(format!("it needs {bare}, which is not with it"))])
    }

    fn read_battle(&mut self, file: &File) -> Result<(), Vec<String>> {
        let scenario = if Kind::of(file) == Kind::TillerGame {
            let tiller::Imported { scenario, nations, owners } =
                self.keep(tiller::battle(file, self.files, self.choices)?);
            (self.found.value.nations, self.found.value.owners) = (nations, owners);
            scenario
        } else {
            self.read_scenario(file)?
        };
        let checked = scenario.clone().check().map_err(|faults| Written::placed(file, faults))?;
        self.warn_of_places(&checked.forces, &scenario.map);
        self.found.value.scenario = Some(scenario);
        Ok(())
    }

    fn warn_of_places(&mut self, forces: &Roster, map: &Map) {
        let mut notes = Notes::default();
        for misplaced in placing::misplaced(forces, map) {
            notes.warn(misplaced.words());
        }
        self.found.warnings.extend(notes.warnings);
    }

    fn read_scenario(&mut self, file: &File) -> Result<Scenario, Vec<String>> {
        let written = Written::of(file)?;
        let map = written.map_file.as_ref().map(|name| self.read_map(self.named(file, name)?)).transpose()?;
        let roster = written.roster_file.as_ref().map(|name| self.named(file, name)).transpose()?;
        let mut scenario = written.scenario(map).map_err(|faults| Written::placed(file, faults))?;
        if let Some(roster) = roster {
            let known = Known { sides: &scenario.sides, forces: &scenario.forces, map: Some(&scenario.map) };
            let Muster { sides, forces } = self.read_muster(roster, &known)?;
            scenario.forces.retain(|own| !forces.iter().any(|listed| listed.id == own.id));
            scenario.forces.extend(forces);
            scenario.sides = sides;
        }
        Ok(scenario)
    }

    fn read_parts(&mut self, known: &Known<'_>) -> Result<(), Vec<String>> {
        // A submap comes with its parent.
        let mut maps = of_kinds(self.files, &[Kind::Tiled, Kind::TillerMap]);
        let parents: Vec<String> = maps.iter().flat_map(|map| wanted(map)).collect();
        maps.retain(|map| !parents.iter().any(|parent| parent.eq_ignore_ascii_case(&map.name)));
        let roster = only(of_kinds(self.files, &[Kind::Sheet, Kind::TillerOob]), "roster")?;

        let map = only(maps, "map")?.map(|map| self.read_map(map)).transpose();
        let ground = known.map;
        let known = Known { map: map.as_ref().map_or(None, |map| map.as_ref().or(known.map)), ..*known };
        let muster = roster.map(|roster| self.read_muster(roster, &known)).transpose();
        match (map, muster) {
            (Ok(None), Ok(None)) => Err(self.files.iter().map(useless).collect()),
            (Ok(map), Ok(muster)) => {
                if let Some(muster) = &muster {
                    let ground = map.as_ref().or(ground).cloned().unwrap_or_default();
                    self.warn_of_places(&muster.forces.clone().into(), &ground);
                }
                (self.found.value.map, self.found.value.muster) = (map, muster);
                Ok(())
            }
            (map, muster) => Err(map.err().into_iter().chain(muster.err()).flatten().collect()),
        }
    }

    fn read_map(&mut self, file: &File) -> Result<Map, Vec<String>> {
        let map = if Kind::of(file) == Kind::TillerMap {
            self.keep(tiller::map(file, self.files)?)
        } else {
            let tiled = self.keep(tiled::map(file, self.files, &self.choices.terrain)?);
            self.found.value.tiles = tiled.unmapped;
            tiled.map
        };
        let faults: Vec<String> = map.faults().iter().map(|fault| file.says(fault)).collect();
        if faults.is_empty() { Ok(map) } else { Err(faults) }
    }

    fn read_muster(&mut self, file: &File, known: &Known<'_>) -> Result<Muster, Vec<String>> {
        if Kind::of(file) == Kind::TillerOob {
            let (sides, mut forces) = self.keep(tiller::order_of_battle(file, &self.choices.sides)?);
            let held: BTreeMap<_, &Force> = known.forces.iter().map(|force| (&force.id, force)).collect();
            for force in &mut forces {
                (
                    force.position.hex,
                    force.position.off_map,
                    force.position.unplaced,
                    force.position.arrives,
                ) = match held.get(&force.id) {
                    Some(held) => (
                        held.position.hex,
                        held.position.off_map,
                        held.position.unplaced,
                        held.position.arrives,
                    ),
                    None => (force.position.hex, true, true, None),
                };
            }
            self.found.warnings.push(file.says(
                "it gives no positions. Send the scenario or saved game with it, or place the forces on the game's map",
            ));
            return Ok(Muster { sides, forces });
        }
        Ok(self.keep(sheet::roster(file, known)?))
    }
}

fn useless(file: &File) -> String {
    file.says(match Kind::of(file) {
        Kind::Picture => "a picture is fitted as the map once the game is made, on its Files page",
        _ => "it is not a scenario, roster, map or game file",
    })
}
