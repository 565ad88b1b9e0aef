//! Links, and what they open.

use super::Table;
use crate::harness::*;

#[test]
fn the_first_start_prints_a_link_that_makes_one_administrator() {
    let server = Server::start();
    let [link] = links(&server.greeting()).try_into().unwrap();
    let (first, second) = (server.visitor(), server.visitor());
    let too_late = second.open(&link).form("Sign in").set("email", &address("second"));

    let home = first.open(&link).form("Sign in").set("email", &address("first")).submit().ok();
    assert_has(&home.text(), "Signed in as first@example.test");
    home.follow("The server's mail");

    too_late.submit().is(409);
    second.open("/admin/mail").is(401);
    assert_eq!(links(&server.kill().serve(&[]).greeting()), [""; 0]);
}

#[test]
fn opening_a_link_does_not_spend_it_and_pressing_its_button_does() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let link = server.await_mail("palmer", "invitation").link();
    let scanner = server.visitor();
    let button = scanner.open(&link).form("Sign in");
    scanner.open(&format!("{}/forces/palmer", game.path())).is(401);

    assert_eq!(server.visitor().sign_in(&link).text_of("h1"), "Palmer");
    button.submit().is(409);
    assert_has(&scanner.open(&link).text(), "This link has been used");
}

#[test]
fn a_spent_link_still_leads_its_owner_to_his_desk_and_can_be_renewed_by_mail() {
    let table = Table::new();
    let link = table.server.await_mail("palmer", "invitation").link();
    assert_eq!(table.palmer.open(&link).text_of("h1"), "Palmer");

    let tablet = table.server.visitor();
    tablet.open(&link).press("Mail me a new link");
    assert_eq!(tablet.sign_in(&table.server.await_mail("palmer", "sign in").link()).text_of("h1"), "Palmer");
}

#[test]
fn a_seats_link_opens_that_seat_and_nothing_else_of_its_holders() {
    let table = Table::new();
    let (own, other) = (table.game.path(), table.server.game(&skirmish()).path());
    table.server.run(&["login", &address("palmer"), "--admin"]).ok();

    assert_eq!(table.desk().text_of("h1"), "Palmer");
    for path in [
        &format!("{own}/forces/hazen"),
        &format!("{own}/forces/bragg/inbox"),
        &format!("{own}/forces/nobody"),
        &format!("{own}/file"),
        &format!("{own}/roster"),
        &format!("{own}/people"),
        &format!("{other}/forces/palmer"),
        "/games/new",
        "/admin/mail",
    ] {
        table.palmer.open(path).is(404);
    }
}

#[test]
fn a_player_signs_in_by_his_address_and_a_stranger_gets_the_same_words_and_no_mail() {
    let server = Server::start();
    server.game(&skirmish());
    let browser = server.visitor();
    let ask =
        |name| browser.open("/").form("Mail me a link").set("email", &address(name)).submit().ok().text();
    assert_eq!(ask("stranger"), ask("palmer"));

    let home = browser.sign_in(&server.await_mail("palmer", "sign in").link());
    assert!(server.mail_to("stranger").is_empty());
    let desk = home.follow("Play Palmer");
    home.press("Sign out");
    browser.open(desk.url.as_str()).is(401);
}
