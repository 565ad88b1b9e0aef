//! How much anybody may ask for, and how much mail he may set off.

use super::agent::{Agent, Heard};
use crate::harness::*;

fn from(server: &Server, address: &'static str) -> Agent {
    let mut agent = Agent::nobody(server);
    agent.forwarded_for = Some(address);
    agent
}

fn ask_for_link(agent: &Agent, name: &str) -> Heard {
    agent.post("/sign-in", &[("email", &address(name))])
}

/// How many of so many tries were let through before the first was too fast.
fn admitted(tries: usize, mut status: impl FnMut(usize) -> u16) -> usize {
    (0..tries).take_while(|&number| status(number) != 429).count()
}

#[test]
fn a_stranger_is_limited_in_all_that_he_can_try_and_shuts_out_nobody_else() {
    let server = Installation::new().set("ADJUTANT_REQUESTS_PER_MINUTE", "4").serve(&[]);
    let mut palmer = Agent::of(&server, "palmer");
    palmer.forwarded_for = Some("192.0.2.1");
    let stranger = from(&server, "192.0.2.1");
    let paths = ["/aids", "/link/guess", "/api/v1/games", "/calendar/game/guess/deadlines.ics"];
    assert_eq!(paths.map(|path| stranger.get(path).status), [200, 200, 401, 404]);
    for path in paths {
        assert!(admitted(9, |_| stranger.get(path).status) < 9, "{path}");
    }
    // A refused form's own page would be a way round.
    let refused = wait_for("a refusal", || {
        Some(stranger.post("/link/guess", &[("back", "/aids")])).filter(|heard| heard.status == 429)
    });
    assert_lacks(&refused.text(), "Aids for the table");

    palmer.get("/").is(200);
    palmer.get("/api/v1/games").is(200);
    from(&server, "192.0.2.2").get("/aids").is(200);
    stranger.get("/healthz").is(200);
}

#[test]
fn asking_for_links_is_limited_alike_for_known_and_unknown_addresses() {
    let server = Server::start();
    let database = Database::of(&server);
    for name in ["palmer", "hazen"] {
        server.api(name);
    }
    for (name, client) in [("palmer", "192.0.2.1"), ("stranger", "192.0.2.2")] {
        let agent = from(&server, client);
        assert_eq!(admitted(40, |_| ask_for_link(&agent, name).status), 30);
        agent.post("/link/guess/renew", &[]).is(429);
    }
    ask_for_link(&from(&server, "192.0.2.3"), "hazen").is(303);
    server.await_mail("hazen", "sign in");
    database.await_the_mail();
    assert_eq!(["palmer", "stranger"].map(|name| server.mail_to(name).len()), [5, 0]);
}

#[test]
fn asking_for_a_link_is_answered_before_the_address_is_looked_up() {
    let server = Server::start();
    let (agent, database) = (Agent::nobody(&server), Database::of(&server));
    server.api("palmer");

    database.run("BEGIN IMMEDIATE");
    let [known, unknown] = ["palmer", "stranger"].map(|name| ask_for_link(&agent, name).is(303));
    database.run("ROLLBACK");
    assert_eq!(known.cookie("adjutant_notice").unwrap(), unknown.cookie("adjutant_notice").unwrap());
    server.await_mail("palmer", "sign in");
}

/// Palmer talks to Hazen, who is mailed each time.
fn talk(palmer: &Agent, game: &Game, number: usize) -> Heard {
    let words = with(message(1, "palmer", "hazen", &format!("Word {number}.")), json!({"in_person": true}));
    palmer.call("POST", &format!("{}/dispatches", game.path()), &words)
}

/// Nothing is sent after the first mail, which spares the drawing of maps.
fn quiet_server(requests_per_minute: &str) -> Server {
    Installation::new()
        .set("ADJUTANT_REQUESTS_PER_MINUTE", requests_per_minute)
        .set("ADJUTANT_MAILS_PER_DAY", "1")
        .serve(&[])
}

#[test]
fn whoever_has_set_off_too_much_mail_can_still_do_all_that_sends_none() {
    let server = quiet_server("6000");
    let (game, palmer) = (server.game(&skirmish()), Agent::of(&server, "palmer"));
    let spoken = admitted(200, |number| talk(&palmer, &game, number).status);
    assert!((120..200).contains(&spoken), "{spoken}");
    assert_eq!(game.file().as_array().unwrap().len(), spoken);

    let ask = |number| {
        palmer.post(&format!("{}/forces/palmer/ask", game.path()), &[("text", &format!("Why {number}?"))])
    };
    assert!(admitted(5, |number| ask(number).status) < 5);
    palmer
        .call("POST", &format!("{}/dispatches", game.path()), &order(1, "palmer", "cruft", "Advance."))
        .is(201);
    game.play(1);
}

#[test]
fn a_limit_of_0_lifts_them_all() {
    let server = quiet_server("0");
    let (game, palmer) = (server.game(&skirmish()), Agent::of(&server, "palmer"));
    let stranger = Agent::nobody(&server);
    assert_eq!(admitted(140, |number| talk(&palmer, &game, number).status), 140);
    assert_eq!(admitted(40, |_| ask_for_link(&stranger, "bragg").status), 40);
    assert_eq!(admitted(800, |_| stranger.get("/api/v1/games").status), 800);
    let database = Database::of(&server);
    wait_for("every link", || (database.count("outbox WHERE game_id IS NULL") == 40).then_some(()));
}

#[test]
fn a_seats_forty_first_mail_in_an_hour_goes_to_the_tray_unanswered() {
    let server = Installation::new().set("ADJUTANT_PIPED_MAIL", "true").serve(&[]);
    let (game, database) = (server.game(&skirmish()), Database::of(&server));
    let [palmers, hazens] = ["palmer", "hazen"].map(|name| server.await_mail(name, "invitation"));
    for _ in 0..40 {
        server.take_mail(&palmers.reply("Done").raw());
    }
    let [late, others] = [&palmers, &hazens].map(|report| report.reply(&report.order("Cruft", "Advance.")));
    server.take_mail(&late.raw());
    server.take_mail(&others.raw());

    database.await_the_mail();
    assert_eq!((server.mail_to("palmer").len(), server.answers_to(&late).len()), (42, 0));
    assert_has(&server.await_mail("palmer", "a mail was not acted on").text, "40 mails within the hour");
    assert_eq!(each(&game.file(), "from"), ["hazen"]);
    assert_has(&server.mail_page(&game).text_of("article .flag"), "40 mails within the hour");
}
