use super::Table;
use crate::harness::*;

#[test]
fn a_note_waits_for_a_player_who_is_away_and_reaches_him_once() {
    let table = Table::new();
    let note =
        |reader, text| table.page("").form("Add the note").send(&[("readers", reader), ("text", text)]);
    note("force:palmer", "Smoke.");
    table.away("palmer", None);
    table.game.play(1);
    note("side:union", "Bugles.");
    note("side:rebel", "Thunder.");
    (2..=3).for_each(|turn| table.game.play(turn));

    table.page("/people").press("He is back");
    assert_eq!(table.game.api.view("palmer")["notes"], json!(["Smoke.", "Bugles."]));
    assert_has(&table.desk().text_of(".note"), "Kept for you since turn 2");
    let mail = table.server.await_mail("palmer", "welcome back").text;
    assert!(mail.contains("Smoke.") && mail.contains("Bugles.") && !mail.contains("Thunder."), "{mail}");
    table.game.play(4);
    assert_eq!(table.desk().count(".note"), 0);
}

#[test]
fn a_note_can_be_written_for_a_player_who_is_away_and_goes_to_whoever_next_has_the_seat() {
    let table = Table::new();
    table.away("palmer", None);
    let form = table.page("").form("Add the note").attach("pictures", &picture());
    assert_has(&form.send(&[("readers", "force:palmer"), ("text", "Smoke.")]).notice(), "waits for Palmer");
    (1..=2).for_each(|turn| table.game.play(turn));
    table.seating("palmer", Some("relief")).submit().ok();
    let invitation = table.server.await_mail("relief", "invitation");
    assert!(invitation.text.contains("Smoke.") && invitation.files.contains(&picture()));
}

#[test]
fn a_new_address_replaces_an_absent_player_for_good() {
    let table = Table::new();
    let older = table.away("palmer", None);
    table.away("hazen", Some("second"));
    let people = table.seating("palmer", Some("relief")).submit().ok();
    table.game.api.put("/seats/hazen", &json!({"player": address("third")})).ok();
    assert_lacks(&table.page("/people").text(), "He is back");
    assert_has(&people.notice(), "for good");

    assert_has(&older.form("He is back").submit().is(409).refusal(), "has changed");
    assert!(table.reads("relief", "palmer") && table.reads("third", "hazen"));
    table.server.await_mail("palmer", "you no longer play Palmer");
    table.server.await_mail("second", "you no longer stand in");
}

#[test]
fn a_stand_in_goes_away_and_the_next_keeps_the_seat() {
    let table = Table::new();
    table.away("palmer", Some("first"));
    let people = table.away("palmer", Some("second"));
    assert_has(&people.text(), "palmer@example.test (Palmer) is away. second@example.test stands in.");
    assert!(!table.reads("first", "palmer"));
    assert_has(&table.server.await_mail("second", "invitation").text, "You stand in");

    let second = table.invited("second");
    assert_lacks(&people.press("The stand-in keeps the seat").text(), "is away.");
    second.open(&table.desk_path("palmer")).ok();
    table.server.await_mail("second", "yours for good");
    table.server.await_mail("palmer", "you no longer play Palmer");
}

#[test]
fn all_who_played_read_the_story_but_not_an_address_that_was_never_invited() {
    let server = Server::start();
    let game = server.game(&with(skirmish(), json!({"setup": true})));
    let seat = |force: &str, body: Value| game.api.put(&format!("/seats/{force}"), &body).ok();
    seat("bragg", json!({"player": address("right")}));
    game.api.act("/start").ok();
    seat("hazen", json!({"player": null}));
    game.api.act("/end").ok();
    let story = |name: &str| {
        let link = server.run(&["login", &address(name)]).ok();
        server.visitor_by(link.trim()).open(&format!("{}/story", game.path())).status
    };
    assert_eq!((story("hazen"), story("bragg")), (200, 404));
    server.await_mail("hazen", "the game has ended");
    assert!(server.mail_to("bragg").is_empty());
}

#[test]
fn the_api_takes_a_seat_through_its_life() {
    let table = Table::new();
    let put = |body: Value| table.game.api.put("/seats/palmer", &body);
    let seat = |body: Value| {
        let seat = &put(body).ok()["seats"][0];
        json!([seat["player"], seat["away"]])
    };
    let (palmer, relief) = (address("palmer"), address("relief"));
    assert_has(&put(json!({"change": "away", "player": palmer})).refused(409), "stand in for himself");
    assert_eq!(seat(json!({"change": "away", "player": relief})), json!([relief, palmer]));
    assert_eq!(seat(json!({"player": relief})), json!([relief, palmer]));
    assert_eq!(seat(json!({"player": null})), json!([null, palmer]));
    assert_eq!(seat(json!({"change": "back"})), json!([palmer, null]));
}

#[test]
fn whoever_goes_away_or_is_replaced_is_told_by_mail_and_at_his_desk() {
    let table = Table::new();
    let (unsent, hazen) = (table.order("cruft", "Advance."), table.invited("hazen"));
    let people = table.away("palmer", None);
    let desk = table.palmer.open(&table.desk_path("palmer")).text();
    assert_has(&desk, "You are recorded as away");
    assert_lacks(&desk, "Not found");
    assert_has(&unsent.submit().text(), "Advance.");
    assert_has(&table.palmer.open("/").text(), "You are recorded as away");
    let link = table.server.await_mail("palmer", "you are away").link();
    assert_has(
        &table.server.visitor().open(&link).form("Sign in").submit().text(),
        "You are recorded as away",
    );
    people.press("He is back");
    assert_eq!(
        table
            .server
            .visitor()
            .sign_in(&table.server.await_mail("palmer", "welcome back").link())
            .text_of("h1"),
        "Palmer"
    );

    table.seating("hazen", Some("relief")).submit().ok();
    assert_has(&hazen.open(&table.desk_path("hazen")).is(404).text(), "You no longer have that seat");
    assert_lacks(&table.server.await_mail("hazen", "you no longer play Hazen").text, "relief");
}

#[test]
fn mending_a_stand_ins_address_does_not_replace_the_player() {
    let table = Table::new();
    table.away("palmer", Some("relif"));
    let database = Database::of(&table.server);
    database.await_the_mail();
    database.run("UPDATE outbox SET state = 'failed' WHERE recipient = 'relif@example.test'");
    table.page("/mail").form("Send it there").send(&[("email", &address("relief"))]);
    assert_has(
        &table.page("/people").text(),
        "palmer@example.test (Palmer) is away. relief@example.test stands in.",
    );
}
