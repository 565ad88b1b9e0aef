//! On his own battlefield the moderator is proposed this turn's moves.

use super::Table;
use crate::harness::*;

/// The first turn closed, with these orders obeyed.
fn in_review(orders: &[(&str, &str)]) -> Table {
    let table = Table::of(&with(built_in_skirmish(), json!({"battlefield": "moderator"})));
    for (to, text) in orders {
        table.game.send(&order(1, "palmer", to, text), json!({}));
    }
    table.game.close(1);
    table
}

fn hex(table: &Table, force: &str) -> [i64; 2] {
    serde_json::from_value(table.game.force(force)["hex"].take()).unwrap()
}

#[test]
fn nothing_moves_until_he_accepts_and_each_move_reads_as_a_sentence_and_can_be_undone() {
    let table = in_review(&[("cruft", "March to the Cowan House."), ("grose", "Do as you think best.")]);
    let sheet = table.page("");
    assert_has(&sheet.text_of("#force-cruft"), "Cruft's brigade would move");
    assert_has(&sheet.text_of("#force-cruft"), "yards east, from 42,44 to");
    assert_has(&sheet.text_of("#force-grose"), "The server cannot read this order");
    assert!(sheet.map().shows("order"));
    assert_eq!(hex(&table, "cruft"), [42, 44]);

    let moved = sheet.press("Accept");
    let [column, row] = hex(&table, "cruft");
    assert!(column > 44);
    assert_has(&moved.text_of("#entered"), &format!("Cruft moved from 42,44 to {column},{row}."));
    assert_lacks(&moved.text(), "would move");
    assert_has(
        &moved.form_among("#entered .ruling:last-child form", "Undo").submit().ok().text(),
        "would move",
    );
    assert_eq!([hex(&table, "cruft"), hex(&table, "grose")], [[42, 44], [40, 47]]);
}

#[test]
fn a_command_that_he_has_moved_himself_is_left_alone() {
    let table = in_review(&[("cruft", "March to the Cowan House."), ("grose", "Move 500 yards south.")]);
    table.page("/map").form("Move").send(&[("force", "cruft"), ("to", "43,40")]);
    assert_has(&table.page("").press("Accept all the moves").notice(), "1 command");
    assert_eq!([hex(&table, "cruft"), hex(&table, "grose")], [[43, 40], [40, 51]]);
}

#[test]
fn a_brigade_keeps_to_its_own_order_though_its_commanders_older_one_names_it() {
    let mut battle = with(built_in_skirmish(), json!({"battlefield": "moderator"}));
    let brigade = |name: &str, row: u32| json!({"id": name.to_lowercase(), "name": name, "side": "rebel", "level": "brigade", "commander": "polk", "hex": [150, row], "arm": "infantry", "strength": 400});
    battle["forces"].as_array_mut().unwrap().extend([brigade("Maney", 78), brigade("Vaughan", 82)]);
    let table = Table::of(&battle);
    table
        .game
        .send(&order(1, "bragg", "polk", "Hold your ground. Maney is to move 1000 yards north."), json!({}));
    table.game.close(1);
    assert_has(&table.page("").text_of("#force-polk"), "yards north, from");
    table.game.publish(1);
    table.game.send(&order(2, "bragg", "maney", "Move 500 yards west."), json!({}));
    table.game.close(2);
    assert_has(&table.page("").text_of("#force-maney"), "yards west, from");
}

#[test]
fn an_order_goes_on_from_where_it_has_got_to_and_a_distance_is_not_counted_afresh() {
    let table = in_review(&[
        ("cruft", "March to the Cowan House. Then move 1000 yards north."),
        ("grose", "Move 500 yards south."),
    ]);
    for turn in 1..=8 {
        let sheet = table.page("");
        if sheet.text().contains("Accept all the moves") {
            sheet.press("Accept all the moves");
        }
        table.game.publish(turn);
        table.game.close(turn + 1);
    }
    assert_eq!([hex(&table, "cruft"), hex(&table, "grose")], [[54, 36], [40, 51]]);
}

#[test]
fn notes_that_have_gone_are_read_again_and_long_lists_are_searched() {
    let table = in_review(&[("cruft", "Hold McFadden's Ford."), ("grose", "Wait.")]);
    table.page("").form("Add the note").send(&[("readers", "force:palmer"), ("text", "Dust to the east.")]);
    assert_lacks(&table.page("/notes").text(), "Dust");
    table.game.publish(1);
    assert_has(&table.page("/notes").text_of("article"), "With the report of turn 2");
    assert_has(&table.page("/notes").text_of("article"), "Dust to the east.");

    let search = |page: &str, words: &str| table.page(page).form("Search").send(&[("search", words)]);
    assert_eq!(search("/file", "mcfadden’s").count("article"), 1);
    assert_eq!(search("/roster", "bragg").text_of("tbody th a"), "Bragg\nPolk");
}
