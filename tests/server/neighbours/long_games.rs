//! A long game is rewound and imported a piece at a time, and nobody meets it half done.

use crate::harness::*;

const TURNS: u32 = 12;
const TABLES: [&str; 6] =
    ["worlds", "events", "rolls", "deliveries", "dispatches WHERE status = 'standing'", "seals"];

fn long_game(server: &Server) -> Game {
    let game = server.game(&skirmish());
    for turn in 1..=TURNS {
        game.send(&order(turn, "palmer", "cruft", "Hold the ford."), json!({}));
        game.play(turn);
    }
    game
}

#[test]
fn a_rewind_that_was_cut_short_shuts_the_game_until_it_is_finished() {
    let server = Server::start();
    let game = long_game(&server);
    let stopped = server.stop();
    // As the first transaction of a rewind leaves it.
    let database = Database::open(&stopped.data().join("adjutant.db"));
    database
        .run("UPDATE games SET turn = 2, shown_turn = 2, rewinding = 1000; DELETE FROM seals WHERE turn > 1");
    database.run("CREATE TRIGGER stuck BEFORE DELETE ON worlds WHEN old.turn = 6 BEGIN SELECT RAISE(ABORT, 'stuck'); END");

    let server = stopped.serve(&[]);
    let palmer = server.player(&game, "palmer");
    assert_has(&palmer.get("/forces/palmer/view").refused(503), "being rewound");
    database.run("DROP TRIGGER stuck");
    let server = server.stop().serve(&[]);
    wait_for("the rewind to end", || (database.count("games WHERE rewinding") == 0).then_some(()));

    let game = Game::find(&server.admin(), &game.id);
    assert_eq!(game.inbox("palmer"), ["cruft acknowledgement 1"]);
    assert_eq!(database.count("events WHERE turn > 1"), 0);
    assert_eq!(database.count("outbox WHERE report_turn > 2 AND NOT withdrawn"), 0);
    game.play(2);
    database.assert_sound();
}

#[test]
fn a_long_rewind_leaves_what_a_game_that_never_went_on_would_have() {
    let [long, short] = [Server::start(), Server::start()];
    long_game(&long).api.act("/turns/1/rewind").ok();
    short.game(&skirmish()).send(&order(1, "palmer", "cruft", "Hold the ford."), json!({}));
    let counts = |server| TABLES.map(|rows| Database::of(server).count(rows));
    assert_eq!(counts(&long), counts(&short));
    assert_eq!(Database::of(&long).count("dispatches WHERE status = 'shelved'"), TURNS as usize - 1);
}

#[test]
fn an_import_that_fails_half_way_shows_nothing_and_leaves_nothing() {
    let server = Server::start();
    let game = long_game(&server);
    server.run(&["export", &game.id, "game.zip"]).ok();
    let database = Database::of(&server);
    let before = TABLES.map(|rows| database.count(rows));

    database.run("CREATE TRIGGER stuck BEFORE INSERT ON worlds BEGIN SELECT RAISE(ABORT, 'stuck'); END");
    assert_has(&server.run(&["import", "game.zip"]).failed(1), "cannot import");
    assert_eq!(each(&server.admin().get("/games").ok()["games"], "id"), [&game.id]);
    wait_for("its rows to go", || (database.count("games") == 1).then_some(()));
    assert_eq!(TABLES.map(|rows| database.count(rows)), before);

    database.run("DROP TRIGGER stuck");
    server.run(&["import", "game.zip"]).ok();
    assert_eq!(TABLES.map(|rows| database.count(rows)), before.map(|rows| rows * 2));
    database.assert_sound();
}
