//! A sealed game's host who is also the administrator, and plays Palmer, learns nothing from the server's mail.

use std::net::TcpListener;

use super::agent::Agent;
use crate::harness::*;

const HIDDEN: &str = "Zqhidden";

struct Club {
    server: Server,
    game: Game,
    host: Agent,
    /// The opponent's invitation.
    report: Mail,
    /// A mail server that never answers, so that all later mail waits.
    _relay: TcpListener,
}

fn battle() -> Value {
    let mut battle = with(skirmish(), json!({"sealed": true, "battlefield": "built_in"}));
    battle["forces"][0]["player"] = address("moderator").into();
    battle["forces"][5]["name"] = format!("Gen. {HIDDEN}").into();
    battle["sides"][1]["briefing"] = HIDDEN.into();
    battle
}

impl Club {
    fn new() -> Self {
        let server = Installation::new().set("ADJUTANT_PIPED_MAIL", "true").serve(&[]);
        let (game, report) = (server.game(&battle()), server.await_mail("bragg", "invitation"));
        Database::of(&server).await_the_mail();

        let relay = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("smtp://{}", relay.local_addr().unwrap());
        let server = server
            .kill()
            .set("ADJUTANT_SMTP_URL", &url)
            .set("ADJUTANT_MAIL_PATIENCE_SECONDS", "600")
            .serve(&[]);
        let (game, host) = (Game::find(&server.admin(), &game.id), Agent::of(&server, "moderator"));
        Self { server, game, host, report, _relay: relay }
    }

    fn mail_page(&self) -> String {
        self.server.visitor_by(&self.server.admin_link()).open("/admin/mail").ok().text()
    }

    /// Neither by following links, nor with the id of any mail in his hand.
    #[track_caller]
    fn assert_host_finds_nothing(&self) {
        let database = Database::of(&self.server);
        let raw = database.column("SELECT '/mail/' || id || '/raw' FROM inbound");
        let filed = database.column("SELECT '/admin/mail/' || id FROM outbox");
        for path in raw.iter().chain(&filed) {
            self.host.get(path).is(404);
        }
        for (path, heard) in self.host.crawl() {
            assert!(!heard.text().contains(HIDDEN), "{path}");
        }
    }
}

#[test]
fn his_mail_page_does_not_change_with_the_enemys_orders_bounces_or_held_mail() {
    let club = Club::new();
    // More than the page lists, so that a row pushed off its end would show.
    Database::of(&club.server).run(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)
         INSERT INTO outbox (id, recipient, body, state, next_attempt_at, queued_at)
         SELECT 'other' || i, recipient, body, 'sent', queued_at, queued_at FROM n, outbox
         WHERE recipient LIKE 'moderator@%' AND report_turn = 1",
    );
    let before = club.mail_page();

    let order = || club.report.reply(&club.report.order(HIDDEN, HIDDEN));
    let bounce = Reply {
        from: "MAILER-DAEMON@example.test".to_owned(),
        subject: "failure notice".to_owned(),
        headers: "Return-Path: <>\n",
        body: format!("550 {HIDDEN}\n\nMessage-ID: <{}>\n\n{}", club.report.message_id, club.report.text),
        ..order()
    };
    let away = Reply { headers: "Auto-Submitted: auto-replied\n", ..order() };
    for mail in
        [order(), club.report.reply(HIDDEN), Reply { from: address("stranger"), ..order() }, away, bounce]
    {
        club.server.take_mail(&mail.raw());
    }
    assert_eq!(each(&club.server.player(&club.game, "bragg").view("bragg")["sent"], "text"), [HIDDEN]);
    assert_eq!(club.mail_page(), before);
    club.assert_host_finds_nothing();
    let told = Database::of(&club.server).column("SELECT body FROM outbox WHERE subject LIKE '%has failed%'");
    assert_eq!(told.iter().map(|mail| mail.contains(HIDDEN)).collect::<Vec<_>>(), [false]);
}

#[test]
fn unseating_his_opponent_does_not_bring_him_that_players_next_reply() {
    let club = Club::new();
    club.game.api.put("/seats/bragg", &json!({"player": null})).ok();
    club.server.take_mail(&club.report.reply(&club.report.order(HIDDEN, HIDDEN)).raw());
    club.assert_host_finds_nothing();
}

/// Every mail that the administrator can open by its id.
fn filed_mail(server: &Server) -> String {
    let (database, admin) = (Database::of(server), server.visitor_by(&server.admin_link()));
    database.await_the_mail();
    let paths = database.column("SELECT '/admin/mail/' || id FROM outbox");
    paths.iter().map(|path| admin.open(path).text_of(".slip, h1 + p")).collect()
}

#[test]
fn with_no_smtp_an_administrator_in_the_game_opens_only_his_own_mail_be_he_host_or_player() {
    for host in ["moderator", "bragg"] {
        let server = Server::start();
        let admin = server.visitor_by(&server.admin_link());
        admin.open("/admin/people").form("Allow").send(&[("email", &address("bragg"))]);
        Game::create(&server.api(host), &battle());
        server.visitor().open("/").form("Mail me a link").send(&[("email", &address("bragg"))]);
        server.await_mail("bragg", "sign in");

        let opened = filed_mail(&server);
        assert_has(&opened, "You are invited to play Palmer");
        assert_lacks(&opened, HIDDEN);
        assert_lacks(&opened, &format!("To: {}", address("bragg")));
        assert_lacks(&admin.open("/admin/mail").text(), "invitation to play Bragg");
        assert_has(&server.await_mail("bragg", "how far the seal holds").text, "You must trust him");
    }
}

#[test]
fn with_no_smtp_he_lets_a_player_in_by_a_link_that_goes_on_the_record() {
    let server = Server::start();
    server.game(&battle());
    let mail = server.visitor_by(&server.admin_link()).open("/admin/mail");
    let made = mail.form_among("form:has([value^=bragg])", "Make him a link").send(&[]);
    let page = server.visitor().sign_in(&links(&made.notice())[0]);
    assert_has(&page.text_of(".flag"), "he could read them in its files");
    assert_has(&page.text(), &format!("has made a link to pass on to {}", address("bragg")));
    assert_has(&page.follow("Play Bragg").text(), HIDDEN);
}

#[test]
fn with_no_smtp_an_administrator_outside_the_game_still_passes_its_mail_on() {
    let server = Server::start();
    server
        .visitor_by(&server.admin_link())
        .open("/admin/people")
        .form("Allow")
        .send(&[("email", &address("bragg"))]);
    Game::create(&server.api("bragg"), &with(skirmish(), json!({"sealed": true, "battlefield": "built_in"})));
    assert_has(&filed_mail(&server), "You are invited to play Bragg");
}
