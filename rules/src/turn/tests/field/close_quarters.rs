//! Rules of conduct 12 to 17: skirmishers, escorts, shaken troops and guns in danger.

use super::*;

fn attack() -> [Value; 1] {
    [json!({"do": "attack", "direction": "east"})]
}

#[test]
fn rule_12_a_line_puts_out_skirmishers_where_its_view_is_blocked() {
    let has_them = |row: &str, force: &str| {
        let mut game = field(&[row], &[force]);
        let is_reminded = game.reminders("A") == [Cue::Skirmishers];
        game.turns(1);
        assert_eq!(game.get("A").troops.skirmishers, is_reminded);
        is_reminded
    };
    assert!(has_them(".Af.", "A infantry") && has_them(".At.", "A cavalry"));
    assert!(!has_them(".A..", "A infantry") && !has_them("fA..", "A infantry"));
    assert!(!has_them(".Af.", "A infantry column") && !has_them(".Af.", "A artillery"));
}

#[test]
fn rule_12_skirmishers_see_into_cover_unless_they_are_forbidden() {
    for forbidden in [false, true] {
        let mut game = field(&[".AfX"], &["A infantry", "X infantry"]);
        let text = if forbidden { "Hold, with no skirmishers." } else { "Hold." };
        let intent = json!({"steps": [{"do": "hold"}], "no_skirmishers": forbidden});
        game.write("chief", "A", json!({"text": text, "intent": intent}));
        assert_eq!(game.reminders("A").contains(&Cue::Skirmishers), !forbidden);
        game.turns(1);
        assert_eq!(
            (game.get("A").troops.skirmishers, game.get("A").position.enemy_in_sight),
            (!forbidden, !forbidden)
        );
    }
}

#[test]
fn rule_12_skirmishers_are_called_in_to_close_with_the_enemy() {
    let mut game = field(&[".AfXf......"], &["A infantry skirmishers", "X infantry"]);
    game.tell("A", &attack());
    game.turns(1);
    assert_eq!(
        (game.gap("A", "X"), game.get("A").troops.skirmishers, game.reminders("A")),
        (1, false, vec![])
    );
}

#[test]
fn rule_13_an_escort_goes_with_its_general_without_orders() {
    let mut game = field(&["C.........1"], &["escort cavalry escort column at=C"]);
    game.route("chief", json!([{"hex": game.farm(1)}]));
    game.turns(1);
    assert_eq!([game.at("chief"), game.at("escort")], [game.farm(1); 2]);
}

#[test]
fn rule_13_an_escort_goes_round_woods_even_by_worse_ground() {
    let mut game = field(&["E.fffffff.C", "..sssssss.."], &["E cavalry escort column"]);
    assert!(
        matches!(game.reminders("E")[..], [Cue::Returns(home)] if (home.rule, home.hex) == (13, game.at("chief")))
    );
    for _ in 0..4 {
        game.turns(1);
        assert!(game.drawn()[0].contains("fffffff"), "{:#?}", game.drawn());
    }
    assert_eq!(game.gap("E", "chief"), 0);
}

#[test]
fn rule_14_a_disrupted_unit_never_enters_an_enemy_zone_of_control() {
    let attacks = |force: &str| {
        let mut game = field(&["A....X....."], &[force, "X infantry"]);
        game.tell("A", &attack());
        let reminders = game.reminders("A");
        game.turns(1);
        (game.gap("A", "X") == 1, reminders)
    };
    assert_eq!(attacks("A infantry"), (true, vec![]));
    assert_eq!(attacks("A infantry disrupted"), (false, vec![Cue::KeepsOutOfZones]));
}

#[test]
fn rule_14_a_disrupted_unit_next_to_the_enemy_stays_unless_its_fatigue_is_high() {
    let gap = |force: &str| {
        let mut game = field(&["1.......AX"], &[force, "X infantry"]);
        game.tell("A", &[step("move", 1)]);
        let reminders = game.reminders("A");
        game.turns(1);
        (game.gap("A", "X") > 1, reminders)
    };
    assert_eq!(gap("A infantry disrupted fatigue=599"), (false, vec![Cue::StaysEngaged]));
    assert_eq!(gap("A infantry disrupted fatigue=600"), (true, vec![Cue::FallsBackWorn]));
}

#[test]
fn rule_15_a_brigade_relieves_a_disrupted_regiment_with_a_fresh_one() {
    let relief = |second: &str| {
        let mut game =
            field(&["..E.AX"], &["b brigade at=E", "A infantry of=b disrupted", second, "X infantry"]);
        let is_reminded = game.reminders("A").contains(&Cue::RelievedBy("E".into()));
        game.turns(1);
        (game.at("E") == Hex(4, 0), game.gap("A", "X") > 1, is_reminded)
    };
    assert_eq!(relief("E infantry of=b"), (true, true, true));
    assert_eq!(relief("E infantry of=b disrupted"), (false, false, false));
    assert_eq!(relief("E infantry"), (false, false, false), "it is of another command");
}

#[test]
fn rule_16_a_battery_limbers_up_and_leaves_when_infantry_could_reach_it() {
    let leaves = |row: &str, others: &[&str]| {
        let mut game = field(&[row], &[&["G artillery"], others].concat());
        let is_reminded = game.reminders("G") == [Cue::LimbersUp];
        game.turns(1);
        assert_eq!([game.at("G").0 < 6, game.get("G").troops.is_in_column()], [is_reminded; 2], "{row}");
        is_reminded
    };
    // A line goes six hexes over clear ground, and four through an orchard.
    assert!(leaves("......G......X", &["X infantry"]));
    assert!(!leaves("......G.......X", &["X infantry"]));
    assert!(!leaves("......GoooooX", &["X infantry"]));
    assert!(!leaves("......G......X", &["X artillery"]));
    assert!(!leaves("......GA.....X", &["X infantry", "A infantry"]));
    assert!(!leaves("......G......X", &["X infantry", "A infantry at=G"]));
    assert!(leaves(".....AG......X", &["X infantry", "A infantry"]));
}

#[test]
fn rule_17_a_battery_told_to_hold_at_all_costs_stays() {
    let holds = |at_all_costs: bool, text: &str| {
        let mut game = field(&["......G...X"], &["G artillery", "X infantry"]);
        let intent = json!({"steps": [{"do": "hold", "at_all_costs": at_all_costs}]});
        game.write("chief", "G", json!({"text": text, "intent": intent}));
        let reminders = game.reminders("G");
        game.turns(1);
        (game.at("G") == Hex(6, 0) && !game.get("G").troops.is_in_column(), reminders)
    };
    assert_eq!(holds(true, "Hold at all costs."), (true, vec![Cue::HoldsAtAllCosts]));
    assert_eq!(holds(true, "Hold to the last man."), (true, vec![Cue::HoldsAtAllCosts]));
    assert_eq!(holds(false, "Hold."), (false, vec![Cue::LimbersUp]));
}
