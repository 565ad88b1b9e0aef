//! A host is no better off than a player.

use reqwest::Method;

use crate::harness::*;

/// The administrator hosts it, and plays Palmer.
fn sealed() -> Value {
    let mut battle = with(skirmish(), json!({"sealed": true, "battlefield": "built_in", "last_turn": 2}));
    battle["forces"][0]["player"] = address("moderator").into();
    battle
}

#[test]
fn only_a_built_in_battlefield_with_one_side_to_a_player_is_sealed() {
    let server = Server::start();
    let by_hand = with(sealed(), json!({"battlefield": "moderator"}));
    assert_has(&server.admin().post("/games", &by_hand).refused(422), "built-in battlefield");
    let mut both = sealed();
    both["forces"][4]["player"] = address("moderator").into();
    assert_has(&server.admin().post("/games", &both).refused(422), "two sides");
}

#[test]
fn all_that_is_a_moderators_is_absent_until_the_host_unseals_before_everybody() {
    let server = Server::start();
    let game = server.game(&sealed());
    let host = server.visitor_by(&server.admin_link());
    let theirs = server.player(&game, "bragg").write(&message(1, "bragg", "polk", "All quiet."));
    assert_eq!(game.summary()["sealed"], true);
    game.api.view("palmer");
    let calls = [
        (Method::GET, "/dispatches".to_owned(), Value::Null),
        (Method::GET, format!("/dispatches/{theirs}"), Value::Null),
        (Method::GET, "/forces/bragg/view".to_owned(), Value::Null),
        (Method::GET, "/forces/bragg".to_owned(), Value::Null),
        (Method::GET, "/scenario".to_owned(), Value::Null),
        (Method::GET, "/rulings".to_owned(), Value::Null),
        (Method::PATCH, "/forces/polk".to_owned(), json!({"hex": [1, 1]})),
        (Method::POST, "/turns/1/close".to_owned(), Value::Null),
        (Method::POST, "/turns/1/rewind".to_owned(), Value::Null),
    ];
    let pages = "map map/edit roster roster/polk file write people rules rulings files mail preview sight stakes \
                 forces/bragg export/messages.txt export/positions.csv";
    let statuses = || {
        pages.split(' ').map(|page| host.open(&format!("{}/{page}", game.path())).status).collect::<Vec<_>>()
    };
    for (method, path, body) in &calls {
        game.api.call(method.clone(), path, body).refused(404);
    }
    assert_eq!(statuses(), [404; 17]);

    server.player(&game, "bragg").post("/unseal", &json!({})).refused(404);
    host.open(&game.path()).form("Unseal").send(&[("sure", "yes")]);
    assert_has(&server.await_mail("bragg", "unsealed").text, "He also holds a seat.");
    assert_eq!(statuses(), [200; 17]);
    for (method, path, body) in calls {
        game.api.call(method, &path, &body).ok();
    }
}

#[test]
fn the_hosts_page_does_not_change_when_others_write_or_are_done() {
    let server = Server::start();
    let game = server.game(&sealed());
    let host = server.visitor_by(&server.admin_link());
    let seen = || (host.open(&game.path()).ok().text(), game.api.get("/seats").ok(), game.summary());
    let (before, bragg) = (seen(), server.player(&game, "bragg"));
    bragg.write(&message(1, "bragg", "polk", "All quiet."));
    assert!(bragg.put("/forces/bragg/done", &json!({"turn": 1, "done": true})).status < 300);
    assert_eq!(seen(), before);
    assert_lacks(&before.0, "Polk");
}

#[test]
fn a_change_of_seats_is_told_to_all_and_nobody_crosses_to_the_other_side() {
    let server = Server::start();
    let game = server.game(&sealed());
    let seat = |force: &str, name: Option<&str>| {
        game.api.put(&format!("/seats/{force}"), &json!({"player": name.map(address)}))
    };
    assert_eq!(seat("polk", Some("spy")).refused(404), seat("nobody", Some("spy")).refused(404));
    seat("palmer", None).ok();
    assert_has(&seat("bragg", Some("moderator")).refused(422), "two sides");
    server.player(&game, "bragg").put("/seats/hazen", &json!({"player": null})).refused(404);

    seat("bragg", Some("spy")).ok();
    let told = "Bragg (Confederate) from bragg@example.test to spy@example.test";
    for name in ["bragg", "hazen"] {
        wait_for("the announcement", || {
            server.mail_to(name).into_iter().find(|mail| mail.text.contains(told))
        });
    }
    let page = server.visitor().sign_in(&server.await_mail("hazen", "invitation").link());
    assert_has(&page.text(), "no moderator to ask");
    assert_has(&page.follow("Host").text(), told);
}

#[test]
fn a_hosts_schedule_always_publishes_and_cannot_cut_a_turn_short() {
    let server = Server::start();
    let game = server.game(&with(sealed(), json!({"schedule": {"every_hours": 20}})));
    let deadline = game.summary()["deadline"].take();
    game.api.put("/schedule", &json!({"every_hours": 1, "then": "wait"})).ok();
    assert_eq!(game.api.get("/schedule").ok()["then"], "publish");
    assert_eq!(game.summary()["deadline"], deadline);
    assert_has(&server.await_mail("bragg", "schedule has changed").text, "every hour");

    let soon = chrono::Utc::now() + chrono::TimeDelta::minutes(1);
    assert_has(&game.api.put("/deadline", &json!({"deadline": soon})).refused(422), "a day's notice");
    assert_lacks(
        &server.visitor_by(&server.admin_link()).open(&game.path()).follow("Schedule").text(),
        "Rewind",
    );
}
