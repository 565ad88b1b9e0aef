use serde_json::json;

use super::*;

#[test]
fn only_what_differs_is_a_change() {
    let text = "Name,Hex,Strength,Condition,Enemy in sight\nCruft,\"39,37\",900,disrupted,\n\
                \"Col. Müller, 2nd Brigade, Left\",,,,y\ngen-bragg,60 50,,good order,no\n";
    let changes =
        json!({"bg-cruft": {"strength": 900, "disrupted": true}, "col-muller": {"enemy_in_sight": true}});
    assert_eq!(list(text).unwrap(), Found { value: changes, warnings: Vec::new() });
}

#[test]
fn a_paste_needs_no_headings() {
    for text in [
        "Cruft 41,44",
        "Cruft\t41,44",
        "Cruft\t41\t44\n",
        "Turn 3\ncruft,41,44",
        "BG Cruft: (41, 44)",
        "Cruft,\"41,44\"",
        "Cruft to 41 44",
        "Cruft 41.44",
        "\"Cruft 41\",\"44\"",
        "Name,Hex,Strength\nCruft,41 44,1.200E+03\nTotal,,1200",
        "Name,Hex\nCruft,41,44",
    ] {
        assert_eq!(list(text).unwrap().value, json!({"bg-cruft": {"hex": [41, 44]}}), "{text}");
    }
}

#[test]
fn a_hex_that_became_a_number_is_undone_only_where_certain() {
    for (number, row) in [("41.44", 44), ("41.9", 9), ("41.04", 4)] {
        let found = list(format!("Name,Hex\nCruft,{number}")).unwrap();
        assert_eq!((&found.value["bg-cruft"]["hex"], found.warnings.len()), (&json!([41, row]), 1));
    }
    for number in ["41.4", "41.40"] {
        assert!(list(format!("Name,Hex\nCruft,{number}")).unwrap_err()[0].contains("of 41,4 or of 41,40"));
    }
    assert!(list("Name,Hex\nCruft,4144").unwrap_err()[0].contains("a spreadsheet may have"));
    assert!(list("Name;Hex\nCruft;41,4").unwrap().warnings[0].contains("cut that from 41,40"));
}

#[test]
fn all_faults_of_a_list_are_given_at_once() {
    assert_eq!(
        list("Name,Hex,Fatigue,Routed\nLee,1 1,,\nCruft,1 1,901,maybe\nCruft,2 2,,\n").unwrap_err(),
        [
            "f, line 2: \"Lee\" is not a force in this game",
            "f, line 3: Routed: \"maybe\" is neither yes nor no",
            "f, line 3: fatigue runs from 0 to 900",
            "f, line 4: line 3 says otherwise of BG Cruft",
        ]
    );
    assert!(
        list("Cruft 41,?\nBragg 1,1").unwrap_err()[0]
            .starts_with("f, line 1: \"Cruft 41,?\" is not a name and a hex")
    );
}

#[test]
fn a_name_is_found_however_its_accents_are_written() {
    for name in ["Müller", "Mu\u{308}ller", "MULLER"] {
        assert_eq!(list(format!("{name} 1,2")).unwrap().value, json!({"col-muller": {"hex": [1, 2]}}));
    }
}

#[test]
fn a_date_is_read_unless_it_could_be_another() {
    let arrives = |date: &str| list(format!("Name;Arrives\nCruft;{date}"));
    for date in [
        "1862-12-31 14:20",
        "31/12/1862 14:20",
        "12/31/1862 2:20 PM",
        "31.12.1862 14:20:00",
        "Dec 31, 1862 14:20",
    ] {
        assert_eq!(
            arrives(date).unwrap().value,
            json!({"bg-cruft": {"arrives": "1862-12-31T14:20"}}),
            "{date}"
        );
    }
    assert!(
        arrives("1/2/1863 08:00").unwrap_err()[0].contains("may be 1863-02-01T08:00 or 1863-01-02T08:00")
    );
    assert!(arrives("31/12/62 08:00").unwrap_err()[0].contains("needs its year in full"));
}
