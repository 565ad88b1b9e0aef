use super::*;

fn apart() -> Game {
    let mut game =
        game(&["*chief army 0,0", "*wing corps 0,30 chief", "scout brigade 60,0 chief", "*!foe army 190,90"]);
    game.rules.opening.turns = 3;
    game
}

fn shown_turns(game: &mut Game, turns: usize) -> Vec<u32> {
    (0..turns)
        .map(|_| {
            game.publish();
            game.world.shown_turn()
        })
        .collect()
}

#[test]
fn three_turns_are_played_on_one_set_of_orders() {
    assert_eq!(shown_turns(&mut apart(), 6), [1, 1, 4, 4, 4, 7]);
}

#[test]
fn play_halts_at_the_end_of_the_turn_in_which_a_report_arrives() {
    let mut game = apart();
    game.change("scout", json!({"enemy_in_sight": true}));
    // Seen in turn 1, written in turn 2, and two turns on the road.
    assert_eq!(shown_turns(&mut game, 5), [1, 1, 4, 5, 6]);
    assert_eq!(game.received("chief"), ["scout message 4"]);
    assert_eq!(game.log.iter().filter(|event| matches!(event.what, Happening::Reaction { .. })).count(), 1);
}

#[test]
fn play_halts_when_a_player_sees_the_enemy() {
    let mut game = apart();
    game.change("foe", json!({"enemy_in_sight": true}));
    assert_eq!(shown_turns(&mut game, 2), [2, 3]);
}

#[test]
fn an_answer_as_of_a_middle_turn_uses_that_turns_couriers_and_never_arrives_in_the_past() {
    let mut game = apart();
    game.write("chief", "wing", json!({"receipt": true}));
    shown_turns(&mut game, 3);
    assert_eq!((game.received("wing"), game.received("chief")), (vec!["chief order 2".to_owned()], vec![]));

    assert_eq!(game.try_write("wing", "chief", json!({"as_of": 3})), Err(Refusal::NotAMiddleTurn));
    game.write("wing", "scout", json!({"couriers": 4}));
    let answer = game.write("wing", "chief", json!({"as_of": 2, "kind": "message"}));
    game.publish();
    assert_eq!(game.fate(&answer), "4 - - -");
    assert_eq!(game.received("chief"), ["wing message 4", "wing receipt 5"]);
}
