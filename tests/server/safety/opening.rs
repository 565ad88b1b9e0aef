//! Who may open a data folder, and upgrading what is in it.

use std::{fs, thread};

use super::{database, files};
use crate::harness::*;

const FROM_THE_FUTURE: &str =
    "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                               VALUES (9999, 'later', 1, x'00', 0)";

#[test]
fn a_second_server_is_refused_while_commands_work_beside_the_first() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let second = Installation::new()
        .set("ADJUTANT_DATA_DIR", super::text(&server.installation.data()))
        .set("ADJUTANT_LISTEN", "127.0.0.1:0");
    assert_has(&second.run(&["serve"]).failed(1), "another server is already running");

    let email = address("palmer");
    for command in [&["login", &email][..], &["token", &email], &["backup", "a"], &["export", &game.id, "b"]]
    {
        second.run(command).ok();
    }
    let reply = server.await_mail("palmer", "invitation").reply("To: Cruft\nStand fast.");
    second.pipe(&["take-mail"], reply.raw().as_bytes()).ok();
    assert_eq!(each(&game.file(), "text"), ["Stand fast."]);

    let _folder = server.kill();
    Game::find(&second.serve(&[]).admin(), &game.id).play(1);
}

#[test]
fn a_newer_database_is_refused_and_not_a_byte_of_it_changes() {
    for is_killed in [false, true] {
        let server = Server::start();
        let game = server.game(&skirmish());
        database(&server.installation).run(FROM_THE_FUTURE);
        let installation = if is_killed { server.kill() } else { server.stop() };
        // The index of the log is shared memory, which any reader rebuilds.
        let stored = || {
            let mut stored = files(&installation.data());
            stored.retain(|name, _| !(is_killed && name.ends_with("-shm")));
            stored
        };
        let before = stored();
        assert_eq!(before.contains_key("adjutant.db-wal"), is_killed);
        for command in [&["serve"][..], &["token", "a@example.test"], &["export", &game.id, "game.zip"]] {
            assert_has(&installation.run(command).failed(1), "newer Adjutant");
            assert!(stored() == before, "{command:?}");
        }
    }
}

fn of_an_older_release() -> Installation {
    let installation = Installation::new();
    fs::create_dir(installation.data()).unwrap();
    let db = database(&installation);
    db.migrate_to(7);
    db.run("INSERT INTO accounts (id, email, admin) VALUES ('a', 'founder@example.test', 1)");
    installation
}

#[test]
fn an_older_database_is_backed_up_once_as_it_was_before_it_is_upgraded() {
    let server = of_an_older_release().serve(&[]);
    Game::create(&server.api("founder"), &skirmish()).play(1);
    let folder = server.installation.data().join("backups");
    let backups: Vec<String> =
        files(&folder).into_keys().filter(|name| name.starts_with("before-upgrade-")).collect();
    assert_eq!(backups.len(), 1);
    let backup = folder.join(&backups[0]);
    let db = Database::open(&backup);
    assert_eq!((db.count("_sqlx_migrations"), db.count("accounts")), (7, 1));

    let elsewhere = Installation::new();
    elsewhere.run(&["restore", super::text(&backup)]).ok();
    Game::create(&elsewhere.serve(&[]).api("founder"), &skirmish()).play(1);
}

#[test]
fn nothing_is_upgraded_without_its_backup() {
    let installation = of_an_older_release();
    installation.write("data/backups", "A file is in the folder's place.");
    assert_has(&installation.run(&["token", "a@example.test"]).failed(1), "not upgraded without a backup");
    assert_eq!(database(&installation).count("_sqlx_migrations"), 7);
}

#[test]
fn commands_that_start_together_on_a_new_folder_all_work() {
    let installation = &Installation::new();
    thread::scope(|scope| {
        for name in ["palmer", "hazen", "cruft", "grose"] {
            scope.spawn(move || installation.run(&["token", &address(name)]).ok());
        }
    });
    assert_eq!(database(installation).count("accounts"), 4);
}
