use super::*;

#[test]
fn a_three_turn_ride_to_a_man_standing_still_is_at_minus_one() {
    let mut game = game(&["*chief army 0,0", "far corps 100,0 chief"]);
    game.force("far").position.still_turns = 2;
    let order = game.order("chief", "far");
    game.publish();
    assert_eq!(
        game.modifiers(&order, RollName::Courier(1)),
        ["+1 ReceiverStill", "-2 LongRide { turns: 3 }"]
    );
    assert_eq!(game.fate(&order), "4 - - -");
}

#[test]
fn night_slows_couriers() {
    let mut game = game(&["*chief army 0,0", "far corps 30,0 chief"]);
    game.world.now.time = "1862-12-31T20:00".parse().unwrap();
    let order = game.order("chief", "far");
    game.dice(&order, RollName::Courier(1), [3, 3]);
    game.publish();
    assert_eq!(
        (game.modifiers(&order, RollName::Courier(1)), game.fate(&order)),
        (vec!["-1 Night".to_owned()], "3 - - -".to_owned())
    );
}

#[test]
fn a_second_copy_draws_no_roll_and_no_reply() {
    let mut game = game(&["*chief army 0,0", "near corps 0,3 chief"]);
    let order = game.write("chief", "near", json!({"couriers": 2}));
    game.dice(&order, RollName::Courier(1), [1, 2]);
    game.publish();
    game.publish();
    assert_eq!(game.fate(&order), "1 as_written 1 as_written");
    assert_eq!(game.received("chief"), ["near acknowledgement 1"]);
}

#[test]
fn the_nearest_enemy_player_reads_a_captured_reply_and_no_more() {
    let mut game = game(&[
        "*chief army 0,0",
        "near corps 0,3 chief",
        "*!far army 90,0",
        "!picket unit 0,4 far",
        "*!close corps 0,40 far",
    ]);
    let order = game.order("chief", "near");
    game.dice(&order, RollName::Reply, [1, 1]);
    game.dice(&order, RollName::ReplyLoss, [1, 1]);
    game.publish();
    assert_eq!(
        (game.received("chief"), game.received("far"), game.received("picket")),
        (vec![], vec![], vec![])
    );
    let [captured] = &game.inbox("close")[..] else { panic!("one capture") };
    assert!(captured.captured && captured.arrived.turn == 2);
    assert_eq!((captured.paper.from_hex, &captured.paper.in_reply_to), (None, &None));
    assert_eq!(game.view("close").addressee(&"near".into()), Err(crate::state::view::BadAddressee::Unknown));
}

#[test]
fn a_receipt_carries_one_free_answer() {
    let mut game = game(&["*chief army 0,0", "*wing unit 0,3 chief"]);
    let order = game.write("chief", "wing", json!({"receipt": true}));
    game.publish();
    let answer = json!({"answers": order, "kind": "message", "text": "I will."});
    game.write("wing", "chief", answer.clone());
    assert_eq!(game.try_write("wing", "chief", answer), Err(Refusal::AlreadyAnswered));
    game.write("wing", "chief", json!({"kind": "message"}));
    game.publish();
    assert_eq!(game.received("chief"), ["wing receipt 2", "wing message 2"]);
    assert_eq!(game.inbox("chief")[0].paper.text, "Your dispatch of 08:00 is received.\n\nI will.");
}

#[test]
fn a_letter_tells_where_its_writer_stood_and_not_where_he_went() {
    let mut game = game(&["*chief army 0,0", "wing corps 0,30 chief"]);
    game.force("wing").position.hex = Hex(5, 30);
    game.order("chief", "wing");
    game.publish();
    assert_eq!(game.view("chief").friends.iter().next().unwrap().hex, Hex(0, 30));
    game.change("wing", json!({"hex": [9, 30]}));
    game.publish();
    let known = game.view("chief").friends.iter().next().unwrap().clone();
    assert_eq!((known.hex, known.as_of.turn), (Hex(5, 30), 2));
}

#[test]
fn a_dispatch_to_a_destroyed_force_is_taken_and_never_answered() {
    let mut game = game(&["*chief army 0,0", "wing corps 0,5 chief"]);
    game.force("wing").position.off_map = true;
    let order = game.order("chief", "wing");
    game.publish();
    assert_eq!((game.fate(&order), game.received("chief")), ("1 - - -".to_owned(), vec![]));
}

#[test]
fn holding_back_one_courier_leaves_the_other_to_arrive() {
    let mut game = game(&["*chief army 0,0", "far corps 60,0 chief"]);
    let order = game.write("chief", "far", json!({"couriers": 2}));
    game.dice(&order, RollName::Courier(2), [3, 3]);
    game.publish();
    game.overrule(&order, RollName::Courier(1), json!({"arrives": 12}));
    for _ in 2..=4 {
        game.publish();
    }
    assert_eq!(game.fate(&order), "4 as_written 4 as_written");
}

#[test]
fn the_moderator_can_overrule_a_distance_a_modifier_and_an_arrival() {
    let mut game =
        game(&["*chief army 0,0", "a corps 0,30 chief", "b corps 0,30 chief", "c corps 150,0 chief"]);
    let [a, b, c] = ["a", "b", "c"].map(|to| game.order("chief", to));
    game.overrule(&a, RollName::Courier(1), json!({"distance": 2}));
    game.overrule(&b, RollName::Courier(1), json!({"modifier": -4}));
    game.publish();
    assert_eq!([&a, &b, &c].map(|id| game.fate(id)), ["1 as_written 1 as_written", "4 - - -", "8 - - -"]);
    game.overrule(&c, RollName::Courier(1), json!({"arrives": 2}));
    game.publish();
    assert_eq!(game.fate(&c), "2 as_written 2 as_written");
}
