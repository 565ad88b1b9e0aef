//! `adjutant lookup`

use std::path::Path;

use crate::harness::*;

fn look_up(installation: &Installation, words: &[&str]) -> Value {
    serde_json::from_str(&installation.run(&[&["lookup"], words, &["--json"]].concat()).ok()).unwrap()
}

#[test]
fn a_roll_is_read_in_words_or_as_json() {
    let here = Installation::new();
    assert_eq!(look_up(&here, &["morale", "poltroon", "00"]), json!({"result": "rout"}));
    assert_eq!(look_up(&here, &["morale", "Cautious", "07"]), json!({"result": "withdraw_2"}));
    let mut row = look_up(&here, &["gesture", "20"]);
    assert_has(row["text"].take().as_str().unwrap(), "bolting horse");
    assert_eq!(row, json!({"officer": "unhurt", "influence": -2, "morale": -1, "text": null}));
    assert_eq!(
        here.run(&["lookup", "morale", "firebrand", "99"]).ok().trim(),
        "revenge: It charges the nearest enemy."
    );
}

#[test]
fn an_unknown_chart_or_a_roll_out_of_range_fails_with_the_cause() {
    let here = Installation::new();
    assert_has(&here.run(&["lookup", "morale", "timid", "5"]).failed(1), "no chart \"timid\"");
    for roll in ["100", "-1", "x", "99999999999999999999"] {
        assert_has(&here.run(&["lookup", "gesture", roll]).failed(1), "is not a roll from 00 to 99");
    }
}

/// The first cells of each row. Only a last column is ever quoted.
fn published(file: &str) -> Vec<Vec<String>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(file);
    let rows = std::fs::read_to_string(path).unwrap();
    rows.lines().skip(1).map(|row| row.split(',').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_roll_of_every_table_is_as_published() {
    let (here, mut read) = (Installation::new(), 0);
    let number = |cell: &String| cell.parse::<i32>().unwrap();
    for row in published("morale.csv") {
        for roll in number(&row[1])..=number(&row[2]) {
            assert_eq!(look_up(&here, &["morale", &row[0], &roll.to_string()])["result"], row[3], "{row:?}");
            read += 1;
        }
    }
    for row in published("gestures.csv") {
        for roll in number(&row[0])..=number(&row[1]) {
            let figures = json!({"officer": row[2], "influence": number(&row[3]), "morale": number(&row[4])});
            assert_fields(&look_up(&here, &["gesture", &roll.to_string()]), figures);
            read += 1;
        }
    }
    assert_eq!(read, 600);
}
