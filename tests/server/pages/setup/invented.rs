//! A game on generated ground.

use crate::harness::*;

fn ask(server: &Server, players: &str) -> Page {
    let new =
        server.visitor_by(&server.admin_link()).open("/games/new").follow("A battle that nobody has seen");
    new.form("Show me the ground").set("players", players).submit()
}

#[test]
fn a_host_sees_only_the_ground_and_cannot_open_the_same_battle_twice() {
    let server = Server::start();
    let first = ask(&server, "5").ok();
    let ground = first.form("Try other ground").send(&[("name", "Ours & theirs"), ("sealed", "yes")]);
    assert_eq!(ground.form("Open this battle").value("name"), "Ours & theirs");
    assert_eq!(ground.count("[name=sealed][checked]"), 1);
    assert_has(&ground.text_of("#objectives"), "points");
    assert_ne!(first.map(), ground.map());
    assert!(ground.map().shows("objective") && ground.map().things().all(|thing| thing["id"].is_null()));

    ground.form("Open this battle").set("name", &"long".repeat(100)).submit().is(422);
    let made = ground.form("Open this battle").send(&[("sealed", "yes")]).ok();
    let game = Game::find(&server.admin(), made.url.path().split('/').nth(2).unwrap());
    assert_eq!(game.api.get("/seats").ok()["seats"].as_array().unwrap().len(), 5);
    assert_has(
        &ground.form("Open this battle").set("name", "A twin").submit().is(409).text(),
        "no longer waiting",
    );
}

#[test]
fn too_many_players_are_refused_with_the_number_of_seats() {
    assert_has(&ask(&Server::start(), "9").is(422).refusal(), "seats for 1 to 8 players");
}
