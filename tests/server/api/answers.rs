//! The form of the API's answers, and its description of itself.

use crate::harness::*;

#[test]
fn what_is_absent_unreadable_or_out_of_turn_is_refused_as_a_problem() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let advance = order(1, "palmer", "cruft", "Advance.");
    let post = |fields| game.api.post("/dispatches", &with(advance.clone(), fields));

    game.api.get("/dispatches/nothing").refused(404);
    game.api.act("/turns/soon/close").refused(404);
    game.api.put("", &json!({})).refused(405);
    assert_has(&post(json!({"turn": 2})).refused(409).to_lowercase(), "turn");
    assert_has(&post(json!({"kind": "plea"})).refused(422), "kind");
    assert_has(&post(json!({"curiers": 2})).refused(422), "curiers");
    assert_has(&post(json!({"text": " \n "})).refused(422), "no text");
    game.api.act("/dispatches").refused(422);
    assert_eq!(game.file(), json!([]));
}

fn references<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
    found.extend(value.get("$ref").and_then(Value::as_str));
    match value {
        Value::Object(fields) => fields.values().for_each(|inner| references(inner, found)),
        Value::Array(items) => items.iter().for_each(|inner| references(inner, found)),
        _ => {}
    }
}

#[test]
fn openapi_json_needs_no_token_lists_the_routes_and_defines_all_that_it_refers_to() {
    let server = Server::start();
    let description = Api::anonymous(&server.url).get("/openapi.json").ok();

    assert!(description["openapi"].as_str().unwrap().starts_with("3."));
    for (path, methods) in [
        ("", "get"),
        ("/dispatches", "get post"),
        ("/dispatches/{dispatch}", "get put delete"),
        ("/dispatches/{dispatch}/dice", "put"),
        ("/forces/{force}", "get patch"),
        ("/forces/{force}/route", "put"),
        ("/forces/{force}/view", "get"),
        ("/turns/{turn}/close", "post"),
        ("/turns/{turn}/publish", "post"),
        ("/turns/{turn}/rewind", "post"),
    ] {
        for method in methods.split(' ') {
            assert!(
                description["paths"][format!("/games/{{game}}{path}")][method].is_object(),
                "{method} {path}"
            );
        }
    }
    let mut named = Vec::new();
    references(&description, &mut named);
    assert!(named.contains(&"#/components/schemas/Scenario"));
    named.retain(|reference| description.pointer(&reference[1..]).is_none());
    assert!(named.is_empty(), "not defined: {named:?}");
}
