mod chains;
mod positions;
mod rosters;
mod workbooks;

use adjutant_rules::model::{forces::Roster, map::Hex};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

const ROSTER: &str = "Name,Side,Level,Commander,Title,Column,Row,Strength
Gen. Palmer,Union,division,,2nd Division,40,34,
BG Cruft,Union,brigade,Gen. Palmer,1st Brigade,39,37,1200
Col. Müller,Union,brigade,Gen. Palmer,\"2nd Brigade, Left\",42,35,
Gen. Bragg,Confederate,army,,,60,50,
";

fn file(bytes: impl Into<Vec<u8>>) -> File {
    File { name: "f".to_owned(), bytes: bytes.into() }
}

fn read(bytes: impl Into<Vec<u8>>) -> Reading<Muster> {
    roster(&file(bytes), &Known { map: Some(&Map::blank(100, 80)), ..Known::default() })
}

fn clean() -> Muster {
    read(ROSTER).unwrap().value
}

fn list(bytes: impl Into<Vec<u8>>) -> Reading<serde_json::Value> {
    let found = super::positions(&file(bytes), &Roster::from(clean().forces), &Map::blank(100, 80))?;
    Ok(Found { value: serde_json::json!(found.value), warnings: found.warnings })
}

/// Either reader names the file in its faults, or gives forces that a game accepts.
fn is_sound_or_refused(bytes: &[u8]) -> bool {
    let (mut forces, map) = (Roster::from(clean().forces), Map::blank(100, 80));
    let names_file =
        |faults: Vec<String>| !faults.is_empty() && faults.iter().all(|fault| fault.starts_with('f'));
    read(bytes).map_or_else(names_file, |found| Roster::from(found.value.forces).faults(&map).is_empty())
        && super::positions(&file(bytes), &forces, &map)
            .map_or_else(names_file, |found| forces.change(&found.value, &map).is_ok())
}

fn mutated(mut bytes: Vec<u8>, edits: &[(Index, u8, bool)]) -> Vec<u8> {
    for (place, byte, inserts) in edits {
        let place = place.index(bytes.len());
        bytes.splice(place..place + usize::from(!inserts), [*byte]);
    }
    bytes
}

fn edits() -> impl Strategy<Value = Vec<(Index, u8, bool)>> {
    let byte = prop_oneof![any::<u8>(), proptest::sample::select(b",;\t\n\"'.-09 <>/".to_vec())];
    vec((any::<Index>(), byte, any::<bool>()), 1..5)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_bytes_stop_a_reader(bytes in vec(any::<u8>(), 0..200)) {
        prop_assert!(is_sound_or_refused(&bytes));
    }

    #[test]
    fn no_damaged_text_stops_a_reader(edits in edits()) {
        for text in [ROSTER, chains::LAID_OUT, "Name;Hex;Condition\nCruft;41.44;routed\n", "Cruft 41,44\nBragg\t(1, 2)\n"] {
            prop_assert!(is_sound_or_refused(&mutated(text.into(), &edits)));
        }
    }

    #[test]
    fn no_damaged_workbook_stops_a_reader(edits in edits()) {
        let sheet = workbooks::sheet(ROSTER, 1);
        prop_assert!(is_sound_or_refused(&mutated(workbooks::book(&[sheet.as_bytes()]), &edits)));
        prop_assert!(is_sound_or_refused(&workbooks::book(&[&mutated(sheet.into(), &edits)])));
    }
}
