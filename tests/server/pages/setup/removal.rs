//! Putting a game away, and deleting it.

use super::Table;
use crate::harness::*;

/// The number of rows in each table that holds any part of a game.
fn rows(database: &Database) -> Vec<(String, usize)> {
    let tables = database.column(
        "SELECT name FROM pragma_table_list t WHERE name IN ('games', 'rolls', 'pictures', 'reply_tokens')
         OR name <> 'outbox' AND schema = 'main' AND 'game_id' IN (SELECT name FROM pragma_table_info(t.name))",
    );
    let more =
        ["outbox WHERE game_id NOT NULL", "links WHERE seat_id NOT NULL", "sessions WHERE seat_id NOT NULL"];
    let all = tables.into_iter().chain(more.map(str::to_owned));
    all.map(|table| (table.clone(), database.count(&table))).collect()
}

#[test]
fn a_game_is_put_away_for_one_person_and_brought_back() {
    let table = Table::new();
    let home = table.moderator.open("/").press("Put it away");
    assert_has(&home.notice(), "The game itself goes on.");
    assert_eq!((home.count("main > section.panel"), home.count("#put-away section")), (0, 1));
    assert_eq!(table.game.summary()["put_away"], true);
    assert_eq!(table.palmer.open("/").count("main > section.panel"), 1);
    assert_eq!(home.press("Bring it back").count("main > section.panel"), 1);

    let bragg = table.server.player(&table.game, "bragg");
    assert_eq!(bragg.put("/put-away", &json!({"put_away": true})).ok()["put_away"], true);
    assert_fields(&table.game.summary(), json!({"put_away": false, "state": "open"}));
}

#[test]
fn games_of_one_name_are_told_apart_by_when_they_were_opened() {
    let table = Table::new();
    assert_lacks(&table.moderator.open("/").text(), "was opened on");
    table.server.game(&skirmish());
    assert_eq!(table.moderator.open("/").text().matches("the one that was opened on").count(), 2);
}

#[test]
fn a_deleted_game_leaves_no_row_and_takes_none_of_another_game() {
    let server = Installation::new().set("ADJUTANT_PIPED_MAIL", "true").serve(&[]);
    let (database, kept) = (Database::of(&server), server.game(&firefight()));
    kept.play(1);
    database.await_the_mail();
    let before = rows(&database);

    let game = server.game(&with(firefight(), json!({"name": "Doomed"})));
    let invitation = server.await_mail("palmer", "Doomed: invitation");
    let palmer = server.visitor_by(&invitation.link());
    server.take_mail(&invitation.reply(&invitation.order("Cruft", "Hold.")).raw());
    let moderator = server.visitor_by(&server.admin_link());
    let editor = moderator.open(&format!("{}/map/edit", game.path()));
    editor.form("Paint the terrain").send(&[("hexes", "1,1")]);
    (1..=3).for_each(|turn| game.play(turn));
    game.api.put("/put-away", &json!({"put_away": true})).ok();
    // More than one transaction clears.
    database.run(&format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
         INSERT INTO host_deeds (game_id, turn, text) SELECT '{}', 1, '' FROM n",
        game.id
    ));

    assert_has(&game.api.delete("").refused(422), "confirm");
    game.api.delete("?confirm=true").is(204);
    game.api.get("").refused(404);
    assert_ne!(palmer.open(&format!("{}/forces/palmer", game.path())).status, 200);
    assert_eq!(each(&server.api("bragg").get("/games").ok()["games"], "id"), [&kept.id]);

    let server = server.kill().serve(&[]);
    wait_for("the game to be cleared away", || (database.count("games") == 1).then_some(()));
    assert_eq!(rows(&database), before);
    database.assert_sound();
    Game::find(&server.admin(), &kept.id).play(2);
}

#[test]
fn deleting_a_running_game_asks_first_and_tells_everybody_in_it() {
    let table = Table::new();
    let page = table.moderator.open("/").follow("Delete…");
    assert_has(&page.text_of(".flag"), "still being played");
    assert_has(&page.text_of(".flag"), &address("hazen"));
    page.form("Delete the game").submit().is(422);
    table.game.summary();

    let home = page.form("Delete the game").send(&[("sure", "yes")]);
    assert_has(&home.notice(), "Skirmish is deleted.");
    assert_has(&home.text(), "You have no games yet.");
    let older = page.form("Delete the game").set("sure", "yes").with_added("again", "yes");
    assert_lacks(&older.submit().is(404).text(), "Mail me a link");
    for name in ["palmer", "hazen", "bragg"] {
        assert_has(&table.server.await_mail(name, "has been deleted").text, &address("moderator"));
    }
}

#[test]
fn a_host_cannot_delete_what_others_are_playing_even_by_emptying_their_seats() {
    let server = Server::start();
    let game = server.game(&with(skirmish(), json!({"sealed": true, "battlefield": "built_in"})));
    for force in ["palmer", "hazen", "bragg"] {
        game.api.put(&format!("/seats/{force}"), &json!({"player": null})).ok();
    }
    assert_has(&game.api.delete("?confirm=true").refused(409), "only once it has ended");
}

#[test]
fn a_trial_is_deleted_with_no_mail_and_the_demo_comes_back_when_asked_for() {
    let server = Installation::new().serve(&["--demo"]);
    let ids = |server: &Server| server.api("moderator").get("/games").ok()["games"].take();
    let games = ids(&server);
    for id in each(&games, "id") {
        server.api("moderator").delete(&format!("/games/{id}?confirm=true")).is(204);
    }
    assert_eq!(Database::of(&server).count("outbox WHERE recipient LIKE 'moderator@%'"), 0);
    let server = server.kill().serve(&["--demo"]);
    assert_eq!(each(&ids(&server), "id").len(), 2);
}
