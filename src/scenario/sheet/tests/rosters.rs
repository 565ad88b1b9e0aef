use adjutant_rules::model::forces::{Arm, Chain, Level, Rating, Troops};

use super::*;

#[test]
fn a_row_becomes_a_force() {
    let Muster { sides, forces } = clean();
    assert_eq!(sides.iter().map(|side| side.id.as_str()).collect::<Vec<_>>(), ["union", "confederate"]);
    let cruft = Force {
        chain: Chain { commander: Some("gen-palmer".into()), ..Chain::default() },
        title: Some("1st Brigade".to_owned()),
        troops: Troops { strength: Some(1200), ..Troops::default() },
        ..Force::new("bg-cruft".into(), "BG Cruft".to_owned(), "union".into(), Level::Brigade, Hex(39, 37))
    };
    assert_eq!((forces.len(), &forces[1]), (4, &cruft));
}

#[test]
fn a_roster_reads_alike_however_it_was_saved() {
    let parted = |mark: &str| ROSTER.replace(',', mark).replace(&format!("{mark} Left"), ", Left");
    let saved: [Vec<u8>; 8] = [
        format!("sep=;\r\n{}", parted(";").replace('\n', "\r\n")).into(),
        parted("\t").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(ROSTER).0.into_owned(),
        parted(" , ").into(),
        format!("\u{feff}Stones River, 1862\n\n{}Total,,,,,,,1200\n", ROSTER.replace('\n', "\n,,,\n\n"))
            .into(),
        ROSTER.replace("Commander", "REPORTS TO").replace("Column,Row,Strength", "x,Y,Men (present)").into(),
        ROSTER.replace("1200", "\"1,200\"").replace(",37,", ",37.0,").replace("brigade", "Bde.").into(),
        ROSTER.replace("Column,Row", "Hex").replace(",Gen. Palmer,", ",palmer,").into(),
    ];
    for bytes in saved {
        assert_eq!(read(bytes).unwrap().value, clean());
    }
}

#[test]
fn cells_are_read_as_people_write_them() {
    let found = read(
        "Name,Side,Level,Parent,Hex,Rating,Arm,Seat,Routed,Aliases,Email,Facing,Horse\n\
         Hill,Union,Wing,-,(4 5),b,,X,No,A. P.; Little Powell,Hill <Hill@Example.Test>,north-east,Prince\n\
         Battery B,,battery,Hill,,,Horse Artillery,,TRUE,,,sw,\n",
    )
    .unwrap();
    let [hill, battery] = &found.value.forces[..] else { panic!() };
    assert_eq!(
        (hill.level, hill.officer.rating, hill.seat, hill.troops.routed),
        (Level::Corps, Rating::B, true, false)
    );
    assert_eq!((&hill.aliases[1][..], hill.player.as_deref()), ("Little Powell", Some("hill@example.test")));
    assert_eq!(
        (battery.troops.arm, battery.troops.routed, battery.position.hex, &battery.side),
        (Some(Arm::HorseArtillery), true, hill.position.hex, &hill.side)
    );
    assert_eq!(
        found.warnings,
        [
            "f, line 1: the column \"Horse\" is not known, and is left out",
            "f, line 3: it has no hex, and is put with Hill at 4,5"
        ]
    );
}

#[test]
fn all_faults_are_listed_with_their_true_lines() {
    let faults = read(
        "Roster\n\nName,Side,Level,Commander,Hex,Player,Briefing\nA,U,corps,B,1 1,,\"Two\nlines\"\n\n\nB,U,corps,A,1 1,,\n\
         C,U,troop,Nobody,1 99,x,\nSmith,U,unit,,1 1,,\nSmith,U,unit,,1 1,,\nD,U,unit,smith,1 1,,\n",
    );
    assert_eq!(
        faults.unwrap_err(),
        [
            "f, line 4: its chain of command is a loop that leads back to it",
            "f, line 8: its chain of command is a loop that leads back to it",
            "f, line 9: hex 1,99 is off the map, which runs from 0,0 to 99,79",
            "f, line 9: Level: \"troop\" is not one of unit, brigade, division, corps, army",
            "f, line 9: \"x\" is not one email address, such as name@example.org",
            "f, line 9: its commander \"Nobody\" is not one of the forces",
            "f, line 12: its commander \"smith\" fits more than one force: Smith (id smith) and Smith (id smith-2). \
             Write the name with its title, or use ids.",
        ]
    );
}

#[test]
fn a_row_that_cannot_be_split_for_certain_is_refused() {
    let open = read(ROSTER.replace("Left\"", "Left")).unwrap_err();
    assert_eq!(open, ["f, line 4: a quotation mark opens a cell here, and none closes it"]);
    assert!(
        read(ROSTER.replace("1200", "1,200")).unwrap_err()[0].starts_with("f, line 3: it has more cells")
    );
    assert!(read(ROSTER.replace("1200", "1.000")).unwrap_err()[0].contains("may be 1 or 1000"));
}

#[test]
fn a_known_force_keeps_its_id_and_what_has_no_column() {
    let Muster { sides, mut forces } = clean();
    forces[1].id = "cruft".into();
    let text = "Name,Side,Level,Commander,Hex,Title\nbg cruft,UNION,,Gen. Palmer,,\n1st Kentucky,,regiment,Cruft,3 3,\n";
    let found = roster(&file(text), &Known { sides: &sides, forces: &forces, map: None }).unwrap().value;
    assert_eq!(found.forces[0], Force { name: "bg cruft".to_owned(), title: None, ..forces[1].clone() });
    assert_eq!((found.forces[1].chain.commander.clone(), found.sides), (Some("cruft".into()), sides));
}

#[test]
fn namesakes_are_known_again_by_their_commanders() {
    let rows = ["Wagons,Union,unit,BG Cruft,,1,1,\n", "Wagons,Union,unit,Gen. Palmer,,2,2,\n"];
    let Muster { sides, forces } = read([ROSTER, rows[0], rows[1]].concat()).unwrap().value;
    let again = file([ROSTER, rows[1], rows[0]].concat());
    let found = roster(&again, &Known { sides: &sides, forces: &forces, map: None }).unwrap().value;
    assert_eq!((&found.forces[4], &found.forces[5]), (&forces[5], &forces[4]));
}

#[test]
fn one_force_too_many_is_refused() {
    let faults = read(format!("Name,Side,Level,Hex\n{}", "A,U,unit,1 1\n".repeat(20_001))).unwrap_err();
    assert_eq!(faults, ["f: it has more than 20000 rows, and a game holds at most 20000 forces"]);
}
