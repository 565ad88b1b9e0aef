//! Overruling a draft in place, and taking it back.

use super::Table;
use crate::harness::*;

const REASON: (&str, &str) = ("reason", "The ford is flooded");

/// A closed turn in which Cruft has an order on these dice, and Grose one on the server's.
fn closed(dice: Value) -> (Table, String) {
    let table = Table::new();
    let id = table.game.send(&order(1, "palmer", "cruft", "Advance."), dice);
    table.game.api.write(&order(1, "palmer", "grose", "Follow Cruft."));
    table.game.close(1);
    (table, id)
}

/// Enters a ruling, checks its log and that Grose's rolls stand, and undoes it. Returns Cruft's entry as ruled.
#[track_caller]
fn rule_and_undo(dice: Value, (part, button): (&str, &str), fields: &[(&str, &str)], was: &str) -> Value {
    let (table, id) = closed(dice);
    let before = table.game.file();
    let form = table.page("").form_among(&format!("form[id^='{id}-{part}']"), button);
    form.fill(&[REASON]).send(fields);
    let mut ruled = table.game.file();
    assert_ne!(ruled[0], before[0]);
    assert_eq!(ruled[1], before[1]);

    let log = table.page("/rulings");
    let newest = log.text_of(".ruling").lines().next().unwrap().to_owned();
    assert_has(&newest, REASON.1);
    assert_has(newest.split_once("Was:").unwrap_or_else(|| panic!("no original in {newest}")).1, was);
    assert_has(&log.press("Undo").text_of(".undone"), REASON.1);
    assert_eq!(table.game.file(), before);
    ruled[0].take()
}

#[track_caller]
fn overrule(step: &str, field: (&str, &str), was: &str) -> Value {
    rule_and_undo(json!({}), (step, "Enter the ruling"), &[field], was)
}

#[test]
fn a_result_is_overruled() {
    let ruled = overrule("implementation", ("result", "delayed 2"), "As written");
    assert_fields(&ruled, json!({"implementation": "delayed", "implemented": 3, "execution": null}));
}

#[test]
fn the_moderators_own_dice_replace_a_roll() {
    assert_eq!(overrule("execution", ("dice", "1 3"), "8 (4 and 4)")["execution"], "waver");
}

#[test]
fn the_modifiers_are_overruled() {
    assert_eq!(overrule("implementation", ("modifier", "-5"), "+1 in command")["implementation"], "verify");
}

#[test]
fn a_distance_is_overruled() {
    assert_eq!(overrule("courier", ("distance", "40"), "2 hexes")["arrives"], 3);
}

#[test]
fn an_arrival_is_overruled() {
    assert_eq!(overrule("courier", ("arrives", "5"), "turn 1")["arrives"], 5);
}

#[test]
fn a_reply_is_reworded() {
    let fields = [("text", "I go at once.")];
    let ruled = rule_and_undo(json!({}), ("acknowledgement", "Enter the ruling"), &fields, "is received");
    assert_has(&ruled.to_string(), "I go at once.");
}

#[test]
fn a_blunder_is_rolled_on_the_moderators_own_list() {
    let list = [("text", "2-6: He wades upstream.\n7-12: He wades downstream.")];
    let ruled = rule_and_undo(json!({"execution": [1, 2]}), ("list-1", "Roll on this list"), &list, "");
    assert_has(&ruled.to_string(), "He wades");
}

#[test]
fn a_further_list_adds_to_the_first_mistake() {
    let (table, id) = closed(json!({"execution": [1, 2]}));
    let roll_on = |number: u8, list: &str| {
        let form = format!("form[id='{id}-list-{number}']");
        table.page("").form_among(&form, "Roll on this list").send(&[("text", list)])
    };
    roll_on(1, "2-12: He takes the wrong road.");
    assert_has(&roll_on(2, "2-12: It leads north.").text_of("#force-cruft"), "wrong road. It leads north.");
}

#[test]
fn an_outranked_order_is_rolled_for_anyway() {
    let (table, _) = closed(json!({}));
    let writing = table.page("/write").form("Save the dispatch");
    writing.send(&[("from", "hazen"), ("to", "cruft"), ("text", "Come to my help.")]);
    let id = each(&table.game.file(), "id")[2].to_owned();
    table.game.fix_dice(&id, json!({}));
    assert_eq!(table.game.entry(&id)["implementation"], "outranked");

    table.page("").press("Roll for it anyway");
    assert_eq!(table.game.entry(&id)["implementation"], "as_written");
}

#[test]
fn a_refusal_is_waived_and_logged_and_the_dispatch_can_be_withdrawn() {
    let table = Table::new();
    let fields = [("from", "palmer"), ("to", "cruft"), ("text", "Go to hex 41,44.")];
    let refused = table.page("/write").form("Save the dispatch").fill(&fields).submit().is(422);
    refused.form("Save the dispatch").send(&[("waive", "yes")]);
    assert_eq!(each(&table.game.file(), "text"), ["Go to hex 41,44."]);
    assert_has(&table.page("/rulings").text(), "Let go in spite of");

    table.page("").follow("Change or withdraw").press("Withdraw the dispatch");
    assert_eq!(table.game.file(), json!([]));
}

#[test]
fn an_entry_takes_dice_to_come_a_private_note_and_a_new_arrival() {
    let table = Table::new();
    let id = table.game.api.write(&message(1, "hazen", "palmer", "Ammunition is low."));
    let entry = || table.page(&format!("/file/{id}"));
    entry().form("Use these dice").send(&[("dice", "1 3")]);
    assert_has(&entry().form("Add the note").send(&[("text", "He is wrong.")]).text(), "He is wrong.");
    table.game.play(1);
    assert_eq!(table.game.entry(&id)["arrives"], 2);
    assert_lacks(&table.desk().text(), "He is wrong.");

    table.game.api.patch("/forces/hazen", &json!({"hex": [60, 44]})).ok();
    let id = table.game.send(&message(2, "hazen", "palmer", "I am far off."), json!({"couriers": [[1, 2]]}));
    table.game.play(2);
    table.page(&format!("/file/{id}")).form("Move his arrival").send(&[("arrives", "4")]);
    table.game.play(3);
    assert_has(&table.desk().text(), "I am far off.");
}
