//! What the desk does to keep a player's words, and to stay short.

use super::Table;
use crate::{harness::*, secrets::agent::Agent};

#[test]
fn a_withdrawal_is_undone_and_withdrawing_a_second_order_lets_the_first_stand_again() {
    let table = Table::new();
    table.order("cruft", "Hold.").submit().ok();
    let desk = table.order("cruft", "Attack.").submit().ok();
    let standing = || each(&table.game.api.view("palmer")["sent"], "text").join(" ");

    let withdrawn = desk.press("Withdraw");
    assert_has(&withdrawn.notice(), "Your earlier order to Cruft stands again.");
    assert_lacks(&withdrawn.text(), "Cancelled");
    assert_eq!(standing(), "Hold.");

    assert_has(&withdrawn.press("Undo").text(), "Cancelled by your later order");
    assert_eq!(standing(), "Attack.");
}

#[test]
fn the_first_order_stays_cancelled_if_its_couriers_have_been_spent_since() {
    let table = Table::new();
    table.order("cruft", "Hold.").set("couriers", "3").submit().ok();
    table.order("cruft", "Attack.").submit().ok();
    let desk = table.order("grose", "Wait.").submit().ok();
    assert_has(&desk.press("Withdraw").text(), "Cancelled by your later order");
    assert_eq!(each(&table.game.api.view("palmer")["sent"], "text"), ["Wait."]);
}

#[test]
fn at_stones_river_the_desk_is_short_and_whoever_is_not_in_its_list_is_found_by_name() {
    let server = Server::start();
    let game = server.game(&stones_river());
    let rosecrans = server.visitor_by(&server.await_mail("rosecrans", "invitation").link());
    let path = format!("{}/forces/rosecrans", game.path());
    assert!(rosecrans.download(&path).len() <= 60_000);
    let desk = rosecrans.open(&path);
    assert!(desk.count("#write-to option") < 30);
    assert_lacks(&desk.text_of("#write-to"), "Hazen");

    let write =
        |name: &str| desk.form("Save the dispatch").fill(&[("other", name), ("text", "Hold.")]).submit();
    assert_has(&write("hazen").ok().notice(), "The order to Col. Hazen is saved.");
    for unknown in ["Cleburne", "Nobody"] {
        assert_has(&write(unknown).refusal(), &format!("You know of nobody called “{unknown}”"));
    }
}

#[test]
fn a_reply_shows_what_it_answers_and_a_name_alone_gives_the_kind_that_suits_it() {
    let table = Table::new();
    table
        .game
        .api
        .write(&with(message(1, "hazen", "palmer", "McFadden's Ford is open."), json!({"in_person": true})));
    assert_has(&table.desk().follow("Reply").text_of("#write blockquote"), "McFadden's Ford is open.");

    let hazen = table.invited("hazen").open(&format!("{}?to=palmer", table.desk_path("hazen")));
    assert_eq!(hazen.form("Save the dispatch").value("kind"), "message");

    let found = |words: &str| {
        table.desk().follow("Correspondence").form("Search").send(&[("search", words)]).count("article")
    };
    assert_eq!(["McFadden’s", "“ford is open”", "\"open ford\""].map(found), [1, 1, 0]);
}

#[test]
fn no_copy_of_a_page_is_kept_for_the_back_button() {
    let table = Table::new();
    assert_eq!(
        table.palmer.fetch(&table.desk_path("palmer"), None).headers()["cache-control"],
        "private, no-store"
    );
}

#[test]
fn a_mail_that_has_gone_keeps_no_copy_of_its_report_and_is_whole_when_sent_again() {
    const WORDS: &str = "The enemy's guns & wagons are <moving> on the pike.";
    let table = Table::new();
    table.game.send(&message(1, "cruft", "palmer", WORDS), json!({}));
    table.game.play(1);
    let (first, database) = (table.server.await_mail("palmer", "turn 2"), Database::of(&table.server));
    database.await_the_mail();
    let palmers = "FROM outbox WHERE report_turn = 2 AND recipient LIKE 'palmer%'";
    assert_lacks(&database.column(&format!("SELECT body {palmers}")).concat(), "wagons");

    let again = format!("/mail/{}/again", database.column(&format!("SELECT id {palmers}"))[0]);
    Agent::of(&table.server, "moderator").post(&again, &[]).is(303);
    let copies = || table.server.mail_to("palmer").into_iter().filter(|mail| mail.subject == first.subject);
    wait_for("the copy", || (copies().count() == 2).then_some(()));
    for copy in copies() {
        assert_has(&copy.text, WORDS);
        assert_has(&copy.html, "wagons are &#60;moving&#62; on the pike.");
    }
}

#[test]
fn the_last_order_to_each_officer_stays_on_the_desk_however_old_it_is() {
    let table = Table::new();
    table.order("cruft", "Hold the lane.").submit().ok();
    table.order("grose", "Wait by the pike.").submit().ok();
    table.game.play(1);
    table.order("cruft", "Take the wood.").submit().ok();
    table.game.play(2);
    table.order("cruft", "Fall back.").submit().ok().press("Withdraw");
    for turn in 3..=5 {
        table.game.play(turn);
    }
    let officers = table.desk().text_of(".officers");
    for kept in ["Take the wood.", "Wait by the pike."] {
        assert_has(&officers, kept);
    }
    for gone in ["Hold the lane.", "Fall back."] {
        assert_lacks(&officers, gone);
    }
}

#[test]
fn each_division_stands_under_its_own_corps_in_the_table_of_his_command() {
    let server = Server::start();
    let game = server.game(&stones_river());
    let bragg = server.visitor_by(&server.await_mail("bragg", "invitation").link());
    let officers = bragg.open(&format!("{}/forces/bragg", game.path())).text_of(".officers tbody th");
    assert_has(&officers, "Gen. Hardee\nGen. McCown\nGen. Cleburne");
}
