//! Orders read into steps on the built-in battlefield.

use super::*;

fn table() -> Table {
    Table::of(&built_in_skirmish())
}

fn steps(table: &Table) -> Value {
    table.game.file().as_array().unwrap().last().unwrap()["intent"]["steps"].clone()
}

#[test]
fn a_saved_order_is_read_back_alike_whoever_is_to_get_it_and_is_carried_out() {
    let table = table();
    for to in ["hazen", "cruft"] {
        let desk = table.order(to, "March to the Cowan house. If it rains, withdraw.").submit().ok();
        assert_has(
            &desk.notice(),
            "is saved. Its steps: Move to Cowan House. Not read as a step: “If it rains, withdraw”",
        );
        assert_has(&desk.text_of("article .read-back"), "Its steps: Move to Cowan House.");
        assert_eq!(steps(&table), json!([{"do": "move", "place": "Cowan House"}]));
    }
    table.game.fix_dice(table.game.file()[1]["id"].as_str().unwrap(), json!({}));
    (1..=2).for_each(|turn| table.game.play(turn));
    assert!(table.game.force("cruft")["hex"][0].as_i64().unwrap() > 44);
}

#[test]
fn plain_steps_replace_the_reading_and_outlast_a_change() {
    let table = table();
    let refused = table.order("cruft", "Attack.").set("steps", "Hold. Move to Narnia.").submit().is(422);
    assert_has(&refused.refusal(), "“Move to Narnia” (it names no place");
    assert_eq!(table.game.file(), json!([]));

    let desk = refused.form("Save the dispatch").send(&[("steps", "Fall back half a mile")]);
    let change = desk.follow("Change").form("Save the dispatch");
    assert_eq!(change.value("steps"), "Withdraw 880 yards to the rear.");
    let desk = change.send(&[("couriers", "2")]);
    assert_eq!(steps(&table), json!([{"do": "withdraw", "yards": 880}]));

    let desk = desk.follow("Change").form("Save the dispatch").send(&[("alone", "yes")]);
    assert_has(&desk.text_of("article .flag"), "will ask what you mean");
    desk.follow("Change").press("Save the dispatch");
    assert_eq!(steps(&table), Value::Null);
}

#[test]
fn the_moderators_battlefield_has_no_steps() {
    let table = Table::new();
    let desk = table.order("cruft", "Hold.").submit().ok();
    assert_eq!((desk.count(".read-back"), steps(&table)), (0, Value::Null));
    table.game.api.post("/forces/palmer/intent", &json!({"to": "cruft", "text": "Hold."})).refused(409);
}

#[test]
fn an_order_on_a_route_is_read_and_the_command_can_be_led() {
    let table = table();
    let route = table.desk().follow("Plan a route").form("Save the route");
    let page = route.send(&[("force-1", "cruft"), ("text-1", "Hold hex 43,44."), ("leading", "yes")]);
    assert_has(&page.text_of("#plan ol"), "Your command follows you. Its steps: Hold at hex 43,44.");
    page.press("Save the route");
    let stop = table.game.api.view("palmer")["route"][0].take();
    assert_fields(&stop, json!({"leading": true, "intent": {"steps": [{"do": "hold", "hex": [43, 44]}]}}));
}

#[test]
fn the_moderator_writes_with_steps_and_answers_for_an_order_that_has_none() {
    let table = table();
    let fields = [("from", "palmer"), ("to", "grose"), ("text", "Support Cruft.")];
    assert_has(
        &table.page("/write").form("Save the dispatch").send(&fields).notice(),
        "Its steps: Support Cruft.",
    );

    let id = table.game.send(&order(1, "palmer", "cruft", "Move to the Cowan House."), json!({}));
    table.game.close(1);
    assert_eq!(table.game.entry(&id)["implementation"], "verify");
    let sheet = table.page("");
    assert_has(&sheet.text(), "This order has no steps. Unless you give it some, Cruft keeps");
    let form = sheet.form_among(&format!("[id='{id}-steps']"), "Use these steps");
    assert_has(&form.clone().set("text", "Dance.").submit().is(422).refusal(), "“Dance”");

    let sheet = form.send(&[("text", "Move to 50,44")]);
    assert!(!sheet.text().contains("This order has no steps"));
    assert_fields(
        &table.game.entry(&id),
        json!({"implementation": "as_written", "intent": {"steps": [{"do": "move", "hex": [50, 44]}]}}),
    );
}

#[test]
fn the_api_proposes_an_intent_and_checks_a_ruled_one() {
    let table = table();
    let api = &table.game.api;
    let proposed = api
        .post(
            "/forces/palmer/intent",
            &json!({"to": "cruft", "text": "Join me. Scout toward Narnia. It is cold. Good luck."}),
        )
        .ok();
    assert_fields(&proposed, json!({"intent": {"steps": [{"do": "join"}]}, "read_back": "Join me."}));
    assert_eq!(each(&proposed["not_understood"], "words"), ["Scout toward Narnia"]);
    assert_fields(&proposed, json!({"sources": ["Join me"], "passed_over": ["It is cold"]}));
    let to = |to: &str| api.post("/forces/palmer/intent", &json!({"to": to, "text": "Hold."})).refused(422);
    assert_eq!(to("polk"), to("nobody"));

    let id = api.write(&with(order(1, "palmer", "cruft", "Come."), json!({"intent": proposed["intent"]})));
    assert_eq!(api.view("palmer")["sent"][0]["intent"], proposed["intent"]);
    let rule = |place: &str| {
        let intent = json!({"steps": [{"do": "move", "place": place}]});
        api.post("/rulings", &json!({"ruling": {"kind": "intent", "dispatch": id, "intent": intent}}))
    };
    assert_has(&rule("Narnia").refused(422), "Narnia");
    rule("cowan house").id();
    assert_eq!(steps(&table), json!([{"do": "move", "place": "Cowan House"}]));
    assert_eq!(api.view("palmer")["sent"][0]["intent"], proposed["intent"]);
}
