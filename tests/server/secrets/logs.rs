//! The log tells which request went wrong, and nothing that was in it.

use super::agent::{Agent, hear, token_of};
use crate::harness::*;

const TEXT: &str = "Zqadvance at dawn.";

fn break_the_dispatches(server: &Server) {
    Database::of(server).run(
        "CREATE TRIGGER broken BEFORE INSERT ON dispatches BEGIN SELECT RAISE(ABORT, 'out of order'); END",
    );
}

fn write_at_desk(palmer: &Agent, game: &Game) -> super::agent::Heard {
    let desk = format!("{}/forces/palmer", game.path());
    let fields = [
        ("turn", "1"),
        ("to", "cruft"),
        ("kind", "order"),
        ("text", TEXT),
        ("back", &desk),
        ("form", "write"),
    ];
    palmer.post(&format!("{desk}/write"), &fields)
}

#[test]
fn the_fullest_log_holds_no_credential_and_no_word_of_a_dispatch() {
    let server = Installation::new().set("RUST_LOG", "trace").set("ADJUTANT_PIPED_MAIL", "true").serve(&[]);
    let (game, mut palmer) = (server.game(&skirmish()), Agent::of(&server, "palmer"));
    let (report, desk) =
        (server.await_mail("palmer", "invitation"), format!("{}/forces/palmer", game.path()));
    let (link, reply) = (report.link(), report.reply(&report.order("Grose", TEXT)));
    let calendar = server.visitor_by(&server.admin_link()).open(&desk).attribute("a[href*=calendar]", "href");
    let calendar = &calendar[calendar.find("/calendar").unwrap()..];

    for path in [&format!("/link/{}", token_of(&link)), calendar, &format!("{desk}/inbox?search={TEXT}")] {
        assert!(palmer.get(path).status < 400, "{path}");
        palmer.get(&format!("/nothing{path}")).is(404);
    }
    palmer.sign_in(&link);
    write_at_desk(&palmer, &game).is(303);
    server.take_mail(&reply.raw());
    server.await_answer(&reply);
    let write = |fields| {
        palmer.call(
            "POST",
            &format!("{}/dispatches", game.path()),
            &with(order(1, "palmer", "hazen", TEXT), fields),
        )
    };
    write(json!({"kind": TEXT})).is(422);
    hear(palmer.request("GET", "/").header("x-request-id", "Zqadvance")).is(200);
    break_the_dispatches(&server);
    write(json!({})).is(500);
    write_at_desk(&palmer, &game).is(500);

    let log = server.log();
    for told in ["/link/{token}", "/api/v1/games/{game}/dispatches", "out of order"] {
        assert_has(&log, told);
    }
    let keys = [
        reply.to.split(['+', '@']).nth(1),
        calendar.split('/').nth(3),
        palmer.token.as_deref(),
        palmer.session.as_deref(),
    ];
    for secret in keys.map(Option::unwrap).into_iter().chain([token_of(&link), "Zqadvance"]) {
        assert_lacks(&log, secret);
    }
}

#[test]
fn a_fault_shows_the_id_under_which_the_log_has_its_cause() {
    let server =
        Installation::new().set("RUST_LOG", "adjutant=info").set("ADJUTANT_LOG_FORMAT", "json").serve(&[]);
    let (game, palmer) = (server.game(&skirmish()), Agent::of(&server, "palmer"));
    break_the_dispatches(&server);
    let by_api =
        palmer.call("POST", &format!("{}/dispatches", game.path()), &order(1, "palmer", "cruft", TEXT));
    let by_page = write_at_desk(&palmer, &game);
    assert_has(&by_page.text(), TEXT);
    assert_eq!(by_api.header("content-type"), "application/problem+json");

    let lines: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (heard, route) in
        [(by_api, "/api/v1/games/{game}/dispatches"), (by_page, "/games/{game}/forces/{force}/write")]
    {
        let id = heard.header("x-request-id");
        assert_has(&heard.text(), &format!("quote request {id}."));
        assert_lacks(&heard.text(), "out of order");
        let line = lines.iter().find(|line| line["span"]["id"] == id).unwrap();
        assert_fields(&line["span"], json!({"method": "POST", "route": route}));
        assert_has(line["message"].as_str().unwrap(), "out of order");
    }
}
