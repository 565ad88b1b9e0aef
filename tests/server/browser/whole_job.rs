//! The whole job, in a real browser and through a real mail server.

use chrono::{TimeDelta, Utc};

use crate::harness::*;

/// Palmer follows his invitation and orders Cruft forward, with dice on which all goes well.
fn write_an_order(browser: &Chromium, mailpit: &Mailpit, game: &Game) {
    browser.sign_in(&mailpit.await_mail("palmer", "invitation").link());
    browser.choose("#write-to", "cruft");
    browser.type_in("#write-text", "Advance to the Round Forest.");
    browser.press("Save the dispatch");
    assert_has(&browser.text(), "The order to Cruft is saved.");
    game.fix_dice(each(&game.file(), "id")[0], json!({}));
}

fn read_the_acknowledgement(browser: &Chromium, mailpit: &Mailpit, game: &Game) {
    let report = mailpit.await_mail("palmer", "turn 2");
    assert_eq!(game.inbox("palmer"), ["cruft acknowledgement 1"]);
    let view = game.api.view("palmer");
    let acknowledgement = each(&view["inbox"], "text")[0];
    assert_has(&report.text, "Acknowledgement");
    assert_has(&report.text, "From: Cruft");
    assert_has(&report.text, acknowledgement);
    assert_has(&report.html, "From: Cruft");
    assert_lacks(&mailpit.await_mail("bragg", "turn 2").text, "Cruft");

    browser.open(&report.link());
    assert_has(&browser.text(), acknowledgement);
}

#[test]
#[ignore = "needs chromium, chromedriver and mailpit"]
fn a_player_writes_an_order_the_moderator_publishes_and_the_report_comes_by_mail() {
    let (mailpit, player, moderator) = (Mailpit::start(), Chromium::start(), Chromium::start());
    let server = mailpit.server();
    let game = server.game(&skirmish());
    write_an_order(&player, &mailpit, &game);

    moderator.sign_in(&server.admin_link());
    moderator.press("Moderate");
    moderator.press("Close the turn and roll");
    assert_has(&moderator.text(), "Advance to the Round Forest.");
    moderator.press("Publish the turn");
    assert_has(&moderator.text(), "Turn 2 is open");

    read_the_acknowledgement(&player, &mailpit, &game);
}

#[test]
#[ignore = "needs chromium, chromedriver and mailpit"]
fn the_schedule_publishes_the_turn_and_the_report_comes_by_mail() {
    let (mailpit, player) = (Mailpit::start(), Chromium::start());
    let server = mailpit.server();
    let game = server.game(&skirmish());
    game.api.put("/schedule", &json!({"every_hours": 24, "then": "publish"})).ok();
    write_an_order(&player, &mailpit, &game);

    game.api.put("/deadline", &json!({"deadline": Utc::now() + TimeDelta::seconds(3)})).ok();

    read_the_acknowledgement(&player, &mailpit, &game);
    assert_fields(&game.summary(), json!({"turn": 2, "state": "open"}));
}
