//! Tokens, sessions and links: how they are kept, and how they end.

use std::fs;

use sha2::{Digest, Sha256};

use super::agent::{Agent, token_of};
use crate::harness::*;

const LONG_AGO: &str = "'2001-01-01T00:00:00+00:00'";

/// What his token and his session are answered at Palmer's desk.
fn statuses(agent: &Agent, game: &Game) -> (u16, u16) {
    let desk = format!("{}/forces/palmer", game.path());
    (agent.get(&format!("/api/v1{desk}/view")).status, agent.get(&desk).status)
}

#[test]
fn the_database_holds_the_hash_of_each_credential_and_never_the_credential() {
    let server = Server::start();
    server.game(&skirmish());
    let (palmer, invitation) = (Agent::of(&server, "palmer"), server.await_mail("palmer", "invitation"));
    let reply_to = invitation.reply("").to;
    let credentials = [
        palmer.token.as_deref().unwrap(),
        palmer.session.as_deref().unwrap(),
        &invitation.link(),
        &server.admin_link(),
        &links(&server.greeting())[0],
        reply_to.split(['+', '@']).nth(1).unwrap(),
    ]
    .map(|credential| token_of(credential).to_owned());

    Database::of(&server).await_the_mail();
    let files = ["adjutant.db-wal", "adjutant.db"].map(|name| fs::read(server.data().join(name)).unwrap());
    let bytes = String::from_utf8_lossy(&files.concat()).into_owned();
    for credential in credentials {
        assert!(bytes.contains(&hex::encode(Sha256::digest(&credential))), "{credential} is not kept at all");
        assert!(!bytes.contains(&credential), "{credential} is in the database");
    }
}

#[test]
fn a_token_lasts_a_year_or_the_days_that_are_asked_for() {
    let server = Server::start();
    let token = |days: &[&str]| server.run(&[&["token", "palmer@example.test"], days].concat());
    for printed in [token(&[]).ok(), token(&["--days", "2"]).ok()] {
        assert_eq!(printed.lines().count(), 1);
        Api::new(&server.url, printed.trim()).get("/games").ok();
    }
    let lives =
        "SELECT format('%.0f', julianday(expires_at) - julianday(created_at)) FROM api_tokens ORDER BY rowid";
    assert_eq!(Database::of(&server).column(lives), ["365", "2"]);
    assert_has(&token(&["--days", "0"]).failed(2), "1..=3650");
}

#[test]
fn what_has_expired_opens_nothing_and_is_cleared_away() {
    let server = Server::start();
    let (game, database) = (server.game(&skirmish()), Database::of(&server));
    let (palmer, link) = (Agent::of(&server, "palmer"), server.await_mail("hazen", "invitation").link());
    assert_eq!(statuses(&palmer, &game), (200, 200));

    database.await_the_mail();
    let tables = ["api_tokens", "sessions", "links"];
    tables.iter().for_each(|table| database.run(&format!("UPDATE {table} SET expires_at = {LONG_AGO}")));
    assert_eq!(statuses(&palmer, &game), (401, 401));
    palmer.post(&format!("/link/{}", token_of(&link)), &[]).is(409);

    assert_eq!(statuses(&Agent::of(&server, "palmer"), &game), (200, 200));
    assert_eq!(tables.map(|table| database.count(table)), [1, 1, 1]);
}

#[test]
fn revoking_an_address_ends_its_tokens_sessions_and_unused_links_and_nobody_elses() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let (palmer, mut tablet) = (Agent::of(&server, "palmer"), Agent::nobody(&server));
    tablet.sign_in(&server.await_mail("palmer", "invitation").link());
    game.play(1);
    let unused =
        [server.await_mail("palmer", "turn 2").link(), server.run(&["login", &address("palmer")]).ok()];
    let moderator = Agent::of(&server, "moderator");

    let printed = server.run(&["revoke", "Palmer@example.test"]).ok();
    assert_eq!(printed.trim(), "Revoked 1 API token, 2 sign-ins and 2 unused links.");
    assert_eq!(
        [&palmer, &tablet, &moderator].map(|agent| statuses(agent, &game)),
        [(401, 401), (401, 401), (200, 200)]
    );
    for link in &unused {
        tablet.post(&format!("/link/{}", token_of(link)), &[]).is(409);
    }
    server.visitor().sign_in(&server.await_mail("hazen", "invitation").link());

    server.visitor().open(&unused[0]).press("Mail me a new link");
    tablet.sign_in(&server.await_mail("palmer", "sign in").link());
    assert_eq!(statuses(&tablet, &game).1, 200);
    assert_has(&server.run(&["revoke", &address("nobody")]).failed(1), "no account");
}

#[test]
fn signing_out_everywhere_reaches_as_far_as_what_the_browser_holds() {
    let server = Server::start();
    let game = server.game(&skirmish());
    game.play(1);
    let (palmer, mut tablet) = (Agent::of(&server, "palmer"), Agent::nobody(&server));
    tablet.sign_in(&server.await_mail("palmer", "invitation").link());

    let by_seat = server.visitor_by(&server.await_mail("palmer", "turn 2").link());
    by_seat.open("/").press("Sign out everywhere");
    assert_eq!([&tablet, &palmer].map(|agent| statuses(agent, &game)), [(401, 401), (200, 200)]);

    let by_account = server.visitor_by(server.run(&["login", &address("palmer")]).ok().trim());
    assert_has(&by_account.open("/").press("Sign out everywhere").notice(), "every device");
    assert_eq!(statuses(&palmer, &game), (401, 401));
}
