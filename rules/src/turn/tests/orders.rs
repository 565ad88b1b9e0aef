use super::*;

const CORPS: [&str; 6] = [
    "*chief army 10,10",
    "corps corps 10,12 chief",
    "division division 10,13 corps",
    "brigade brigade 10,14 division",
    "*player division 11,13 corps",
    "his brigade 11,14 player",
];

#[test]
fn a_queried_order_can_be_confirmed_only_once_the_query_has_come() {
    let mut game = game(&CORPS);
    let order = game.order("chief", "corps");
    game.overrule(&order, RollName::Implementation, json!({"result": "verify"}));
    game.dice(&order, RollName::Reply, [1, 2]);
    assert_eq!(game.try_write("chief", "corps", json!({"confirms": order})), Err(Refusal::NothingToConfirm));
    game.publish();
    let again = game.write("chief", "corps", json!({"confirms": order}));
    game.publish();
    assert_eq!(game.modifiers(&again, RollName::Implementation), ["+1 InCommand", "+2 Confirmed"]);
}

#[test]
fn an_acknowledgement_reads_the_same_whatever_he_does() {
    let inbox = |step, faces| {
        let mut game = game(&CORPS[..2]);
        let order = game.order("chief", "corps");
        game.dice(&order, step, faces);
        game.publish();
        (game.inbox("chief"), game.view("chief"))
    };
    let obeyed = inbox(RollName::Execution, [4, 4]);
    assert_eq!(obeyed.0.len(), 1);
    for (step, faces) in [
        (RollName::Implementation, [1, 1]),
        (RollName::Implementation, [1, 2]),
        (RollName::Execution, [1, 2]),
    ] {
        assert_eq!(inbox(step, faces), obeyed);
    }
}

#[test]
fn an_accepted_order_cancels_a_weaker_one_that_is_delayed() {
    let mut game = game(&CORPS);
    let junior = game.order("player", "his");
    game.dice(&junior, RollName::Implementation, [1, 2]);
    game.publish();
    assert_eq!(game.fate(&junior), "1 delayed 3 -");
    game.order("chief", "his");
    game.publish();
    game.publish();
    assert_eq!(game.fate(&junior), "1 outranked - -");
}

#[test]
fn an_ignored_or_finished_order_blocks_nothing() {
    let mut game = game(&CORPS);
    let (ignored, junior) = (game.order("chief", "his"), game.order("player", "his"));
    game.dice(&ignored, RollName::Implementation, [1, 1]);
    game.publish();
    assert_eq!(game.fate(&junior), "1 as_written 1 as_written");

    let senior = game.order("chief", "his");
    game.publish();
    let too_soon = game.order("player", "his");
    game.rule(json!({"kind": "finished", "dispatch": senior}));
    game.publish();
    let later = game.order("player", "his");
    game.publish();
    assert_eq!([game.fate(&too_soon), game.fate(&later)], ["3 outranked - -", "4 as_written 4 as_written"]);
}

#[test]
fn an_order_that_a_player_had_just_got_is_rolled_if_he_leaves_the_seat() {
    let mut game = game(&CORPS);
    let order = game.order("chief", "player");
    game.publish();
    game.played.remove(&"player".into());
    game.publish();
    assert_eq!(game.fate(&order), "1 as_written 2 as_written");
}

#[test]
fn an_order_moves_a_whole_command_but_is_passed_on_to_players() {
    let mut game = game(&CORPS);
    let own = game.write("chief", "brigade", json!({"text": "Guard the trains."}));
    let order = game.write("chief", "corps", json!({"text": "Join me."}));
    game.dice(&order, RollName::Execution, [2, 2]);
    game.publish();
    let follows = ["corps", "division", "brigade", "player", "his"]
        .map(|force| game.duty(force).map(|duty| (duty.order.id.clone(), duty.percent)));
    assert_eq!(follows, [Some((order.clone(), 50)), Some((order, 50)), Some((own, 100)), None, None]);
    assert_eq!(game.duty("division").unwrap().joins, Some(Hex(10, 10)));
    assert_eq!(game.received("player"), ["corps order 1"]);
    assert!(game.inbox("player")[0].paper.text.contains("Join me.\n\nAnswer { standing"));

    game.publish();
    assert_eq!(game.duty("corps").unwrap().percent, 100);
}

#[test]
fn a_blunder_is_rolled_on_the_moderators_lists_in_turn() {
    let mut game = game(&CORPS);
    let order = game.order("chief", "corps");
    game.dice(&order, RollName::Execution, [1, 2]);
    game.dice(&order, RollName::Blunder(1), [1, 1]);
    game.rule(json!({"kind": "blunder_list", "dispatch": order, "number": 2, "list": [{"rolls": "2-12", "result": "And stays there."}]}));
    game.publish();
    assert_eq!(
        game.duty("corps").unwrap().instead,
        ["He leaves his post for ground to the rear.", "And stays there."]
    );
}

#[test]
fn panic_depends_on_what_he_was_told() {
    for (text, account) in [("Hold.", "GivesAHex"), ("Attack.", "Stands"), ("Withdraw.", "Runs")] {
        let mut game = game(&CORPS);
        game.force("corps").position.enemy_in_sight = true;
        let order = game.write("chief", "corps", json!({"text": text}));
        game.dice(&order, RollName::Execution, [1, 1]);
        game.publish();
        assert_eq!(game.duty("corps").unwrap().instead, [account]);
    }
}

#[test]
fn conditions_count_on_both_rolls_and_an_attached_force_is_never_in_command() {
    let mut game = game(&CORPS);
    let brigade = game.force("brigade");
    (brigade.chain.attached_to, brigade.troops.routed, brigade.troops.disrupted, brigade.troops.fatigue) =
        (Some("player".into()), true, true, 600);
    let order = game.order("player", "brigade");
    game.dice(&order, RollName::Implementation, [6, 6]);
    game.publish();
    assert_eq!(game.modifiers(&order, RollName::Implementation), ["-2 Routed"]);
    assert_eq!(game.modifiers(&order, RollName::Execution), ["-1 Fatigued", "-2 Routed", "+1 Eager"]);
}

#[test]
fn initiative_is_taken_on_eight_or_more() {
    for (dice, expected) in [([4, 4], true), ([3, 4], false)] {
        let mut game = game(&CORPS);
        game.rule(json!({"kind": "initiative", "force": "brigade", "chance": "Take the knoll."}));
        game.rule(json!({"kind": "roll", "subject": {"force": "brigade"}, "step": "initiative", "with": {"dice": dice}}));
        game.publish();
        assert_eq!(
            game.log[0].what,
            Happening::Initiative { chance: "Take the knoll.".to_owned(), taken: expected }
        );
    }
}

#[test]
fn the_senior_officer_steps_up_and_only_the_player_concerned_is_told() {
    let mut game = game(&CORPS);
    let forces = &game.world.forces;
    let changes = crate::model::forces::succession::succeed(
        forces,
        forces.get(&"chief".into()).unwrap(),
        None,
        &game.played,
        &Literal,
    );
    game.rulings.push(Ruling::Change { forces: changes });
    game.force("player").position.hex = Hex(50, 50);
    game.publish();
    let names: Vec<&str> = game.world.forces.iter().map(|force| force.name.as_str()).collect();
    assert_eq!(
        names,
        ["corps", "division", "brigade", r#"Vacancy { last_holder: "brigade" }"#, "player", "his"]
    );
    assert_eq!(
        game.inbox("chief")[0].paper.text,
        r#"Succeeded { predecessor: "chief", successor: "corps" }"#
    );
    assert_eq!(game.view("player").friends.iter().next().unwrap().name, "chief");
}
