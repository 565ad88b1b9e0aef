use super::*;

const LINE: [&str; 2] = ["*chief division 10,10", "brigade brigade 10,15 chief"];

#[test]
fn an_order_said_on_a_route_is_rolled_next_turn_and_queried_by_courier() {
    let mut game = game(&LINE);
    game.route("chief", json!([{"force": "brigade", "kind": "order", "text": "Go to 12,15."}]));
    let order = game.publish().remove(0).id;
    assert_eq!(game.fate(&order), "1 - - -");
    game.overrule(&order, RollName::Implementation, json!({"result": "verify"}));
    game.publish();
    assert_eq!(game.modifiers(&order, RollName::Implementation), ["+1 InCommand", "+1 InPerson"]);
    assert_eq!(game.received("chief"), ["brigade acknowledgement 1", "brigade query 2"]);
}

#[test]
fn a_rider_is_directed_on_to_a_force_that_is_near_where_he_thought() {
    let mut game = game(&LINE);
    game.force("brigade").position.hex = Hex(10, 21);
    game.route("chief", json!([{"force": "brigade", "text": "Well?"}]));
    game.publish();
    assert_eq!(
        (game.force("chief").position.hex, game.received("chief")),
        (Hex(10, 21), vec!["brigade acknowledgement 1".to_owned()])
    );
}

#[test]
fn a_rider_learns_only_that_a_force_has_gone_and_rides_on() {
    let outcome = |moved: fn(&mut Force)| {
        let mut game = game(&LINE);
        moved(game.force("brigade"));
        game.route("chief", json!([{"force": "brigade", "text": "Well?"}, {"hex": [12, 15]}]));
        game.publish();
        (game.view("chief"), game.inbox("chief"))
    };
    let (view, inbox) = outcome(|brigade| brigade.position.hex = Hex(10, 22));
    let friend = view.friends.iter().next().unwrap();
    assert_eq!((view.own.hex, friend.hex, friend.gone), (Hex(12, 15), Hex(10, 15), true));
    assert!(inbox[0].paper.text.contains(r#"Gone { name: "brigade", hex: Hex(10, 15) }"#));
    assert_eq!(outcome(|brigade| brigade.position.off_map = true), (view, inbox));
}

#[test]
fn words_that_he_cannot_pay_for_wait_a_turn() {
    let mut game = game(&LINE);
    game.rule(json!({"kind": "dock", "force": "chief", "points": 13, "next_turn": false}));
    game.route("chief", json!([{"force": "brigade", "text": "Well?"}]));
    assert_eq!((game.publish().len(), game.force("chief").position.hex), (0, Hex(10, 15)));
    assert_eq!(game.publish().len(), 1);
}

#[test]
fn a_ride_out_and_back_counts_as_a_move() {
    let mut game = game(&LINE);
    game.route("chief", json!([{"hex": [10, 12]}, {"hex": [10, 10]}]));
    game.publish();
    assert_eq!(
        (game.force("chief").position.still_turns, game.force("brigade").position.still_turns),
        (0, 2)
    );
}
