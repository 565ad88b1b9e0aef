//! The readers of what moderators bring.

use std::sync::LazyLock;

use adjutant::readers::{self, Checked, Choices, English, File, Known, Reading, Scenario};
use adjutant_rules::{
    model::{map::Map, stakes::Stakes},
    simulation::Simulation,
    state::world::World,
};

/// A larger battle is still read, but playing it would slow the search.
const MOST_HEXES_PLAYED: u32 = 2500;

static TUTORIAL: LazyLock<Scenario> = LazyLock::new(|| readers::bundled("tutorial").unwrap());

/// One input holds several files, parted by form feeds.
fn files(bytes: &[u8], names: &[&str]) -> Vec<File> {
    let parts = bytes.splitn(names.len(), |&byte| byte == b'\x0c');
    names
        .iter()
        .zip(parts)
        .map(|(name, bytes)| File { name: (*name).to_owned(), bytes: bytes.into() })
        .collect()
}

/// A refusal gives a reason.
fn taken<T>(reading: Reading<T>) -> Option<T> {
    reading.inspect_err(|faults| assert!(!faults.is_empty())).ok().map(|found| found.value)
}

/// What is read makes a game, and so does the file that `adjutant check --json` writes of it.
fn battle(files: &[File]) -> Option<Checked> {
    let parts = taken(readers::gather(files, &Choices::default(), &Known::default()))?;
    let mut whole = parts.whole();
    if parts.scenario.is_none() {
        whole.name = "Battle".to_owned();
    }
    assert_eq!(readers::from_bytes(&serde_json::to_vec(&whole).unwrap()).as_ref(), Ok(&whole));
    Some(whole.check().unwrap_or_else(|faults| panic!("{faults:?}")))
}

/// What is read as the turn's positions can be entered.
fn enter(file: &File, mut world: World, map: &Map) {
    if let Some(changes) = taken(readers::changes(std::slice::from_ref(file), &world, map)) {
        world.forces.change(&changes, map).unwrap();
    }
}

/// As a new game's roster, as a running game's, and as a position list.
pub fn sheets(bytes: &[u8]) {
    let (files, Scenario { sides, forces, map, start, .. }) = (files(bytes, &["list.csv"]), &*TUTORIAL);
    battle(&files);
    let known = Known { sides, forces, map: Some(map) };
    if let Some(parts) = taken(readers::gather(&files, &Choices::default(), &known)) {
        let (mut all, muster) = (TUTORIAL.clone(), parts.muster.unwrap());
        all.forces.retain(|own| !muster.forces.iter().any(|listed| listed.id == own.id));
        all.forces.extend(muster.forces);
        assert_eq!(Scenario { sides: muster.sides, ..all }.check().err(), None);
    }
    enter(&files[0], World::at_start(forces.clone().into(), *start), map);
}

pub fn tiller(bytes: &[u8]) {
    let mut files = files(bytes, &["a.oob", "a.map", "a.scn", "a.btl", "b.map"]);
    let save = files.iter().position(|file| file.name == "a.btl").map(|place| files.remove(place));
    if let Some((Checked { battle, forces, start, .. }, save)) = battle(&files).zip(save) {
        enter(&save, World::at_start(forces, start), &battle.map);
    }
}

pub fn tiled(bytes: &[u8]) {
    battle(&files(bytes, &["a.tmx", "a.tsx"]));
}

/// Whatever figures and rules pass the check, two turns can be played with them.
pub fn scenarios(bytes: &[u8]) {
    let Some(Checked { battle, forces, start, .. }) = battle(&files(bytes, &["a.toml"])) else { return };
    if battle.map.width * battle.map.height <= MOST_HEXES_PLAYED {
        let stakes = Stakes { objectives: &battle.objectives, plans: &battle.plans, last_turn: battle.last_turn };
        let clerk = English { map: &battle.map, rules: &battle.rules };
        let mut simulation =
            Simulation::new(World::at_start(forces, start), Default::default(), &battle.map, &battle.rules, stakes, 1, &clerk);
        for _ in 0..2 {
            simulation.play_turn(&[]);
        }
    }
}
