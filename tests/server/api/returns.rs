//! Returns, questions and drafted reports, on a moderator's battlefield.

use crate::harness::*;

fn begun(server: &Server) -> Game {
    let regiment = |id: &str, hex: [u32; 2]| json!({"id": id, "level": "unit", "commander": "hazen", "hex": hex, "arm": "infantry", "strength": 400});
    let forces = json!([
        {"id": "palmer", "level": "division", "hex": [5, 5], "player": address("palmer")},
        {"id": "cruft", "level": "brigade", "commander": "palmer", "hex": [5, 5], "strength": 1200},
        {"id": "hazen", "level": "brigade", "commander": "palmer", "hex": [15, 5]},
        regiment("ohio", [15, 5]),
        regiment("indiana", [15, 6]),
        {"id": "battery", "level": "unit", "commander": "hazen", "hex": [15, 6], "arm": "artillery", "strength": 6},
        {"id": "negley", "level": "division", "hex": [25, 5], "strength": 4000},
    ]);
    let sure = |result: &str| json!({"table": [{"rolls": "2-12", "result": result}]});
    let rules = json!({"courier": sure("on_time"), "implementation": sure("as_written"), "execution": sure("as_written")});
    server.game(&with(scenario(forces), json!({"rules": rules})))
}

fn known(game: &Game, id: &str) -> Value {
    let view = game.api.view("palmer");
    let friend = view["friends"].as_array().unwrap().iter().find(|friend| friend["id"] == id).unwrap();
    json!([friend["strength"], friend["guns"], friend["losses"]])
}

fn last_letter(game: &Game) -> String {
    game.api.view("palmer")["inbox"].as_array().unwrap().last().unwrap()["text"].as_str().unwrap().to_owned()
}

#[test]
fn he_starts_with_the_strength_of_his_command_and_learns_of_losses_only_when_he_is_told() {
    let server = Server::start();
    let game = begun(&server);
    assert_eq!(
        ["hazen", "cruft", "negley"].map(|id| known(&game, id)),
        [json!([800, 6, 0]), json!([1200, 0, 0]), json!([null, null, null])]
    );
    assert_eq!(game.api.view("palmer")["strength"], 2000);

    game.close(1);
    game.api.patch("/forces/ohio", &json!({"strength": 250})).ok();
    game.publish(1);
    assert_eq!(known(&game, "hazen"), json!([800, 6, 0]));

    game.api.write(&message(2, "palmer", "hazen", "What have you lost?"));
    (2..=4).for_each(|turn| game.play(turn));
    assert_eq!(known(&game, "hazen"), json!([650, 6, 150]));
    assert!(last_letter(&game).contains("I have lost 150 men so far."), "{}", last_letter(&game));
    let report = server.await_mail("palmer", "turn 5]").text;
    assert!(report.contains("Hazen's brigade (650 men and 6 guns; 150 "), "{report}");
}

#[test]
fn a_question_that_is_sent_as_an_order_is_answered_face_to_face_and_leaves_his_order_alone() {
    let server = Server::start();
    let game = begun(&server);
    let spoken = |turn, text| with(order(turn, "palmer", "cruft", text), json!({"in_person": true}));
    let held = game.api.write(&spoken(1, "Hold your ground."));
    game.api.write(&spoken(1, "Where are you?"));
    game.play(1);
    game.api.write(&spoken(2, "How many men have you, and why have you stopped?"));
    game.play(2);

    let answer = last_letter(&game);
    assert!(
        answer.starts_with("I have 1,200 men") && answer.contains("I am acting on your order of"),
        "{answer}"
    );
    let file = game.file();
    assert_eq!(each(&file, "kind"), ["order", "message", "message"]);
    assert_eq!((&file[0]["id"], &file[0]["implementation"]), (&json!(held), &json!("as_written")));
}

#[test]
fn a_report_of_losses_is_drafted_and_goes_only_if_the_moderator_accepts_it() {
    for accepts in [false, true] {
        let server = Server::start();
        let game = begun(&server);
        game.close(1);
        game.api.patch("/forces/ohio", &json!({"strength": 250, "routed": true})).ok();
        let page = server.visitor_by(&server.admin_link()).open(&format!("{}/sight", game.path()));
        assert!(page.text().contains("have lost 150 men so far"), "{}", page.text());
        if accepts {
            page.form("Accept the ticked").submit().ok();
            assert!(
                !server
                    .visitor_by(&server.admin_link())
                    .open(&format!("{}/sight", game.path()))
                    .text()
                    .contains("150 men")
            );
        }
        game.publish(1);
        game.play(2);
        assert_eq!(known(&game, "hazen")[2], if accepts { 150 } else { 0 });
    }
}
