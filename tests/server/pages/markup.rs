//! Users' text stays text.

use scraper::{Html, Selector};

use crate::harness::*;

const MARKUP: &str = r#""></title></textarea></select><img class=planted src=x>&amp;"#;

/// Every name and text that a user can give has markup in it.
fn marked_up_game(server: &Server) -> (Game, String) {
    let mut battle = skirmish();
    let name = |word: &str| Value::from(format!("{word} {MARKUP}"));
    battle["name"] = name("Game");
    battle["map"]["landmarks"][0]["name"] = name("Forest");
    battle["sides"][0]["name"] = name("Side");
    battle["sides"][0]["briefing"] = name("Briefing");
    for force in battle["forces"].as_array_mut().unwrap() {
        (force["name"], force["title"]) = (name("Officer"), name("Formation"));
    }
    let game = server.game(&battle);
    game.send(&message(1, "hazen", "palmer", &format!("News {MARKUP}")), json!({}));
    game.send(&order(1, "palmer", "cruft", &format!("Order {MARKUP}")), json!({}));
    game.play(1);
    let unsent = game.api.write(&order(2, "palmer", "grose", &format!("Draft {MARKUP}")));
    (game, unsent)
}

#[test]
fn markup_in_names_and_text_is_shown_as_text_on_every_page() {
    let server = Server::start();
    let (game, unsent) = marked_up_game(&server);
    let moderator = server.visitor_by(&server.admin_link());
    let check = |page: Page| {
        assert_eq!(page.count(".planted"), 0, "{}", page.url);
        assert_has(&page.text(), MARKUP);
    };
    let open = |page: &str| moderator.open(&format!("{}{page}", game.path())).ok();

    for page in [
        "",
        "/roster",
        "/roster/cruft",
        "/file?all=yes",
        "/write",
        "/people",
        "/schedule",
        "/rulings",
        "/mail",
    ] {
        check(open(page));
    }
    for page in ["", "/route", "/inbox", "/reports", &format!("?edit={unsent}")] {
        check(open(&format!("/forces/palmer{page}")));
    }
    check(moderator.open("/").ok());
    check(server.visitor().open(&server.await_mail("palmer", "invitation").link()).ok());
    check(open("/forces/palmer/inbox").form("Search").set("search", MARKUP).submit().ok());
    check(open("/forces/palmer/route").form("Save the route").set("hex-1", MARKUP).submit().is(422));
    check(
        open("/forces/palmer").form("Save the dispatch").set("to", "cruft").set("text", MARKUP).submit().ok(),
    );
    check(open("").press("Close the turn and roll"));
}

#[test]
fn markup_in_names_and_text_is_text_in_both_parts_of_a_mail() {
    let server = Server::start();
    marked_up_game(&server);

    for (subject, word) in [("invitation", "Briefing"), ("turn 2", "News")] {
        let mail = server.await_mail("palmer", subject);
        let html = Html::parse_document(&mail.html);
        assert_eq!(html.select(&Selector::parse(".planted").unwrap()).count(), 0);
        assert_has(&html.root_element().text().collect::<String>(), &format!("{word} {MARKUP}"));
        assert_has(&mail.text, &format!("{word} {MARKUP}"));
        assert_has(&mail.subject, &format!("Game {MARKUP}"));
    }
}

#[test]
fn a_line_break_in_a_name_adds_no_header_to_a_mail() {
    let server = Server::start();
    let name = format!("Shiloh\r\nBcc: {}\r\nX-Planted: yes", address("spy"));
    server.game(&with(skirmish(), json!({"name": name})));

    let mail = server.await_mail("palmer", "invitation");
    assert_has(&mail.subject, "Shiloh Bcc: spy@example.test X-Planted: yes");
    assert_eq!(mail.header("x-planted"), None);
    assert_eq!(mail.recipients, [address("palmer")]);
}
