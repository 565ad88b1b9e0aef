mod ground;

use std::collections::BTreeMap;

use adjutant_rules::model::{
    forces::{Arm, Force, Formation, Level, Rating, Roster},
    map::{Direction, Hex},
};
use encoding_rs::WINDOWS_1252;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::*;
use crate::scenario::{Choices, Found, Reading};

const OOB: &str = "2
French A Armée du Nord
Begin
\tL 6 5 1 Maréchal Ney
\tL 3 3 2 Col Aide
\tW Left Wing
\tBegin
\t\tB 1re Brigade
\t\tBegin
\t\t\tL 5 2 3 GB Absent
\t\t\tL 2 2 3 GB Foy
\t\t\tU 600 4 I M 7 0 1st Bn
\t\t\tU 500 -2 H S 7 0 1st Bn
\t\tEnd
\t\tB Empty
\t\tBegin
\t\tEnd
\t\tU 8 5 C A 9 1 12 pdr Battery
\tEnd
\tS 300 4 Wagon
End
Prussian D Vorhut
Begin
\tL 4 4 1 Zieten
\tU 700 3 I M 7 0 Landwehr
End
Dutch-Belgian G 4 3 N 5 0 De Ruyter
";

const HEADER: &str = "7\nThe Ford\n1815 6 16 14 0 0 0 3 30\n0 0\n0\n1 2 3 4\nFord.MAP\nford.oob\nmain.pdt\n0\n7 1 1 5 0\n1 1 1 1 1 1 1 1 1 1\n0\n";
const RECORDS: &str = "1 1.1 1 0 0 0 0 0 1 1
1 1.2 1 0 0 0 0 0 1 1
1 1.3.1.2 1 0 0 0 0 0 2 1
1 1.3.1.3 8 0 100 0 0 0 0 0
1 1.3.1.3 4 0 450 120 0 262144 2 2
1 1.3.1.4 32 0 500 0 0 0 3 2
1 1.3.3 16 0 7 0 0 0 3 1
1 1.4 1 0 300 0 0 0 0 1
4 1 2 3
2 1815 6 16 15 30 100 0 4 0 2
 2.1 8 0 0 0 0 0
 2.2 8 0 700 0 0 262144
 2
0
7 0 0 1 1
1 3 1 0 4 0 0 0 4 3
7 2 1 200/20 1 9 9
7 3 3 50 0
14 1 1
0
1 9.9 1 0 0 0 0 0 1 1
";

fn file(name: &str, text: &str) -> File {
    File { name: name.to_owned(), bytes: WINDOWS_1252.encode(text).0.into_owned() }
}

fn scn() -> String {
    [HEADER, RECORDS].concat()
}

fn allies() -> Choices {
    let sides = ["Prussian", "Dutch-Belgian"].map(|nation| (nation.to_owned(), "The Allies".to_owned()));
    Choices { sides: sides.into(), ..Choices::default() }
}

fn read(scn: &str, oob: &str) -> Reading<Imported> {
    battle(&file("ford.scn", scn), &[file("FORD.OOB", oob), file("ford.map", &ground::ford())], &allies())
}

fn forces() -> BTreeMap<String, Force> {
    let forces = read(&scn(), OOB).unwrap().value.scenario.forces;
    forces.into_iter().map(|force| (force.id.to_string(), force)).collect()
}

fn saved(scn: &str) -> Reading<Value> {
    let scenario = read(&self::scn(), OOB).unwrap().value.scenario;
    let found =
        changes(&file("turn.bte", scn), &Roster::from(scenario.forces), &scenario.map, scenario.start)?;
    Ok(Found { value: json!(found.value), warnings: found.warnings })
}

#[test]
fn an_order_of_battle_with_more_nations_than_a_game_has_sides_is_refused() {
    let nations: String = (0..21).map(|number| format!("Nation{number} L 1 1 1 Leader\n")).collect();
    let faults = order_of_battle(&file("all.oob", &format!("3\n{nations}")), &BTreeMap::new()).unwrap_err();
    assert_eq!(faults, ["all.oob: it has 21 nations, and a game has at most 20 sides"]);
}

#[test]
fn an_order_of_battle_with_nobody_in_it_is_refused() {
    let faults = order_of_battle(&file("a.oob", "2\nFrench A Armée du Nord"), &BTreeMap::new()).unwrap_err();
    assert_eq!(faults, ["a.oob: it has no leader or unit"]);
}

#[test]
fn a_formation_is_one_force_with_its_first_leader_in_the_battle() {
    let scenario = read(&scn(), OOB).unwrap().value.scenario;
    let row = |force: &Force| {
        let commander = force.chain.commander.clone().unwrap_or_default();
        format!("{} {} {} <{commander}", force.oob.as_ref().unwrap(), force.level, force.id)
    };
    assert_eq!(
        scenario.forces.iter().map(row).collect::<Vec<_>>(),
        [
            "1.1 army mar-chal-ney <",
            "1.2 corps col-aide <mar-chal-ney",
            "1.3 corps left-wing <mar-chal-ney",
            "1.3.1.2 brigade gb-foy <left-wing",
            "1.3.1.3 unit 1st-bn <gb-foy",
            "1.3.1.4 unit 1st-bn-2 <gb-foy",
            "1.3.3 unit 12-pdr-battery <left-wing",
            "1.4 unit wagon <mar-chal-ney",
            "2.1 division zieten <",
            "2.2 unit landwehr <zieten",
            "3 unit de-ruyter <",
        ]
    );
    let ney = &scenario.forces[0];
    assert_eq!(
        (&*ney.name, ney.title.as_deref(), ney.officer.rating),
        ("Maréchal Ney", Some("Armée du Nord"), Rating::A)
    );
    assert_eq!(scenario.forces.iter().filter(|force| force.seat).collect::<Vec<_>>(), [ney]);
    assert_eq!(forces()["left-wing"].position.hex, Hex(2, 1));
}

#[test]
fn a_unit_with_a_detachment_stands_with_its_main_body() {
    let unit = &forces()["1st-bn"];
    assert_eq!((unit.position.hex, unit.troops.strength, unit.troops.fatigue), (Hex(2, 2), Some(550), 120));
    assert_eq!((unit.position.facing, unit.troops.formation), (Some(Direction::SE), Some(Formation::Column)));
}

#[test]
fn the_clock_sides_objectives_and_reinforcements_are_read() {
    let Imported { scenario, nations, .. } = read(&scn(), OOB).unwrap().value;
    assert_eq!((&*scenario.name, &*scenario.start.to_string()), ("The Ford", "1815-06-16T14:00"));
    assert_eq!(scenario.last_turn, Some(28));
    assert_eq!(
        json!(nations),
        json!([["French", "French"], ["Prussian", "The Allies"], ["Dutch-Belgian", "The Allies"]])
    );
    assert_eq!(
        json!(scenario.objectives),
        json!([
            {"name": "Château Ford", "hex": [2, 1], "points": 200, "side": "french"},
            {"hex": [3, 3], "points": 50, "side": "the-allies"},
        ])
    );
    let coming = &forces()["landwehr"];
    assert_eq!(
        (coming.position.off_map, coming.position.hex, coming.position.arrives.unwrap().clock()),
        (true, Hex(4, 0), "15:30".into())
    );
}

#[test]
fn civil_war_files_have_a_longer_header_and_their_own_types() {
    let arms =
        |forces: &[Force]| forces.iter().filter_map(|force| force.troops.arm).take(3).collect::<Vec<_>>();
    let napoleonic = read(&scn(), OOB).unwrap().value.scenario;
    assert_eq!(arms(&napoleonic.forces), [Arm::Infantry, Arm::Cavalry, Arm::Artillery]);
    for rest in ["", "0\n", "0 0\n0\n", "1 0\n0\n7 0\n0\n2 2\n0\n"] {
        let header = HEADER.replace("Ford.MAP", "0\n0\nMaps\\Ford.MAP");
        let header = header.split_inclusive(".pdt\n").next().unwrap();
        let scn = format!("{header}{rest}7 0 0 10 0\n{RECORDS}");
        let scenario = read(&scn, &OOB.replacen('2', "3", 1)).unwrap().value.scenario;
        assert_eq!(arms(&scenario.forces), [Arm::Infantry, Arm::HorseArtillery, Arm::Cavalry]);
        assert_eq!((scenario.forces.len(), scenario.objectives.len()), (11, 3), "{rest:?}");
        assert_eq!(wanted(&file("a.BTL", &scn)), ["ford.oob", "Ford.MAP"]);
    }
}

#[test]
fn line_ends_encoding_and_indentation_change_nothing() {
    let dos = |name, text: &str| file(name, &format!("{}\u{1a}", text.replace('\n', "\r\n")));
    let beside = [dos("ford.oob", &OOB.replace('\t', "")), dos("Ford.Map", &ground::ford())];
    assert_eq!(battle(&dos("ford.scn", &scn()), &beside, &allies()), read(&scn(), OOB));
    let utf8 = File { name: "a.oob".into(), bytes: OOB.into() };
    assert_eq!(
        order_of_battle(&utf8, &allies().sides),
        order_of_battle(&file("a.oob", OOB), &allies().sides)
    );
}

#[test]
fn an_order_of_battle_alone_has_everyone_and_a_side_for_each_nation() {
    let (sides, forces) = order_of_battle(&file("a.oob", OOB), &BTreeMap::new()).unwrap().value;
    assert_eq!(
        sides.iter().map(|side| side.id.as_str()).collect::<Vec<_>>(),
        ["french", "prussian", "dutch-belgian"]
    );
    assert_eq!((forces.len(), &*forces[3].name, forces[3].level), (12, "GB Absent", Level::Brigade));
}

#[test]
fn a_missing_map_warns_and_a_missing_order_of_battle_is_named() {
    let game = file("ford.scn", &scn());
    let Found { value, warnings } = battle(&game, &[file("ford.oob", OOB)], &allies()).unwrap();
    assert_eq!(
        warnings[0],
        "ford.scn: its map, Ford.MAP, is missing, so a blank map of 15 by 14 hexes is used"
    );
    assert!(value.scenario.check().is_ok());
    assert!(battle(&game, &[], &allies()).unwrap_err()[0].contains("ford.oob, is missing"));
}

#[test]
fn damage_is_reported_with_its_file_and_line() {
    let places = |scn: &str, oob: &str| -> Vec<String> {
        read(scn, oob).unwrap_err().iter().map(|fault| fault.split(':').next().unwrap().to_owned()).collect()
    };
    let oob = OOB.replace("L 6 5", "L six 5").replace("S 300", "Q 300");
    assert_eq!(places(&scn(), &oob), ["FORD.OOB, line 4", "FORD.OOB, line 20"]);
    assert_eq!(places(&scn(), OOB.rsplit_once("End").unwrap().0), ["FORD.OOB, line 23"]);
    assert_eq!(places(&scn().replace("1 1.1 1 0 0 0 0 0 1 1", "1 1.1 1 0"), OOB), ["ford.scn, line 14"]);
    assert_eq!(places(&scn().replace("0 0 3 2", "0 0 3 20"), OOB), ["ford.scn, line 19"]);
    assert_eq!(places(&scn().replace("1815 6 16 14", "1815 16 6 14"), OOB), ["ford.scn, line 3"]);
    assert!(read(scn().split("14 1 1").next().unwrap(), OOB).unwrap_err()[0].contains("cut short"));
}

#[test]
fn an_encrypted_save_is_called_so() {
    let noise = (0..2000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let game = File { name: "turn.bte".into(), bytes: noise };
    assert!(battle(&game, &[], &allies()).unwrap_err()[0].contains("encrypted"));
    for text in [format!("{HEADER}kq8Zr1 uW\nPz0\n"), "kq8Zr1\nPz0\n".to_owned()] {
        assert!(saved(&text).unwrap_err()[0].contains("encrypted"));
    }
}

#[test]
fn a_save_in_which_nothing_moved_changes_nothing() {
    assert_eq!(saved(&scn()), Ok(Found { value: json!({}), warnings: vec![] }));
}

#[test]
fn a_save_gives_moves_losses_and_arrivals() {
    let next = scn()
        .replace("1 1.3.1.2 1 0 0 0 0 0 2 1\n", "")
        .replace("1.3.1.4 32 0 500 0 0 0 3 2", "1.3.1.4 1 0 420 60 9 262147 3 3")
        .replace("1 1.3.3 16 0 7 0 0 0 3 1", "1 8.8 1 0 1 0 0 0 1 1")
        .replace("4 0 2\n 2.1 8 0 0 0 0 0\n", "4 0 1\n")
        .replace("14 1 1", "1 2.1 8 0 0 0 0 0 4 1")
        .replace("16 14 0", "16 14 20");
    let Found { value, warnings } = saved(&next).unwrap();
    assert_eq!(
        value,
        json!({
            "1st-bn-2": {"hex": [3, 3], "strength": 420, "fatigue": 60, "facing": "NE", "formation": "column"},
            "12-pdr-battery": {"off_map": true},
            "gb-foy": {"hex": [2, 2]},
            "left-wing": {"hex": [2, 2]},
            "zieten": {"off_map": false, "hex": [4, 1], "arrives": null},
        })
    );
    assert_eq!(warnings.len(), 3);
    assert!(
        warnings[0].contains("14:20") && warnings[1].ends_with("8.8") && warnings[2].ends_with(": GB Foy")
    );
}

#[test]
fn a_save_of_another_battle_is_refused() {
    for other in [
        scn().replace("\n1 1.", "\n1 5."),
        scn().replace("1815", "1809"),
        scn().replace("0 0 3 2", "0 0 30 2"),
    ] {
        assert!(saved(&other).unwrap_err()[0].contains("another battle"));
    }
}

/// With some words swapped for awkward ones, and perhaps cut short.
fn mutated(text: String) -> impl Strategy<Value = String> {
    let awkward = [
        "",
        "0",
        "1",
        "-1",
        "999",
        "2147483647",
        "-2147483648",
        "1e99",
        "é",
        "\n",
        "\n ",
        "End",
        "Begin",
        "1.3",
    ];
    let edits =
        prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(awkward.to_vec())), 0..3);
    (edits, 0..3000_usize).prop_map(move |(edits, length)| {
        let mut words: Vec<String> = text.split_inclusive([' ', '\n']).map(String::from).collect();
        for (place, word) in edits {
            let old = place.get_mut(&mut words);
            *old = format!("{word}{}", if old.ends_with('\n') { '\n' } else { ' ' });
        }
        words.into_iter().take(length).collect()
    })
}

fn try_all(files: &[File; 4]) {
    for file in files {
        wanted(file);
        assert_ne!(order_of_battle(file, &allies().sides).err(), Some(vec![]));
        match map(file, files) {
            Ok(found) => assert_eq!(found.value.faults(), []),
            Err(faults) => assert!(!faults.is_empty()),
        }
    }
    for beside in [&files[..], &files[..2]] {
        match battle(&files[0], beside, &allies()) {
            Ok(found) => assert_eq!(found.value.scenario.check().err(), None),
            Err(faults) => assert!(!faults.is_empty()),
        }
    }
    let scenario = read(&scn(), OOB).unwrap().value.scenario;
    let mut roster = Roster::from(scenario.forces);
    if let Ok(found) = changes(&files[0], &roster, &scenario.map, scenario.start) {
        assert_eq!(roster.change(&found.value, &scenario.map), Ok(()));
        assert_eq!(
            changes(&files[0], &roster, &scenario.map, scenario.start).unwrap().value,
            BTreeMap::new()
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_sound_battle(
        texts in [mutated(scn()), mutated(OOB.into()), mutated(ground::ford()), mutated(ground::PART.into())],
    ) {
        let [scn, oob, map, part] = texts;
        try_all(&[file("a.scn", &scn), file("ford.oob", &oob), file("ford.map", &map), file("part.map", &part)]);
    }

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        try_all(&["a.bte", "ford.oob", "ford.map", "a.scn"].map(|name| File { name: name.into(), bytes: bytes.clone() }));
    }
}
