//! Opening turns, played three at a time.

use super::Table;
use crate::harness::*;

fn apart() -> Table {
    Table::of(&with(skirmish(), json!({"rules": {"opening": {"turns": 3}}})))
}

#[test]
fn players_see_nothing_until_the_batch_ends_and_may_then_reply_as_of_a_middle_turn() {
    let table = apart();
    table.game.send(&message(1, "hazen", "palmer", "Ammunition is low."), json!({"couriers": [[2, 2]]}));
    table.game.close(1);
    let closed = table.desk().text();
    for turn in 1..=2 {
        table.game.play(turn);
        assert_eq!(table.desk().text(), closed);
        let late = order(turn + 1, "palmer", "cruft", "Advance.");
        table.server.player(&table.game, "palmer").post("/dispatches", &late).refused(409);
    }
    table.game.play(3);

    assert_has(&table.server.await_mail("palmer", "turn 4").text, "Ammunition is low.");
    assert_eq!(table.server.mail_to("palmer").len(), 2);
    let desk = table
        .desk()
        .follow("Reply as of 12:20")
        .form("Save the dispatch")
        .send(&[("text", "Send to the train.")]);
    assert_has(&desk.text_of(".own"), "Sent 12:20");
    assert_has(&desk.text(), "3 of 3 couriers");
    let reply = each(&table.game.file(), "id")[1].to_owned();
    table.game.fix_dice(&reply, json!({}));
    table.game.close(4);
    assert_eq!(table.game.entry(&reply)["arrives"], 4);
}

#[test]
fn the_moderator_halts_the_batch_and_play_goes_on_by_single_turns() {
    let table = apart();
    table.game.play(1);
    table.page("").press("Close the turn and roll").press("Halt the opening turns").press("Publish the turn");
    assert_has(&table.desk().text_of(".clock"), "Turn 3");
    table.game.play(3);
    assert_has(&table.desk().text_of(".clock"), "Turn 4");
}

#[test]
fn the_batch_halts_when_a_report_of_the_enemy_arrives_and_others_are_not_told_why() {
    let table = apart();
    table.game.close(1);
    table.page("").form("Send the report").send(&[("by", "cruft"), ("enemy", "polk"), ("to", "palmer")]);
    table.game.fix_dice(each(&table.game.file(), "id")[0], json!({}));
    table.game.publish(1);

    assert_has(&table.server.await_mail("palmer", "turn 2").text, "Enemy troops");
    let other = table.server.await_mail("bragg", "turn 2").text.to_lowercase();
    assert_lacks(&other, "halt");
    assert_lacks(&other, "in sight");
}

#[test]
fn a_rewind_into_a_batch_says_that_players_cannot_write_and_which_turn_lets_them() {
    let table = apart();
    (1..=3).for_each(|turn| table.game.play(turn));
    assert_has(&table.page("/ending").text_of("#rewind"), "players can write only in its first turn");
    let rewind = |turn: &str| table.page("/ending").form("Rewind").send(&[("to", turn)]).notice();
    let notice = rewind("3");
    assert_lacks(&notice, "open again");
    assert_has(&notice, "see turn 1, closed, and cannot write. To let them write, rewind to turn 1.");
    assert_eq!(rewind("1"), "Turn 1 is open again.");
    table.order("cruft", "Advance.").submit().ok();
}

#[test]
fn the_moderator_is_not_told_that_orders_are_taken_in_the_middle_of_a_batch() {
    let table = apart();
    table.game.play(1);
    assert_has(&table.page("").text(), "No orders are taken until this batch of turns ends.");
    assert_has(&table.desk().text(), "The turn is closed.");
}
