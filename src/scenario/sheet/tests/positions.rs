use serde_json::json;

use super::*;

#[test]
fn only_what_differs_is_a_change() {
    let text = "Name,Hex,Strength,Condition,Enemy in sight\nCruft,\"39,37\",900,disrupted,\n\
                \"Col. Müller, 2nd Brigade, Left\",,,,y\ngen-bragg,60 50,,good order,no\n";
    let changes =
        json!({"bg-cruft": {"strength": 900, "disrupted": true}, "col-m-ller": {"enemy_in_sight": true}});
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
        list("Cruft 41\nBragg 1,1").unwrap_err()[0]
            .starts_with("f, line 1: \"Cruft 41\" is not a name and a hex")
    );
}
