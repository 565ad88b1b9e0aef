//! A database that cannot be written for a while.

use std::thread;

use super::database;
use crate::harness::*;

#[test]
fn a_locked_database_is_named_can_still_be_read_and_needs_no_restart() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let palmer = server.player(&game, "palmer");
    for player in ["palmer", "hazen", "bragg"] {
        server.await_mail(player, "invitation");
    }
    let db = database(&server.installation);
    wait_for("the outbox to empty", || (db.count("outbox WHERE state = 'queued'") == 0).then_some(()));
    db.run("BEGIN IMMEDIATE");
    thread::scope(|scope| {
        scope.spawn(|| assert_has(&game.api.act("/turns/1/close").refused(503), "locked"));
        let refusal = palmer.post("/dispatches", &order(1, "palmer", "cruft", "Refused.")).refused(503);
        assert_has(&refusal, "locked");
    });
    assert_eq!(palmer.view("palmer")["turn"], 1);

    db.run("ROLLBACK");
    palmer.write(&order(1, "palmer", "cruft", "Taken."));
    game.play(1);
    assert_eq!(each(&game.file(), "text"), ["Taken."]);
    server.await_mail("palmer", "turn 2");
}

/// A limit on the size of its files fails the server's writes, its log's too, and needs no root.
#[cfg(target_os = "linux")]
mod full_disk {
    use std::process::Command;

    use super::{super::files, *};

    fn limit_files(server: &Server, bytes: &str) {
        let limit = ["--pid".to_owned(), server.process.id().to_string(), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(limit).status().unwrap().success());
    }

    #[test]
    fn it_is_named_keeps_what_was_typed_and_needs_no_restart() {
        let server = Server::start();
        let (open, closed) = (server.game(&skirmish()), server.game(&skirmish()));
        let palmer = server.player(&open, "palmer");
        palmer.write(&order(1, "palmer", "cruft", "Before."));
        closed.close(1);
        let moderator = server.visitor_by(&server.admin_link());
        let note = moderator.open(&open.path()).form("Add the note").set("readers", "force:palmer");

        limit_files(&server, "0");
        assert_has(
            &palmer.post("/dispatches", &order(1, "palmer", "grose", "Refused.")).refused(503),
            "disk is full",
        );
        assert_has(&open.api.act("/turns/1/close").refused(503), "disk is full");
        assert_has(&closed.api.act("/turns/1/publish").refused(503), "disk is full");
        let page = note.set("text", "Long labour.").submit().is(503);
        assert_has(&page.refusal(), "disk is full");
        assert_eq!(page.form("Add the note").value("text"), "Long labour.");
        assert_fields(&closed.summary(), json!({"turn": 1, "state": "closed"}));

        limit_files(&server, "unlimited");
        palmer.write(&order(1, "palmer", "grose", "After."));
        closed.publish(1);
        open.play(1);
        assert_eq!(each(&open.file(), "text"), ["Before.", "After."]);
        wait_for("both reports", || {
            (server.mail_to("palmer").iter().filter(|mail| mail.subject.contains("turn 2")).count() == 2)
                .then_some(())
        });
        database(&server.kill()).assert_sound();
    }

    #[test]
    fn of_many_writers_as_it_fills_exactly_those_are_stored_who_were_told_so() {
        let server = Installation::new().set("ADJUTANT_REQUESTS_PER_MINUTE", "0").serve(&[]);
        let games = [(); 4].map(|()| server.game(&skirmish()));
        let written =
            |number: usize| order(1, "palmer", "cruft", &format!("{number} {}", "Forward. ".repeat(2000)));
        let ids = games.each_ref().map(|game| game.api.write(&written(0)));
        limit_files(
            &server,
            &(files(&server.installation.data())["adjutant.db-wal"].len() + 100_000).to_string(),
        );
        let accepted = thread::scope(|scope| {
            let write = |(game, id): (&Game, &String)| {
                let put = |number| game.api.put(&format!("/dispatches/{id}"), &written(number));
                let (number, refusal) = (1..5000)
                    .map(|number| (number, put(number)))
                    .find(|(_, answer)| answer.status != 200)
                    .unwrap();
                assert_has(&refusal.refused(503), "disk is full");
                number - 1
            };
            let writers: Vec<_> =
                games.iter().zip(&ids).map(|each| scope.spawn(move || write(each))).collect();
            writers.into_iter().map(|writer| writer.join().unwrap()).collect::<Vec<_>>()
        });

        let server = server.kill().serve(&[]);
        let moderator = server.admin();
        for (game, accepted) in games.iter().zip(accepted) {
            let file = Game::find(&moderator, &game.id).file();
            assert_eq!(each(&file, "text")[0].split(' ').next().unwrap(), accepted.to_string());
        }
    }
}
