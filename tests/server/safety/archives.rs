//! `adjutant export` and `import`

use std::{fs, io::Read};

use super::{GO_ON, database, flush_mail, midgame, text};
use crate::harness::*;

/// Exports it from one server and imports it on another, or on the same.
fn carry(game: &Game, from: &Server, to: &Server) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.zip");
    assert_eq!(from.run(&["export", &game.id, text(&file)]).ok(), "");
    Game::find(&to.api("moderator"), to.run(&["import", text(&file)]).ok().trim())
}

pub fn unzipped(archive: &[u8], name: &str) -> Vec<u8> {
    let (mut zip, mut bytes) = (zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap(), Vec::new());
    zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_game_moves_to_a_server_that_has_others_and_plays_on_with_the_same_dice() {
    let (old, new) = (Server::start(), Server::start());
    let other = midgame::play(&new, &skirmish());
    let (game, others_state) = (midgame::play(&old, &firefight()), midgame::state(&other));
    let moved = carry(&game, &old, &new);

    assert_fields(&moved.summary(), json!({"id": game.id, "name": "Skirmish", "paused": true, "held": true}));
    assert_eq!(midgame::state(&moved), midgame::state(&game));
    assert_eq!(midgame::picture_in_report(&new, &moved), picture());
    for turn in 3..6 {
        game.play(turn);
        moved.play(turn);
    }
    assert_eq!(midgame::state(&moved), midgame::state(&game));
    assert_eq!(midgame::state(&other), others_state);
    database(&new.installation).assert_sound();
}

#[test]
fn a_copy_beside_its_original_has_the_same_dice_and_nothing_else_in_common() {
    let server = Server::start();
    let game = midgame::play(&server, &firefight());
    let before = midgame::state(&game);
    let copy = carry(&game, &server, &server);
    assert_ne!(copy.id, game.id);
    assert_eq!(copy.summary()["name"], "Skirmish (copy)");
    assert_fields(&game.summary(), json!({"name": "Skirmish", "paused": false, "held": false}));
    assert_eq!((midgame::state(&copy), midgame::state(&game)), (before.clone(), before));
    assert_eq!(midgame::picture_in_report(&server, &copy), picture());

    let second = carry(&game, &server, &server);
    let file = second.file();
    let id = |words: &str| {
        let entry = file.as_array().unwrap().iter().find(|entry| entry["text"] == words).unwrap();
        entry["id"].as_str().unwrap().to_owned()
    };
    let dice = json!({"implementation": [1, 1], "execution": [1, 1], "reply": [1, 1]});
    second.api.put(&format!("/dispatches/{}/dice", id(midgame::LATE_WORD)), &json!({"reply": [1, 1]})).ok();
    second.fix_dice(&id("Hold the Round Forest."), dice);
    second.play(3);
    second.api.act("/turns/1/rewind").ok();
    second.api.delete(&format!("/dispatches/{}", id(midgame::ORDER))).is(204);
    second.play(1);

    let untouched = Server::start();
    let alone = carry(&copy, &server, &untouched);
    for turn in 3..5 {
        for game in [&game, &copy, &alone] {
            game.play(turn);
        }
    }
    assert_eq!(midgame::state(&game), midgame::state(&alone));
    assert_eq!(midgame::state(&copy), midgame::state(&alone));
    database(&server.installation).assert_sound();
}

#[test]
fn an_imported_game_sends_nothing_until_its_moderator_lets_it_go_on() {
    let relay = format!("smtp://{}", free_address());
    let (old, new) = (Installation::new().set("ADJUTANT_SMTP_URL", &relay).serve(&[]), Server::start());
    let schedule = json!({"schedule": {"every_hours": 48, "then": "publish"}});
    let game = old.game(&with(skirmish(), schedule));
    game.play(1);
    database(&old.installation)
        .run("UPDATE games SET deadline = '2020-01-01T00:00:00+00:00', paused_at = deadline");
    let moved = carry(&game, &old, &new);
    moved.api.put("/deadline", &json!({"deadline": chrono::Utc::now() + chrono::TimeDelta::minutes(5)})).ok();
    flush_mail(&new);
    assert_eq!(new.mail_to("palmer").len(), 0);
    assert_fields(&moved.summary(), json!({"turn": 2, "state": "open", "paused": true, "deadline": null}));

    let palmer = new.visitor_by(new.run(&["login", &address("palmer")]).ok().trim());
    assert_has(&palmer.open("/").text(), "its mail is held");
    let desk = palmer.open(&format!("{}/forces/palmer", moved.path())).ok();
    assert_has(&desk.text_of("#held"), "It waits for its moderator");
    assert_eq!(desk.count("#held button"), 0);
    new.player(&moved, "palmer").act("/resume").refused(404);

    let page = new.visitor_by(&new.admin_link()).open(&moved.path()).ok();
    assert_has(&page.text_of("#held"), "paused, and its mail is held");
    assert_eq!(page.press(GO_ON).ok().count("#held"), 0);
    let deadline: chrono::DateTime<chrono::Utc> =
        moved.summary()["deadline"].as_str().unwrap().parse().unwrap();
    assert!(deadline > chrono::Utc::now() + chrono::TimeDelta::hours(23), "{deadline}");
    new.visitor().sign_in(&new.await_mail("palmer", "turn 2]").link()).ok();

    let notice = new.await_mail("palmer", "goes on from turn 2");
    new.take_mail(&notice.reply("To: Cruft\nStand fast.").raw());
    assert_eq!(each(&moved.file(), "text"), ["Stand fast."]);
}

#[test]
fn a_sealed_game_stays_sealed_and_its_host_lets_it_go_on() {
    let (old, new) = (Server::start(), Server::start());
    let moved = carry(&old.game(&with(built_in_skirmish(), json!({"sealed": true}))), &old, &new);
    moved.api.get("/dispatches").refused(404);
    let page = new.visitor_by(&new.admin_link()).open(&format!("{}/host", moved.path())).ok().press(GO_ON);
    assert_has(&page.text(), "brought back from a saved copy");
    for player in ["palmer", "hazen", "bragg"] {
        new.player(&moved, player)
            .put(&format!("/forces/{player}/done"), &json!({"turn": 1, "done": true}))
            .is(204);
    }
    new.await_mail("bragg", "turn 2]");
}

#[test]
fn an_archive_holds_no_credential_no_right_and_no_other_game() {
    let (old, new) = (Server::start(), Server::start());
    let other = old.game(&with(skirmish(), json!({"name": "Elsewhere"})));
    other.api.write(&order(1, "palmer", "cruft", "Unrelated words."));
    old.api("bystander");
    let game = old.game(&skirmish());
    let invitation = wait_for("an invitation", || {
        old.mail_to("palmer").into_iter().find(|mail| mail.subject.contains("Skirmish"))
    });
    old.visitor_by(&invitation.link());
    let reply = invitation.reply("Words for the tray.");
    old.take_mail(&reply.raw());
    let ran = old.run(&["export", &game.id, "game.zip"]);
    assert_has(&ran.stderr, "tray, which has 1 mail");

    let file = old.installation.file("game.zip");
    let rows = unzipped(&fs::read(&file).unwrap(), "game.db");
    let mut secrets = database(&old.installation).column(
        "SELECT hash FROM api_tokens UNION SELECT hash FROM links UNION SELECT hash FROM sessions
         UNION SELECT hash FROM reply_tokens",
    );
    secrets.extend([&other.id, "Unrelated", "Elsewhere", "bystander", &reply.to].map(str::to_owned));
    let all = String::from_utf8_lossy(&rows);
    assert_has(&all, &address("palmer"));
    for secret in secrets {
        assert!(!all.contains(&secret), "{secret}");
    }
    fs::write(old.installation.file("game.db"), &rows).unwrap();
    assert_eq!(
        Database::open(&old.installation.file("game.db")).count("accounts WHERE admin OR may_create"),
        0
    );

    new.run(&["import", text(&file)]).ok();
    new.api("moderator").post("/games", &skirmish()).refused(404);
    assert_has(
        &new.visitor().open(&invitation.link().replace(&old.url, "")).text(),
        "This link opens nothing",
    );
}

#[test]
fn an_archive_that_was_unzipped_or_zipped_again_is_imported_and_never_restored() {
    let server = Server::start();
    let game = server.game(&skirmish());
    server.run(&["export", &game.id, "a.zip"]).ok();
    let (archive, elsewhere) = (fs::read(server.installation.file("a.zip")).unwrap(), Installation::new());
    fs::create_dir(elsewhere.file("a")).unwrap();
    let mut again = zip::ZipWriter::new(fs::File::create(elsewhere.file("again.zip")).unwrap());
    for name in ["game.db", "manifest.json"] {
        fs::write(elsewhere.file("a").join(name), unzipped(&archive, name)).unwrap();
        again.start_file(format!("a/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut again, &unzipped(&archive, name)).unwrap();
    }
    again.finish().unwrap();

    assert_has(&elsewhere.run(&["restore", "a/game.db"]).failed(1), "part of one game's archive");
    let first = elsewhere.run(&["import", "a"]);
    assert_has(&first.stderr, "There is no database in");
    assert_eq!(first.ok().trim(), game.id);
    let second = elsewhere.run(&["import", "again.zip"]);
    assert_has(&second.stderr, "as a copy");
    assert_lacks(&second.stderr, "no database");
}

#[test]
fn a_game_is_found_by_its_name_or_a_page_and_no_file_is_overwritten() {
    assert_has(&Installation::new().run(&["export", "Skirmish", "a.zip"]).failed(1), "there is no database");
    let server = Server::start();
    let game = server.game(&skirmish());
    server.run(&["export", "skirmish", "a.zip"]).ok();
    let first = fs::read(server.installation.file("a.zip")).unwrap();
    assert_has(&server.run(&["export", &game.id, "a.zip"]).failed(1), "a.zip already exists");
    assert_eq!(fs::read(server.installation.file("a.zip")).unwrap(), first);
    assert_has(&server.run(&["export", &game.id, "absent/a.zip"]).failed(1), "cannot write in the folder");
    assert_has(
        &server.run(&["export", "Shiloh", "b.zip"]).failed(1),
        &format!("{}  Skirmish, turn 1", game.id),
    );

    let twin = server.game(&skirmish());
    let refusal = server.run(&["export", "Skirmish", "b.zip"]).failed(1);
    assert!(
        refusal.contains("several") && refusal.contains(&game.id) && refusal.contains(&twin.id),
        "{refusal}"
    );
    server.run(&["export", &format!("{}{}/file?turn=1", server.url, twin.path()), "b.zip"]).ok();
    assert_eq!(
        Installation::new().run(&["import", text(&server.installation.file("b.zip"))]).ok().trim(),
        twin.id
    );
}

#[test]
fn a_game_that_has_ended_or_not_begun_moves_too() {
    let (old, new) = (Server::start(), Server::start());
    let (ended, waiting) = (old.game(&skirmish()), old.game(&with(skirmish(), json!({"setup": true}))));
    ended.play(1);
    ended.api.act("/end").ok();
    flush_mail(&old);
    assert_fields(&carry(&ended, &old, &new).summary(), json!({"state": "ended", "turn": 2, "held": false}));

    let moved = carry(&waiting, &old, &new);
    assert_fields(&moved.api.act("/resume").ok(), json!({"state": "setup", "paused": false, "held": false}));
    moved.api.act("/start").ok();
    new.await_mail("palmer", "invitation");
}
