//! `adjutant backup` and `restore`, and the daily backup.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use super::{GO_ON, database, files, flush_mail, midgame, text};
use crate::harness::*;

fn kept_by(restore: Ran) -> String {
    let kept = restore.stderr.lines().find_map(|line| line.strip_prefix("What it replaced is kept in "));
    kept.unwrap_or_else(|| panic!("{restore:?}")).trim_end_matches('.').to_owned()
}

#[test]
fn a_backup_of_a_running_server_plays_on_elsewhere_with_the_same_dice() {
    let old = Server::start();
    let game = midgame::play(&old, &firefight());
    let token = old.run(&["token", &address("moderator")]).ok();
    assert_eq!(old.run(&["backup", "all.db"]).ok(), "");
    let elsewhere = Installation::new();
    elsewhere.run(&["restore", text(&old.installation.file("all.db"))]).ok();
    let new = elsewhere.serve(&[]);
    let restored = Game::find(&Api::new(&new.url, token.trim()), &game.id);

    assert_fields(&restored.summary(), json!({"turn": 3, "paused": true, "held": true}));
    assert_eq!(midgame::picture_in_report(&new, &restored), picture());
    for game in [&game, &restored] {
        game.play(3);
    }
    assert_eq!(midgame::state(&restored), midgame::state(&game));
    flush_mail(&new);
    assert_eq!(new.mail_to("palmer").len(), 0);
    assert_fields(&restored.api.act("/resume").ok(), json!({"paused": false, "held": false}));
    new.await_mail("palmer", "turn 4]");
}

#[test]
fn a_restore_waits_for_the_server_to_stop_and_can_itself_be_undone() {
    let server = Server::start();
    let game = server.game(&skirmish());
    server.run(&["backup", "all.db"]).ok();
    game.play(1);
    assert_has(&server.run(&["restore", "all.db"]).failed(1), "a server is running");
    assert_has(&server.run(&["backup", "all.db"]).failed(1), "all.db already exists");
    game.play(2);

    let installation = server.kill();
    let kept = kept_by(installation.run(&["restore", "all.db"]));
    let server = installation.serve(&[]);
    assert_eq!(Game::find(&server.admin(), &game.id).summary()["turn"], 1);

    let installation = server.kill();
    installation.run(&["restore", &kept]).ok();
    let server = installation.serve(&[]);
    server.visitor_by(&server.admin_link()).open(&game.path()).press(GO_ON).ok();
    Game::find(&server.admin(), &game.id).play(3);
    server.await_mail("palmer", "turn 4]");
}

#[test]
fn orders_mailed_before_and_since_the_backup_each_stand_once_after_a_restore() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let invitation = server.await_mail("palmer", "invitation");
    let mails = ["Before.", "Since.", "While held."]
        .map(|words| invitation.reply(&format!("To: Hazen\n{words}")).raw());
    server.take_mail(&mails[0]);
    server.run(&["backup", "all.db"]).ok();
    server.take_mail(&mails[1]);

    let installation = server.stop();
    installation.run(&["restore", "all.db"]).ok();
    let server = installation.serve(&[]);
    let game = Game::find(&server.admin(), &game.id);
    wait_for("the mail that came since", || (each(&game.file(), "text").len() == 2).then_some(()));
    mails.iter().for_each(|mail| server.take_mail(mail));
    assert_eq!(each(&game.file(), "text"), ["Before.", "Since.", "While held."]);
}

#[test]
fn a_database_that_is_ruined_or_too_new_is_kept_and_replaced() {
    let server = Server::start();
    let game = server.game(&skirmish());
    server.run(&["backup", "all.db"]).ok();
    let installation = server.stop();
    database(&installation).run("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 9");
    let kept = kept_by(installation.run(&["restore", "all.db"]));
    assert_eq!(Database::open(kept.as_ref()).count("_sqlx_migrations WHERE version = 9999"), 1);

    let ruin = "What a failing disk has left. ".repeat(500);
    fs::write(installation.data().join("adjutant.db"), &ruin).unwrap();
    assert_has(&installation.run(&["serve"]).failed(1), "cannot open the database");
    assert_eq!(fs::read_to_string(kept_by(installation.run(&["restore", "all.db"]))).unwrap(), ruin);
    Game::find(&installation.serve(&[]).admin(), &game.id).play(1);
}

#[test]
fn each_kind_of_bad_backup_is_refused_by_name_and_the_database_is_left_alone() {
    assert_has(&Installation::new().run(&["backup", "all.db"]).failed(1), "there is no database");
    let server = Server::start();
    let game = midgame::play(&server, &skirmish());
    server.run(&["backup", "all.db"]).ok();
    server.run(&["export", &game.id, "game.zip"]).ok();
    let installation = server.stop();
    let read = |name| fs::read(installation.file(name)).unwrap();
    let good = read("all.db");
    fs::write(installation.file("newer.db"), &good).unwrap();
    Database::open(&installation.file("newer.db"))
        .run("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 9");
    Database::open(&installation.file("other.db")).run("CREATE TABLE recipes (name)");
    let mut holed = good.clone();
    holed[8192..32768].fill(7);

    let before = files(&installation.data());
    let cases = [
        (Vec::new(), "not a backup"),
        (read("game.zip"), "adjutant import"),
        (read("other.db"), "some other program"),
        (read("newer.db"), "newer Adjutant"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (good[..good.len() - 4096].to_vec(), "cut short"),
        (holed, "damaged"),
    ];
    for (bytes, words) in cases {
        fs::write(installation.file("given"), bytes).unwrap();
        assert_has(&installation.run(&["restore", "given"]).failed(1), words);
        assert!(files(&installation.data()) == before, "{words}");
    }
}

#[test]
fn a_restore_that_is_killed_leaves_either_the_present_database_or_the_backup() {
    const KILLS: u32 = 12;
    let server = Server::start();
    let game = server.game(&skirmish());
    server.run(&["backup", "all.db"]).ok();
    game.play(1);
    // Turn 2 is only in the log of the killed server.
    let killed = server.kill();
    let backup = killed.file("all.db");
    let copy = || {
        let copy = Installation::new();
        fs::create_dir(copy.data()).unwrap();
        for name in ["adjutant.db", "adjutant.db-wal"] {
            fs::copy(killed.data().join(name), copy.data().join(name)).unwrap();
        }
        copy
    };
    let (whole, began) = (copy(), Instant::now());
    whole.run(&["restore", text(&backup)]).ok();
    let takes: Duration = began.elapsed();

    for kill in 0..KILLS {
        let installation = copy();
        let restore = installation.spawn(&["restore", text(&backup)]);
        thread::sleep(takes * kill / KILLS);
        drop(restore);
        let db = database(&installation);
        db.assert_sound();
        assert_eq!(db.count("games WHERE turn = 2 AND NOT held OR turn = 1 AND held"), 1);
        drop(db);
        installation.run(&["restore", text(&backup)]).ok();
    }
}

#[test]
fn the_daily_backup_plays_on_and_a_failure_of_it_is_shown_to_the_administrator_alone() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let installation = server.stop().set("ADJUTANT_BACKUP_DIR", "safe");
    installation.write("safe", "A file is in the folder's place.");
    let server = installation.serve(&[]);
    let admin = server.visitor_by(&server.admin_link());
    wait_for("the warning", || admin.open("/").text().contains("The daily backup has failed").then_some(()));
    wait_for("the log", || server.process.stderr().contains("the daily backup has failed").then_some(()));
    let palmer = server.visitor_by(server.run(&["login", &address("palmer")]).ok().trim());
    assert_lacks(&palmer.open("/").text(), "backup");

    let (installation, elsewhere) = (server.stop(), Installation::new());
    let folder = installation.file("safe");
    fs::remove_file(&folder).unwrap();
    let _server = installation.serve(&[]);
    let daily = wait_for("the backup", || files(&folder).into_keys().find(|name| name.starts_with("daily-")));
    elsewhere.run(&["restore", text(&folder.join(daily))]).ok();
    Game::find(&elsewhere.serve(&[]).admin(), &game.id).play(1);
}
