//! A game that fails does not stop the others.

use super::database;
use crate::harness::*;

/// Two scheduled games with the same players. While the server is stopped both fall due, the one that
/// is spoiled first, and all mail is queued again, that game's first. `?` stands for its id.
/// Returns the server, once the other has run its turn and sent its reports.
fn beside_a_game_spoiled_by(statements: &str) -> Server {
    let server = Server::start();
    let scheduled = |name| {
        let fields = json!({"name": name, "schedule": {"every_hours": 48, "then": "publish"}});
        server.game(&with(built_in_skirmish(), fields))
    };
    let (spoiled, sound) = (scheduled("Spoiled"), scheduled("Sound"));
    spoiled.api.patch("/forces/cruft", &json!({"hex": [100, 10]})).ok();
    spoiled.api.write(&order(1, "palmer", "cruft", "Advance to the Cowan House."));
    let reply = server.await_mail("palmer", "Spoiled").reply("To: Grose\nStand fast.").raw();
    let installation = server.stop();
    let id = format!("'{}'", spoiled.id);
    database(&installation).run(&format!(
        "UPDATE games SET deadline = iif(id = {id}, '2020-01-01T00:00:00+00:00', '2020-01-02T00:00:00+00:00');
         UPDATE outbox SET state = 'queued';
         INSERT INTO inbound (id, raw_hash, arrived_at, too_large, state, raw)
         VALUES ('reply', 'reply', '2019-12-31T00:00:00+00:00', 0, 'new', x'{}');
         {}",
        hex::encode(reply),
        statements.replace('?', &id)
    ));

    let server = installation.serve(&[]);
    for player in ["palmer", "hazen", "bragg"] {
        assert_has(&server.await_mail(player, "turn 2]").subject, "Sound");
    }
    assert!(server.mail_to("moderator").iter().all(|mail| !mail.subject.contains("waits for the mailbox")));
    for name in ["palmer", "moderator"] {
        assert!(each(&server.api(name).get("/games").ok()["games"], "id").contains(&sound.id.as_str()));
        let home =
            server.visitor_by(server.run(&["login", &address(name)]).ok().trim()).open("/").ok().text();
        assert!(home.contains("Sound") && home.contains("Spoiled"), "{home}");
    }
    server.visitor_by(&server.admin_link()).open("/admin/mail").ok();
    server.run(&["backup", "all.db"]).ok();
    server.run(&["export", "Sound", "sound.zip"]).ok();
    server
}

#[track_caller]
fn await_log(server: &Server, words: &str) {
    wait_for(words, || server.process.stderr().contains(words).then_some(()));
}

#[test]
fn a_corrupt_world() {
    let server = beside_a_game_spoiled_by("UPDATE worlds SET body = x'00ff' WHERE game_id = ?");
    await_log(&server, "could not run its turn");
    let palmer = server.visitor_by(server.run(&["login", &address("palmer")]).ok().trim());
    assert_has(&palmer.open("/").text(), "The server cannot read Spoiled");
}

#[test]
fn a_corrupt_map() {
    let server = beside_a_game_spoiled_by("UPDATE battles SET body = '[]' WHERE game_id = ?");
    await_log(&server, "could not run its turn");
}

#[test]
fn a_panic_in_its_turn() {
    // The length of a ride is divided by this.
    let server = beside_a_game_spoiled_by(
        "UPDATE battles SET body = json_set(body, '$.rules.courier.hexes_per_turn', 0) WHERE game_id = ?",
    );
    await_log(&server, "panicked");
    await_log(&server, "could not run its turn");
}

#[test]
fn an_unreadable_schedule() {
    let server = beside_a_game_spoiled_by("UPDATE games SET schedule = '{', deadline = NULL WHERE id = ?");
    await_log(&server, "could not run its turn");
}

#[test]
fn unreadable_mail_in_the_outbox() {
    let server = beside_a_game_spoiled_by(
        "UPDATE outbox SET body = '{\"to\": 5}' WHERE game_id = ?; UPDATE games SET deadline = NULL WHERE id = ?",
    );
    await_log(&server, "cannot be made ready");
}
