//! A link for the club's forum, and those who answer it.

use super::Table;
use crate::harness::*;

/// Cruft, Grose and Polk are open seats.
pub(super) fn with_open_seats() -> Value {
    let mut battle = skirmish();
    for force in battle["forces"].as_array_mut().unwrap() {
        force["seat"] = json!(true);
    }
    battle
}

#[test]
fn the_link_shows_the_pace_and_the_open_seats_but_no_name_or_address_and_can_be_closed() {
    let table = Table::of(&with(with_open_seats(), json!({"schedule": {"every_hours": 48}})));
    let opened = table.page("/recruits").form("Open the link").send(&[("text", "A <b>cold</b> morning.")]);
    let link = opened.attribute("#posted-link", "href");
    table.enlist(&link, "ann", &[]);

    let page = table.server.visitor().open(&link).ok();
    assert_has(&page.text(), "A <b>cold</b> morning.");
    assert_has(&page.text(), "every 48 hours");
    assert_eq!(page.text_of("#vacancies td"), "Brigade\n2 seats\nCorps\n1 seat");
    for secret in ["@example", "Polk", "polk", "Cruft", &table.game.id] {
        assert_lacks(&page.markup_of("html"), secret);
    }

    let late = page.form("Ask to play").fill(&[("name", "Bob"), ("email", &address("bob"))]);
    table.page("/recruits").press("Close the link");
    assert_has(&late.submit().is(409).refusal(), "has been closed");
    assert_lacks(&table.server.visitor().open(&link).text(), "morning");
    assert_eq!(table.post_a_link(), link);
    assert_has(&table.server.visitor().open(&format!("{link}0")).text(), "opens nothing");
}

#[test]
fn an_unconfirmed_address_is_mailed_once_gets_no_account_and_cannot_be_seated() {
    let table = Table::of(&with_open_seats());
    let link = table.post_a_link();
    let answers = ["ann", "Ann", "ann+again"].map(|name| table.ask_to_play(&link, name, &[]).ok().text());
    let cut_short =
        table.server.visitor().open(&link).form("Ask to play").fill(&[("name", "Cy"), ("email", "cy@club")]);
    assert_has(&cut_short.submit().is(422).refusal(), "lack its ending");
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    table.server.visitor().open("/").form("Mail me a link").send(&[("email", &address("ann"))]).ok();
    // As a mail scanner would.
    table.papers_of("ann");
    table.enlist(&link, "bob", &[]);
    table.server.await_mail("moderator", "a recruit has enlisted");

    assert_eq!(table.server.mail_to("ann").len(), 1);
    let page = table.page("/recruits");
    assert_has(&page.text(), "Not yet confirmed by mail: 1 request");
    assert_eq!(page.text_of("#unconfirmed li"), "ann (ann@example.test)");
    assert_lacks(&page.text_of(".recruit"), "ann@");
    let refused = page.form("Seat him").with_hidden("email", &address("ann")).submit();
    assert_has(&refused.is(409).refusal(), "no longer in the reserve");

    table.game.api.put("/seats/cruft", &json!({"player": address("ann")})).ok();
    assert_eq!(table.page("/recruits").count("#unconfirmed"), 0);
}

#[test]
fn a_stranger_cannot_change_a_recruits_wishes_and_one_click_gives_him_the_nearest_seat() {
    let table = Table::of(&with_open_seats());
    let link = table.post_a_link();
    table.enlist(&link, "ann", &[("side", "rebel")]);
    table.ask_to_play(&link, "ann", &[("side", "union")]).ok();

    assert_has(&table.page("/recruits").press("Seat him").notice(), "ann@example.test has Polk");
    table.server.await_mail("ann", "invitation to play Polk");
    assert_has(&table.papers_of("ann").text(), "You play Polk");
}

#[test]
fn the_lot_keeps_to_the_wishes_for_a_side_and_the_rest_are_told_at_the_start_that_they_wait() {
    let server = Server::start();
    let game = server.game(&with(with_open_seats(), json!({"setup": true})));
    let table =
        Table { palmer: server.visitor(), moderator: server.visitor_by(&server.admin_link()), server, game };
    let link = table.post_a_link();
    for (name, side) in [("ann", "rebel"), ("bob", "rebel"), ("cal", "union"), ("dan", ""), ("eve", "")] {
        table.enlist(&link, name, &[("side", side)]);
    }
    table.papers_of("dan").press("Stand down");
    table.page("/recruits").form_among("#recruit-4", "Turn him away").submit().ok();

    let drawn = table.page("/recruits").press("Fill the open seats by lot");
    assert_has(&drawn.notice(), "filled 2 seats");
    let left = if drawn.text_of(".recruit").contains("ann@") { "ann" } else { "bob" };
    assert_eq!(drawn.count(".recruit"), 1);
    drawn.press("Start the game");
    table.server.await_mail("cal", "invitation to play Cruft");
    table.server.await_mail(if left == "ann" { "bob" } else { "ann" }, "invitation to play Polk");
    table.server.await_mail(left, "you are in the reserve");
    assert_eq!(["dan", "eve"].map(|name| table.server.mail_to(name).len()), [1, 1]);
    assert_has(&table.papers_of("eve").text(), "no place for you");
}

#[test]
fn one_machine_and_one_link_can_set_off_only_so_much_mail() {
    for (requests_per_minute, taken, status) in [("600", 30, 429), ("0", 60, 409)] {
        let server = Installation::new().set("ADJUTANT_REQUESTS_PER_MINUTE", requests_per_minute).serve(&[]);
        let table = Table::on(server, &with_open_seats());
        let link = table.post_a_link();
        for number in 0..taken {
            table.ask_to_play(&link, &format!("n{number}"), &[]).ok();
        }
        table.ask_to_play(&link, "last", &[]).is(status);
    }
}
