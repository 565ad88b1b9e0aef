//! A game with some of everything in it, and what its people can see of it.

use crate::harness::*;

pub const ORDER: &str = "Advance to the Cowan House.";
pub const LATE_WORD: &str = "Are you still there?";

/// Plays a skirmish to turn 3, which is open and has an order. Behind it lie a rewind, rulings and a
/// note with a picture, and a courier is still riding.
pub fn play(server: &Server, scenario: &Value) -> Game {
    let game = server.game(scenario);
    game.send(&with(order(1, "palmer", "cruft", ORDER), json!({"receipt": true})), json!({}));
    game.api.write(&order(1, "bragg", "polk", "Hold your ground."));
    let page = server.visitor_by(&server.admin_link()).open(&game.path()).ok();
    let note = page.form("Add the note").attach("pictures", &picture());
    note.send(&[("readers", "force:palmer"), ("text", "Smoke in the cedars.")]).ok();
    game.play(1);
    game.play(2);
    game.api.act("/turns/2/rewind").ok();
    game.api.patch("/forces/grose", &json!({"hex": [100, 10]})).ok();
    game.send(&message(2, "palmer", "grose", LATE_WORD), json!({}));
    game.play(2);
    game.api.write(&order(3, "palmer", "cruft", "Hold the Round Forest."));
    game
}

/// What must be the same in every copy.
pub fn state(game: &Game) -> Value {
    let turn = game.summary()["turn"].as_u64().unwrap();
    let events: Vec<Value> =
        (1..turn).map(|turn| game.api.get(&format!("/turns/{turn}/events")).ok()).collect();
    let mut rulings = game.api.get("/rulings").ok();
    for ruling in rulings["rulings"].as_array_mut().unwrap() {
        ruling["id"].take();
    }
    json!({
        "turn": turn, "file": game.file(), "events": events, "rulings": rulings,
        "views": (["palmer", "hazen", "bragg"].map(|force| game.api.view(force))),
        "forces": (["cruft", "grose", "polk"].map(|force| game.force(force))),
    })
}

/// The picture of the note, as Palmer finds it in his second report.
pub fn picture_in_report(server: &Server, game: &Game) -> Vec<u8> {
    let palmer = server.visitor_by(server.run(&["login", &address("palmer")]).ok().trim());
    let report = palmer.open(&format!("{}/forces/palmer/reports?turn=2", game.path())).ok();
    palmer.download(&report.attribute(".note img", "src"))
}
